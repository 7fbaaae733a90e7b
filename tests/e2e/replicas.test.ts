import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { everyReport, withoutMoments } from '../support/every_report.ts';
import { ingest } from '../support/files.ts';
import { GitHubStandIn } from '../support/github_stand_in.ts';
import { hasPostgres, sharedPostgres } from '../support/postgres.ts';
import { receiving, Rundown, type Server } from '../support/rundown.ts';
import { jobEvent, range, runEvent } from '../support/webhooks.ts';

const patience = { timeout: 60_000, interval: 50 };
const send = (server: Server, event: object) =>
  server.deliver('workflow_run' in event ? 'workflow_run' : 'workflow_job', event);

describe.skipIf(!hasPostgres)('two replicas', () => {
  const postgres = sharedPostgres();

  test('that get the events of one run at once report what one import does', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    const replicas = await Promise.all([rundown.serve([], receiving), rundown.serve([], receiving)]);
    const open = { status: 'in_progress', conclusion: null, completed_at: null };
    const runs = range(25).map((id) => {
      const ended = { conclusion: ['success', 'failure', 'cancelled'][id % 3] };
      const [run, job] = [runEvent(id, ended, id * 100), jobEvent(id, ended, id * 100)];
      const earlier = [
        { ...run, workflow_run: { ...run.workflow_run, ...open } },
        { ...job, workflow_job: { ...job.workflow_job, ...open } },
      ];
      return [run, job, ...earlier];
    });
    for (const events of runs) {
      const replies = await Promise.all(replicas.flatMap((replica) => events.map((event) => send(replica, event))));
      expect(replies.filter(({ status }) => status !== 200)).toEqual([]);
    }

    await using alone = new Rundown();
    const lines = runs.flat().map((event) => JSON.stringify(event));
    await ingest(alone, lines.join('\n'));
    const [actual, expected] = [await everyReport(rundown), await everyReport(alone)];
    expect(actual.summary).toMatchObject({ runs: { total: 25, running: 0 }, jobs: { total: 25, running: 0 } });
    expect(actual.sources.items).toMatchObject([{ deliveries: 200 }]);
    const now = new Date();
    expect(withoutMoments({ ...actual, sources: 0 }, now)).toEqual(withoutMoments({ ...expected, sources: 0 }, now));
  });

  test('lose nothing and count nothing twice when one is killed and PostgreSQL crashes', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    const replicas = await Promise.all([rundown.serve([], receiving), rundown.serve([], receiving)]);
    const acknowledged = new Set<number>();
    const answers = new Set<number | string>();
    const sending = new AbortController();
    let next = 1;

    // A delivery without a 200 goes to the other replica, as from a proxy. It may be stored already.
    const senders = range(8).map(async () => {
      while (!sending.signal.aborted) {
        const id = next++;
        const event = jobEvent(id, { run_id: Math.ceil(id / 4), head_sha: `${Math.ceil(id / 4)}`.padEnd(40, 'a') });
        for (let turn = id; !acknowledged.has(id); turn++) {
          const reply = await send(replicas[turn % 2], event).catch(() => undefined);
          answers.add(reply?.status ?? 'none');
          if (reply?.status === 200) acknowledged.add(id);
          else await sleep(20);
        }
      }
    });
    const afterMore = () => {
      const goal = acknowledged.size + 60;
      return vi.waitUntil(() => acknowledged.size >= goal, patience);
    };

    await afterMore();
    await replicas[0].stop('SIGKILL');
    await afterMore();
    await postgres.stop();
    await vi.waitUntil(() => answers.has(503), patience);
    await postgres.start();
    await afterMore();
    replicas[0] = await rundown.serve([], receiving);
    await afterMore();
    sending.abort();
    await Promise.all(senders);

    expect(answers).toEqual(new Set([200, 503, 'none']));
    const stored = await postgres.sql('SELECT forge_id FROM jobs ORDER BY CAST(forge_id AS int)', rundown.db);
    expect(stored.split('\n').map(Number)).toEqual(range(acknowledged.size));
    for (const replica of replicas) {
      expect((await replica.api('/summary')).jobs).toMatchObject({ total: next - 1, success: next - 1 });
    }
  });

  test('have one of them sync, and the other take over', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    await using first = await GitHubStandIn.start();
    await using second = await GitHubStandIn.start();
    const watch = (github: GitHubStandIn) => {
      github.add().addRun(1, '2025-01-01T10:00:00Z', 'success');
      return rundown.serve(['--watch', 'acme/widget', '--sync-interval', '1s'], github.env);
    };
    const leader = await watch(first);
    await vi.waitUntil(() => first.asked.length > 0, patience);
    await watch(second);
    await expect.poll(async () => (await leader.api('/summary')).runs.total, patience).toBe(1);
    first.asked = [];
    await vi.waitUntil(() => first.asked.length >= 3, patience);
    expect(second.asked).toEqual([]);

    await leader.stop('SIGKILL');
    await expect.poll(() => second.asked.length, patience).toBeGreaterThan(0);
  });

  test('have one of them notify, and the other take over', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    const told: string[] = [];
    await using chat = createServer(async (request, response) => {
      told.push(`${request.url} ${/is (red|green)/.exec(await text(request))?.[1]}`);
      response.end();
    }).listen(0, '127.0.0.1');
    await once(chat, 'listening');
    const notify = (path: string) =>
      rundown.serve(['--notify-interval', '1s'], {
        ...receiving,
        RUNDOWN_NOTIFY_URL: `http://127.0.0.1:${(chat.address() as AddressInfo).port}${path}`,
      });
    const isTrue = (condition: string) => async () => (await postgres.sql(`SELECT ${condition}`, rundown.db)) === 't';

    const leader = await notify('/first');
    await send(leader, runEvent(1, {}, 500));
    await vi.waitUntil(isTrue('EXISTS (SELECT FROM notified_branches)'), patience);
    const heir = await notify('/second');
    await send(heir, runEvent(2, { conclusion: 'failure' }, 400));
    await vi.waitUntil(isTrue("EXISTS (SELECT FROM notifications WHERE message <> '' AND unsent = 0)"), patience);

    await leader.stop('SIGKILL');
    await send(heir, runEvent(3, {}, 300));
    await expect.poll(() => told, patience).toEqual(['/first red', '/second green']);
  });
});
