import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { counts, list } from '../support/files.ts';
import { findSamples } from '../support/needs.ts';
import { Rundown } from '../support/rundown.ts';

const samples = findSamples();
const folder = `${samples}/github`;

/** Each file for which the README counts runs, jobs or checks by outcome. */
function countedFiles() {
  const outcomes: Record<string, string> = { pass: 'success', fail: 'failure', skipping: 'skipped', pending: 'queued' };
  const files = [];
  let section = '';
  for (const line of samples ? readFileSync(`${folder}/README.md`, 'utf8').split('\n') : []) {
    section = /^## (\S+)/.exec(line)?.[1] ?? section;
    const row = /^\| `(.+?)` \|.*?\d+ (?:distinct )?(runs|jobs|checks|rows of 5 fields): ([^;|]+)/.exec(line);
    // The long history has a test of its own.
    if (!row || row[1] === 'html-to-markdown-runs.json.gz') continue;
    const pairs = [...row[3].matchAll(/(\w+) (\d+)/g)].map(([, word, count]) => [
      outcomes[word] ?? word,
      Number(count),
    ]);
    files.push({
      file: section + row[1],
      kind: row[2] === 'runs' ? 'runs' : 'jobs',
      expected: Object.fromEntries(pairs),
    });
  }
  return files;
}

describe.skipIf(!samples)("GitHub's files", () => {
  test('the README counts the outcomes of 18', () => expect(countedFiles()).toHaveLength(18));

  test.each(countedFiles())('$file gives those counts', async ({ file, kind, expected }) => {
    await using rundown = new Rundown();
    await rundown.json('ingest', `${folder}/${file}`);
    const { queued, running, ...ended } = (await rundown.json('summary', '--attempts', 'all'))[kind];
    // The README does not tell queued from running.
    const { queued: pending = 0, empty = 0, ...expectedEnded } = expected;
    expect(queued + running).toBe(pending + empty);
    expect({ ...ended, total: ended.total - queued - running, queued: 0, running: 0 }).toEqual(counts(expectedEnded));
  });

  test('the history of 125 pages', { timeout: 600_000 }, async () => {
    await using rundown = new Rundown();
    const result = await rundown.json('ingest', `${folder}/history/html-to-markdown-runs.json.gz`);
    expect(result).toMatchObject({ records: 12_422, added: 12_421 });
    expect(await rundown.json('summary')).toMatchObject({
      runs: counts({ success: 6622, failure: 3760, cancelled: 2037, queued: 1, running: 1 }),
      workflows: 44,
      commits: 2309,
    });
    expect(await rundown.json('cancellations', '--by', 'workflow')).toMatchObject({
      total: { runs: 2037 },
      groups: 33,
    });
    expect(await rundown.json('cancellations', '--by', 'commit')).toMatchObject({ groups: 854 });
  });

  test.each([
    ['cancelled-25920440588', 'cancelled', 15, 1543, ['76188543607']],
    ['mixed-31897604270', 'failure', 30, 10_143, ['95043525067', '95044719212', '95044719217', '95044719220']],
    ['other-31427622514', 'failure', 18, 5200, []],
    ['timeout-31467733666', 'cancelled', 18, 5687, ['93704344670', '93711742200']],
    ['timeout-31512369875', 'cancelled', 18, 5411, []],
  ])('the folder %s is one run, in however many forms', async (name, outcome, jobCount, seconds, withLogs) => {
    await using rundown = new Rundown();
    await rundown.json('ingest', `${folder}/cases/${name}`);
    expect(await list(rundown, 'runs', '--attempts', 'all')).toMatchObject([{ outcome }]);
    const jobs = await list(rundown, 'jobs', '--attempts', 'all');
    expect(jobs).toHaveLength(jobCount);
    expect(jobs.reduce((sum, job) => sum + (job.run_seconds ?? 0), 0)).toBe(seconds);
    expect(
      jobs
        .filter((job) => job.log)
        .map((job) => job.forge_id)
        .toSorted(),
    ).toEqual(withLogs);
  });

  test('the text of `gh run view` gives the outcomes of the REST reply', async () => {
    await using rundown = new Rundown();
    await rundown.json('ingest', `${folder}/cases/timeout-31467733666/gh-run-view.txt`);
    expect((await rundown.json('summary')).jobs).toEqual(counts({ skipped: 10, success: 6, cancelled: 1, failure: 1 }));
    expect(await list(rundown, 'jobs', '--cause', 'timeout')).toMatchObject([{ forge_id: '93704344670' }]);
  });

  test('every saved webhook body is read', async () => {
    await using rundown = new Rundown();
    expect(await rundown.json('ingest', `${folder}/webhooks`)).toMatchObject({ passed_over: 0, problems: [] });
    expect(await list(rundown, 'jobs', '--forge-id', '91138434504')).toMatchObject([{ outcome: 'success' }]);
    expect(await list(rundown, 'jobs', '--name', 'default')).toMatchObject([{ outcome: 'success', workflow: null }]);
  });

  test('archives without their jobs are reported as unmatched', async () => {
    await using rundown = new Rundown();
    const { status, stdout } = await rundown.run(['ingest', `${folder}/log-zips/2025-08-steps-and-jobs.zip`, '--json']);
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, added: 0, passed_over: 4 });
  });
});
