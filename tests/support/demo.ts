import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import type { Rundown } from './rundown.ts';

/** Loads the example data as `./dev demo` does. Returns what `ingest` said. */
export function loadDemo(rundown: Rundown) {
  const folder = join(rundown.folder, 'example');
  execFileSync(process.execPath, [resolve(import.meta.dirname, '../../web/demo/generate.ts'), folder]);
  return rundown.json('ingest', folder);
}
