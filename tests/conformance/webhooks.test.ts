import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findSamples } from '../support/needs.ts';
import { receiving, Rundown } from '../support/rundown.ts';
import { seededRandom } from '../support/wire.ts';

const samples = findSamples();
const read = (path: string) => readFileSync(`${samples}/${path}`, 'utf8');
const linesOf = (path: string) => read(path).trimEnd().split('\n');

function shuffled<T>(items: T[], seed: number) {
  const random = seededRandom(seed);
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.toSorted((a, b) => a.key - b.key).map(({ item }) => item);
}

describe.skipIf(!samples)("Gitea's deliveries", () => {
  const orders: [string, (all: any[]) => any[]][] = [
    ['in order', (all) => all],
    ['twice', (all) => [...all, ...all]],
    ['backwards', (all) => all.toReversed()],
    ['shuffled', (all) => shuffled(all, 1)],
    ['twice and shuffled', (all) => shuffled([...all, ...all], 2)],
  ];

  test.each(orders)('%s, give the true runs and jobs', async (_, arrange) => {
    await using rundown = new Rundown();
    const server = await rundown.serve([], { ...receiving, RUNDOWN_WEBHOOK_SECRET: 'sample-secret' });
    for (const { headers, body } of arrange(linesOf('gitea/deliveries.jsonl').map((line) => JSON.parse(line)))) {
      expect((await fetch(`${server.url}/webhook`, { method: 'POST', headers, body })).status).toBe(200);
    }

    const [names, ...rows] = linesOf('gitea/truth.tsv').map((line) => line.split('\t'));
    const truth = rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
    const outcomes = (items: any[]) => Object.fromEntries(items.map((item) => [item.forge_id, item.outcome]));
    const { items: runs } = await server.api('/runs');
    const { items: jobs } = await server.api('/jobs');

    expect(outcomes(runs)).toEqual(Object.fromEntries(truth.map((job) => [job.run_id, job.run_result])));
    expect(outcomes(jobs.filter((job) => job.forge_id))).toEqual(
      Object.fromEntries(truth.map((job) => [job.job_id, job.job_result])),
    );
    expect(jobs.filter((job) => !job.forge_id)).toMatchObject([{ workflow: null }]);
    expect([runs.length, jobs.length]).toEqual([13, 26]);
    expect((await server.api('/cancellations')).total.jobs).toBe(13);
  });
});

describe.skipIf(!samples)("GitHub's deliveries", () => {
  const filesOf = (event: string) =>
    samples ? readdirSync(`${samples}/github/webhooks/${event}`).map((name) => `${event}/${name}`) : [];
  const outcomeWords = { waiting: 'queued', action_required: 'queued', in_progress: 'running' };

  test.each([...filesOf('workflow_run'), ...filesOf('workflow_job')])('%s gives what its README says', async (file) => {
    await using rundown = new Rundown();
    const server = await rundown.serve([], receiving);
    const event = file.split('/')[0];
    expect((await server.deliver(event, read(`github/webhooks/${file}`))).status).toBe(200);

    const row = linesOf('github/README.md').find((line) => line.includes(`\`${file}\``))!;
    const [, id, status, conclusion] = /id (\d+), (\w+)\/(\w+)/.exec(row)!;
    const word = conclusion === 'null' ? status : conclusion;
    expect((await server.api(event === 'workflow_run' ? '/runs' : '/jobs')).items).toMatchObject([
      {
        forge_id: id,
        attempt: Number(/attempt (\d+)/.exec(row)?.[1] ?? 1),
        outcome: outcomeWords[word] ?? word,
        event: /event (\w+)/.exec(row)?.[1] ?? null,
      },
    ]);
  });

  test('every other event is taken, and none is unreadable', async () => {
    await using rundown = new Rundown();
    const server = await rundown.serve([], receiving);
    for (const file of ['ping', 'status', 'check_run', 'check_suite'].flatMap(filesOf)) {
      const reply = await server.deliver(file.split('/')[0], read(`github/webhooks/${file}`));
      expect((await reply.json()).result, file).toBe(file.startsWith('check_suite') ? 'ignored' : 'stored');
    }
  });
});
