// Scores `summarize` on labelled logs, and fails when a figure falls. docs/logs.md explains the measures.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { findSamples } from '../support/needs.ts';
import { Rundown } from '../support/rundown.ts';

const samples = findSamples();
const sanitized = ['asan', 'tsan'].includes(process.env.RUNDOWN_PROFILE ?? '');
const budget = 40;

/** The numbers of the labelled lines that are not blank. */
function labelledLines(path, spans) {
  const lines = gunzipSync(readFileSync(path)).toString().split('\n');
  const hasText = (number) =>
    stripVTControlCharacters(lines[number - 1])
      .replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z/, '')
      .trim();
  const numbers = spans.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
  return new Set(numbers.filter(hasText));
}

async function score(rundown, folder, label) {
  const path = join(folder, label.log);
  const { excerpt, fingerprint } = await rundown.json('summarize', path);
  const labelled = labelledLines(path, label.spans);
  const found = excerpt.slice(0, budget).filter(({ line }) => labelled.has(line)).length;
  const heldOut = label.set !== 'pytorch' && createHash('md5').update(label.project).digest()[0] % 3 === 0;
  return { ...label, heldOut, fingerprint, hit: Math.sign(found), recall: found / Math.min(budget, labelled.size) };
}

const mean = (logs, measure) => logs.reduce((sum, log) => sum + log[measure], 0) / logs.length;
const groupsOf = (logs, key) => [...Map.groupBy(logs, key).values()];
const distinct = (logs, field) => new Set(logs.map((log) => log[field])).size;

describe.skipIf(!samples || sanitized)('summaries of labelled logs', () => {
  const scored = [];

  beforeAll(async () => {
    await using rundown = new Rundown();
    const folder = join(samples, 'logs');
    const labels = readFileSync(join(folder, 'labels.jsonl'), 'utf8').trim().split('\n').values();
    const worker = async () => {
      for (const label of labels) scored.push(await score(rundown, folder, JSON.parse(label)));
    };
    await Promise.all(Array.from({ length: availableParallelism() }, worker));
  }, 600_000);

  test.for([
    { part: 'all projects', within: () => true, hit: 0.975, recall: 0.895 },
    { part: 'the projects tuned on', within: (log) => !log.heldOut, hit: 0.975, recall: 0.895 },
    { part: 'the projects kept aside', within: (log) => log.heldOut, hit: 0.97, recall: 0.9 },
  ])('the excerpts of $part hold the labelled lines', ({ part, within, hit, recall }) => {
    const logs = scored.filter(within);
    console.log(
      `${part}: ${logs.length} logs, hit ${mean(logs, 'hit').toFixed(3)}, recall ${mean(logs, 'recall').toFixed(3)}`,
    );
    expect(mean(logs, 'hit')).toBeGreaterThanOrEqual(hit);
    expect(mean(logs, 'recall')).toBeGreaterThanOrEqual(recall);
  });

  test('logs with the same labelled text share a fingerprint', () => {
    const groups = groupsOf(
      scored.filter((log) => log.same_text),
      (log) => `${log.project} ${log.same_text}`,
    ).filter((logs) => logs.length > 1);
    const whole = groups.filter((logs) => logs[0].fingerprint && distinct(logs, 'fingerprint') === 1);
    console.log(`${whole.length} of ${groups.length} groups have one fingerprint`);
    expect(whole.length / groups.length).toBeGreaterThanOrEqual(0.9);
  });

  test('different projects rarely share a fingerprint', () => {
    const groups = groupsOf(
      scored.filter((log) => log.fingerprint),
      (log) => log.fingerprint,
    );
    const shared = groups.filter((logs) => distinct(logs, 'project') > 1);
    console.log(`${shared.length} of ${groups.length} fingerprints occur in several projects`);
    expect(shared.length / groups.length).toBeLessThanOrEqual(0.006);
  });
});
