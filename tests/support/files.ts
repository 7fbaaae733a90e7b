// Puts made-up input files beside a scratch database.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Rundown } from './rundown.ts';

export type Content = string | Buffer | object;

const bytesOf = (content: Content) =>
  typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);

/** Writes a file, an object as JSON, and returns its path. */
export function save(rundown: Rundown, name: string, content: Content) {
  const path = join(rundown.folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytesOf(content));
  return path;
}

/** Ingests `content` as a file, and returns the body of `--json`. Throws unless that exits 0. */
export const ingest = (rundown: Rundown, content: Content, ...flags: string[]) =>
  rundown.json('ingest', save(rundown, 'input', content), ...flags);

/** The items of a list report, up to a thousand. */
export async function list(rundown: Rundown, report: string, ...flags: string[]): Promise<any[]> {
  return (await rundown.json(report, '--limit', '1000', ...flags)).items;
}

/** COUNTS as a report gives them, from those that are not zero. */
export function counts(some: Record<string, number>) {
  const total = Object.values(some).reduce((sum, count) => sum + count, 0);
  return { total, queued: 0, running: 0, success: 0, failure: 0, cancelled: 0, skipped: 0, unknown: 0, ...some };
}
