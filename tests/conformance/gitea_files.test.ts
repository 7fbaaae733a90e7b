import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { counts, ingest, list } from '../support/files.ts';
import { findSamples } from '../support/needs.ts';
import { Rundown } from '../support/rundown.ts';

const samples = findSamples();
const folder = `${samples}/gitea`;
const linesOf = (name: string) => readFileSync(`${folder}/${name}`, 'utf8').trimEnd().split('\n');

async function expectTheTruth(rundown: Rundown) {
  const truth = linesOf('truth.tsv')
    .slice(1)
    .map((line) => line.split('\t'));
  const jobs = await list(rundown, 'jobs');
  expect(
    jobs
      .filter((job) => job.forge_id)
      .map((job) => [job.forge_id, job.commit, job.name, job.outcome].join())
      .toSorted(),
  ).toEqual(truth.map(([, sha, , , , , , id, name, outcome]) => [id, sha, name, outcome].join()).toSorted());
  expect(jobs.filter((job) => !job.forge_id)).toMatchObject([{ name: 'coverage/patch', workflow: null }]);
  expect(await rundown.json('summary')).toMatchObject({
    runs: counts({ success: 4, failure: 2, cancelled: 7 }),
    commits: 4,
    workflows: 5,
  });
  expect((await rundown.json('cancellations')).total).toMatchObject({
    jobs: 13,
    never_started: 11,
    wasted_seconds: 14,
  });
}

describe.skipIf(!samples)("Gitea's saved files give the true runs and jobs", () => {
  test('REST replies, with their logs', async () => {
    await using rundown = new Rundown();
    expect(await rundown.json('ingest', `${folder}/rest`)).toMatchObject({ passed_over: 0 });
    await expectTheTruth(rundown);
    const withLogs = (await list(rundown, 'jobs')).filter((job) => job.log).map((job) => `job-${job.forge_id}.log`);
    expect(withLogs.toSorted()).toEqual(readdirSync(`${folder}/rest/logs`).toSorted());
  });

  test.each(['deliveries.jsonl', 'rest/replies.jsonl'])('the bare bodies of %s', async (name) => {
    await using rundown = new Rundown();
    const exchanges = linesOf(name).map((line) => JSON.parse(line));
    await ingest(
      rundown,
      exchanges
        .filter(({ status }) => status !== 404)
        .map(({ body }) => body)
        .join('\n'),
    );
    await expectTheTruth(rundown);
  });

  test('deliveries, replies and pasted pages together', async () => {
    await using rundown = new Rundown();
    const pages = ['file-page-unstyled-c3.txt', 'pr-whole-page-c4.txt'].map((name) => `${folder}/pages/${name}`);
    await rundown.json('ingest', ...pages, `${folder}/deliveries.jsonl`, `${folder}/rest`, '--repo', 'acme/widget');
    await expectTheTruth(rundown);
  });
});
