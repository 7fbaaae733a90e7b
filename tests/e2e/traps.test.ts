// Small inputs that broke other CI tools.
import { expect, test } from 'vitest';
import { counts, ingest, list } from '../support/files.ts';
import { Rundown } from '../support/rundown.ts';
import { jobEvent, runEvent, shaOf } from '../support/webhooks.ts';

const at = (clock: string) => `2026-01-01T${clock.padEnd(8, ':00')}Z`;
const commit = shaOf('one');

const run = (id: number, [created, started, updated]: string[], fields = {}) =>
  runEvent(id, {
    head_sha: commit,
    created_at: at(created),
    run_started_at: at(started),
    updated_at: at(updated),
    ...fields,
  });

const job = (id: number, [created, started, completed]: string[], fields = {}) =>
  jobEvent(id, {
    run_id: 1,
    head_sha: commit,
    created_at: at(created),
    started_at: at(started),
    completed_at: completed ? at(completed) : null,
    ...fields,
  });

const open = (status: string) => ({ status, conclusion: null });
const noRunner = { runner_id: 0, runner_name: '', steps: [] };

test('events come in any order', async () => {
  await using rundown = new Rundown();
  const orders = ['012', '021', '102', '120', '201', '210'];
  const events = orders.flatMap((order, index) => {
    const stages = [
      job(index + 1, ['10:00', '10:00'], { ...open('queued'), ...noRunner, name: order }),
      job(index + 1, ['10:00', '10:01'], { ...open('in_progress'), name: order }),
      job(index + 1, ['10:00', '10:01', '10:03'], { conclusion: 'cancelled', name: order }),
    ];
    return [...order].map((stage) => stages[Number(stage)]);
  });
  await ingest(rundown, events);
  expect(await list(rundown, 'jobs')).toMatchObject(orders.map(() => ({ outcome: 'cancelled', run_seconds: 120 })));
});

test('a gated job is queued twice', async () => {
  await using rundown = new Rundown();
  const waits = ['queued', 'waiting', 'queued'].map((status) => job(1, ['10:00', '10:00'], open(status)));
  await ingest(rundown, [...waits, job(1, ['10:00', '10:01', '10:02'])]);
  expect(await list(rundown, 'jobs', '--attempts', 'all')).toMatchObject([{ outcome: 'success' }]);
});

test('a skipped job ends before it starts', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, [
    run(1, ['10:00', '10:00', '10:02']),
    job(1, ['10:00:05', '10:00:05', '10:00:04'], { conclusion: 'skipped', ...noRunner }),
    job(2, ['10:00', '10:01', '10:02']),
  ]);
  expect((await rundown.json('summary')).jobs).toEqual(counts({ skipped: 1, success: 1 }));
  const [skipped] = await list(rundown, 'jobs', '--outcome', 'skipped');
  expect(skipped.run_seconds ?? 0).toBe(0);
  const { job_stats } = await rundown.json('workflow', String(skipped.workflow_id));
  expect(job_stats).toMatchObject([{ run_seconds: { median: 60, p95: 60 }, queue_seconds: { median: 60 } }]);
});

test('a job starts before it was created', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, job(1, ['10:00:01', '10:00:00', '10:01']));
  expect(await list(rundown, 'jobs')).toMatchObject([{ queue_seconds: 0, run_seconds: 60 }]);
});

test('waiting looks like work', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, job(1, ['10:00', '10:00', '10:40'], { conclusion: 'cancelled', ...noRunner }));
  expect(await list(rundown, 'jobs')).toMatchObject([{ never_started: true, queue_seconds: 2400 }]);
  expect((await rundown.json('cancellations')).total).toMatchObject({ jobs: 1, never_started: 1, wasted_seconds: 0 });
});

test('a partial re-run copies jobs', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, [
    job(10, ['10:00', '10:00', '10:05'], { name: 'lint' }),
    job(20, ['11:00', '10:00', '10:05'], { name: 'lint', run_attempt: 2, runner_id: 0 }),
  ]);
  expect(await list(rundown, 'jobs', '--attempts', 'all')).toMatchObject([{ run_seconds: 300, flaky: false }]);
  expect(await list(rundown, 'jobs')).toHaveLength(1);
});

