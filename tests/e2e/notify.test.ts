import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { receiving, Rundown, type Server } from '../support/rundown.ts';
import { jobEvent, range, repository, runEvent, shaOf } from '../support/webhooks.ts';

const patiently = { timeout: 30_000 };
const failure = { conclusion: 'failure' };
const cancelled = { conclusion: 'cancelled' };

/** Stands in for Slack, on loopback. */
class Chat {
  readonly messages: string[] = [];
  status = 200;
  calls = 0;
  private markers = 0;
  private readonly listener = createServer(async (request, response) => {
    const { text } = (await json(request)) as { text: string };
    this.calls++;
    if (this.status === 200) this.messages.push(text);
    response.writeHead(this.status).end();
  }).listen(0, '127.0.0.1');

  async serve(rundown: Rundown) {
    if (!this.listener.listening) await once(this.listener, 'listening');
    const url = `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}/services/made-up-key`;
    return rundown.serve(['--notify-interval', '1s'], { ...receiving, RUNDOWN_NOTIFY_URL: url });
  }

  /** The messages since the last call. An event in another repository marks the end, so that silence can be seen. */
  async news(server: Server) {
    const id = 9000 + ++this.markers;
    const other = { ...repository, id, full_name: `marker/${id}` };
    const marker = runEvent(id, { ...cancelled, repository: other, head_repository: other }, 3000);
    await server.deliver('workflow_run', { ...marker, repository: other });
    await expect.poll(() => this.messages, patiently).toContainEqual(expect.stringContaining(other.full_name));
    return this.messages.splice(0).filter((message) => !message.includes(other.full_name));
  }

  [Symbol.dispose]() {
    this.listener.close().closeAllConnections();
  }
}

test('a default branch turns red and green, and each turn is told once, across a restart', async () => {
  await using rundown = new Rundown();
  using chat = new Chat();
  let server = await chat.serve(rundown);
  await server.deliver('workflow_run', runEvent(1, {}, 500));
  await server.deliver('workflow_run', runEvent(2, { ...failure, head_branch: 'topic' }, 450));
  expect(await chat.news(server)).toEqual([]);

  await server.deliver('workflow_run', runEvent(3, failure, 400));
  expect(await chat.news(server)).toEqual([
    `:red_circle: \`main\` of \`harbor/lantern\` is red\n• \`Build\` since \`${shaOf(3).slice(0, 10)}\``,
  ]);

  await server.stop();
  server = await chat.serve(rundown);
  await server.deliver('workflow_run', runEvent(4, failure, 300));
  expect(await chat.news(server)).toEqual([]);
  await server.deliver('workflow_run', runEvent(5, {}, 200));
  expect(await chat.news(server)).toEqual([expect.stringContaining('`main` of `harbor/lantern` is green again')]);
});

test('an unverified commit is told with its names as text, unless a push replaced it on a topic branch', async () => {
  await using rundown = new Rundown();
  using chat = new Chat();
  const server = await chat.serve(rundown);
  await server.deliver('workflow_run', runEvent(3, { head_branch: 'topic', status: 'queued', conclusion: null }, 300));
  await server.deliver('workflow_run', runEvent(2, { ...cancelled, head_branch: 'topic' }, 360));
  await server.deliver(
    'workflow_run',
    runEvent(1, { ...cancelled, workflow_id: 8, path: 'odd.yml', name: '`<!channel> & *b*' }),
  );

  const news = await chat.news(server);
  expect(news).toEqual([expect.stringContaining(shaOf(1).slice(0, 10))]);
  expect(news[0]).toContain("is unverified. Cancelled without a result:\n• `'&lt;!channel&gt; &amp; *b*`");
  expect(await chat.news(server)).toEqual([]);
});

test('an incident is told when it begins, and not again as it grows', async () => {
  await using rundown = new Rundown();
  using chat = new Chat();
  const server = await chat.serve(rundown);
  const neverStarted = { ...cancelled, runner_id: 0, runner_name: '', head_sha: shaOf('one') };
  const incidentsAfter = async (ids: number[], age: number) => {
    const jobs = ids.map((id) => jobEvent(id, { ...neverStarted, workflow_name: `Workflow ${id}` }, age));
    await Promise.all(jobs.map((job) => server.deliver('workflow_job', job)));
    return (await chat.news(server)).filter((message) => message.includes('An incident began in `harbor/lantern`'));
  };
  expect(await incidentsAfter(range(25), 600)).toHaveLength(1);
  expect(await incidentsAfter(range(25, 100), 610)).toEqual([]);
});

test('history is not told, whether it was there first or is filled in later', async () => {
  await using rundown = new Rundown();
  using chat = new Chat();
  const before = [runEvent(1, { ...failure, workflow_id: 8, path: 'old.yml' }), runEvent(2, cancelled)];
  await rundown.run(['ingest', '-'], { input: JSON.stringify(before.map((event) => event.workflow_run)) });
  const server = await chat.serve(rundown);

  const archive = { ...repository, id: 77, full_name: 'harbor/archive' };
  for (const [index, fields] of [failure, cancelled, {}].entries()) {
    const run = runEvent(
      10 + index,
      { ...fields, repository: archive, head_repository: archive },
      40_000 - 1000 * index,
    );
    await server.deliver('workflow_run', { ...run, repository: archive });
    expect(await chat.news(server)).toEqual([]);
  }
});

test('a message waits for its receiver, across a restart, and the URL stays out of the log', async () => {
  await using rundown = new Rundown();
  using chat = new Chat();
  chat.status = 503;
  const first = await chat.serve(rundown);
  await first.deliver('workflow_run', runEvent(1, failure));
  await expect.poll(() => chat.calls, patiently).toBeGreaterThan(1);
  const { stderr } = await first.stop();
  expect(stderr).toContain('will try again');
  expect(stderr).not.toContain('made-up-key');

  chat.status = 200;
  expect(await chat.news(await chat.serve(rundown))).toEqual([expect.stringContaining('is red')]);
});
