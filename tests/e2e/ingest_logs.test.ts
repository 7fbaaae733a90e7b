import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ingest, list, save } from '../support/files.ts';
import { Rundown } from '../support/rundown.ts';
import { jobEvent } from '../support/webhooks.ts';

/** It failed in the five minutes after `hour` o'clock. */
const failedJob = (id: number, name: string, hour = 10, fields = {}) =>
  jobEvent(id, {
    name,
    conclusion: 'failure',
    created_at: `2026-03-01T${hour}:00:00Z`,
    started_at: `2026-03-01T${hour}:00:00Z`,
    completed_at: `2026-03-01T${hour}:05:00Z`,
    ...fields,
  }).workflow_job;

const logOf = (symbol: string, hour = 10) =>
  `2026-03-01T${hour}:00:02.0000000Z a.c:1:1: error: '${symbol}' undeclared\n`;
const ghLog = (name: string, symbol: string, hour = 10) => `${name}\tUNKNOWN STEP\t${logOf(symbol, hour)}`;
const timedOut = [{ annotation_level: 'failure', message: 'The job has exceeded the maximum execution time of 5m0s' }];

/** The undeclared symbol in each job's headline, by the job's id. */
async function symbols(rundown: Rundown) {
  const jobs = await list(rundown, 'jobs', '--attempts', 'all');
  return Object.fromEntries(jobs.map((job) => [job.forge_id, /'(\w+)'/.exec(job.log?.headline ?? '')?.[1] ?? null]));
}

test('--job names the owner of a log or of annotations, which may come before the job', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, logOf('wick'), '--job', '1');
  await ingest(rundown, timedOut, '--job', '1');
  await ingest(rundown, failedJob(1, 'compile', 10, { conclusion: 'cancelled' }));
  expect(await symbols(rundown)).toEqual({ 1: 'wick' });
  expect(await list(rundown, 'jobs')).toMatchObject([{ cancellation: { cause: 'timeout', certainty: 'confirmed' } }]);
  expect(await ingest(rundown, logOf('wick'), '--job', '1')).toMatchObject({ added: 0, updated: 0 });
});

test('a failed download does not replace a log', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, failedJob(1, 'compile'));
  await ingest(rundown, logOf('wick'), '--job', '1');
  await expect(ingest(rundown, '', '--job', '1')).rejects.toThrow(/this is empty/);
  const gone = { message: 'Not Found', documentation_url: 'https://docs.example' };
  await expect(ingest(rundown, gone, '--job', '1')).rejects.toThrow(/error reply: Not Found/);
  await expect(rundown.json('ingest', save(rundown, 'annotations/1.json', '[{"pa'))).rejects.toThrow(/cut off/);
  expect(await symbols(rundown)).toEqual({ 1: 'wick' });
});

test('in a folder, the names of files do', async () => {
  await using rundown = new Rundown();
  save(rundown, 'run/logs/1.log.gz', gzipSync(logOf('wick')));
  save(rundown, 'run/logs/job-2.log', logOf('oil'));
  save(rundown, 'run/logs/3.txt', logOf('glass'));
  save(rundown, 'run/annotations/3.json', timedOut);
  save(rundown, 'run/the-jobs.json', [
    failedJob(1, 'a'),
    failedJob(2, 'b'),
    failedJob(3, 'c', 10, { conclusion: 'cancelled' }),
  ]);
  expect(await rundown.json('ingest', join(rundown.folder, 'run'))).toMatchObject({ added: 6, passed_over: 1 });
  expect(await symbols(rundown)).toEqual({ 1: 'wick', 2: 'oil', 3: null });
  expect(await list(rundown, 'jobs', '--cause', 'timeout')).toMatchObject([{ forge_id: '3' }]);
});

test('logs that only name their jobs go to the job of that name and time', async () => {
  await using rundown = new Rundown();
  const logs = ghLog('a _ b c', 'wick', 11) + ghLog('twin', 'oil') + ghLog('stranger', 'glass');
  const jobs = [failedJob(1, 'a / b: c', 10), failedJob(2, 'a / b: c', 11), failedJob(3, 'twin'), failedJob(4, 'twin')];
  const result = await rundown.json('ingest', save(rundown, 'logs.txt', logs), save(rundown, 'jobs.json', jobs));
  expect(await symbols(rundown)).toEqual({ 1: null, 2: 'wick', 3: null, 4: null });
  expect(result).toMatchObject({ passed_over: 2, remarks: [expect.stringMatching(/'twin', 'stranger': unmatched/)] });
});

test('without their jobs they need --job, and it can name only one', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, failedJob(1, 'a'));
  await expect(ingest(rundown, ghLog('a', 'wick'))).rejects.toThrow(/unmatched.*--job ID/);
  await expect(ingest(rundown, ghLog('b', 'oil') + ghLog('a', 'wick'), '--job', '1')).rejects.toThrow(/unmatched/);
  expect(await symbols(rundown)).toEqual({ 1: null });
  await ingest(rundown, ghLog('a', 'wick'), '--job', '1');
  expect(await symbols(rundown)).toEqual({ 1: 'wick' });
});