test('a re-run keeps its created_at', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, run(1, ['08:00', '12:00', '12:05'], { run_attempt: 2 }));
  expect(await list(rundown, 'runs')).toMatchObject([{ attempt: 2, run_seconds: 300 }]);
});

test('updated_at moves later', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, [
    run(1, ['10:00', '10:00', '10:05'], { updated_at: '2026-04-01T00:00:00Z' }),
    job(1, ['10:00', '10:00', '10:05']),
  ]);
  expect(await list(rundown, 'runs')).toMatchObject([{ completed_at: at('10:05'), run_seconds: 300 }]);
});

test('each run has a name of its own', async () => {
  await using rundown = new Rundown();
  await ingest(
    rundown,
    [1, 2].map((id) => run(id, ['10:00', '10:00', '10:05'], { name: `Deploy #${id}` })),
  );
  expect(await rundown.json('summary')).toMatchObject({ runs: { total: 2 }, workflows: 1 });
});

test('a dead run has raw job names', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, [
    run(1, ['10:00', '10:00', '10:01'], { conclusion: 'cancelled' }),
    job(1, ['10:00', '10:00', '10:01'], { name: 't (${{ matrix.v }})', conclusion: 'cancelled', ...noRunner }),
    run(2, ['10:01', '10:01', '10:05']),
    job(2, ['10:01', '10:01', '10:05'], { name: 't (1)', run_id: 2 }),
  ]);
  expect(await rundown.json('commit', commit)).toMatchObject({ verdict: 'passed', missing: [] });
});

test('equal status lines are different jobs, however often they are pasted', async () => {
  await using rundown = new Rundown();
  const lines = 'ci / test (push) Canceled after 0s\n'.repeat(2);
  for (const paste of [`ab12cd3\n${lines}`, lines]) {
    expect((await ingest(rundown, paste)).added).toBe(2);
    expect(await ingest(rundown, paste)).toMatchObject({ added: 0, updated: 0 });
  }
  expect((await rundown.json('summary', '--commit', 'ab12cd3')).jobs).toEqual(counts({ cancelled: 2 }));
});

test('a pending run is replaced', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, [
    run(1, ['10:00', '10:00', '10:05:01'], { conclusion: 'cancelled' }),
    run(2, ['10:05', '10:05', '10:09'], { head_sha: shaOf('two') }),
  ]);
  expect(await list(rundown, 'runs', '--outcome', 'cancelled')).toMatchObject([
    { cancellation: { cause: 'superseded', certainty: 'inferred' } },
  ]);
  expect((await rundown.json('commit', commit)).verdict).toBe('unverified');
});

test.each([
  ['Docs / Build (en, html) (push) Successful in 1h2m4s', 'Docs', 'Build (en, html)', 'push', 'success', 3724],
  ['C/C++ / check (pull_request) Has been cancelled', 'C/C++', 'check', 'pull_request', 'cancelled', null],
  ['/ format (push) Waiting to run', '', 'format', 'push', 'queued', null],
  ['Web / e2e (pull_request)Cancelled after 2m', 'Web', 'e2e', 'pull_request', 'cancelled', 120],
  ['Web / e2e (pull_request)Skipped 2 days ago', 'Web', 'e2e', 'pull_request', 'skipped', null],
  ['Gate / size (push) Failing after 9s — 3 files too large', 'Gate', 'size', 'push', 'failure', 9],
  ['> - **🚀 Ship / upload (release) Failing after 4s**', '🚀 Ship', 'upload', 'release', 'failure', 4],
  ['Ship / call / sign (push) In progress', 'Ship', 'call / sign', 'push', 'running', null],
])('people paste %s', async (line, workflow, name, event, outcome, run_seconds) => {
  await using rundown = new Rundown();
  await ingest(rundown, line);
  expect(await list(rundown, 'jobs')).toMatchObject([{ workflow, name, event, outcome, run_seconds }]);
});
