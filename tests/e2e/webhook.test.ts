import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { receiving, Rundown, type Server } from '../support/rundown.ts';
import { jobEvent, repository, runEvent, sign } from '../support/webhooks.ts';

const secret = receiving.RUNDOWN_WEBHOOK_SECRET;
const formType = { 'content-type': 'application/x-www-form-urlencoded' };

const post = (server: Server, headers: Record<string, string>, body: string | Buffer) =>
  fetch(`${server.url}/webhook`, { method: 'POST', headers, body });
const github = (digest: string) => ({ 'x-github-event': 'ping', 'x-hub-signature-256': `sha256=${digest}` });
const gitea = (digest: string) => ({ ...github(digest), 'x-gitea-event': 'ping', 'x-gitea-signature': digest });
const forgejo = (digest: string) => ({ 'x-forgejo-event': 'ping', 'x-forgejo-signature': digest });

describe('signatures', () => {
  const json = '{"zen":"a b+c&d=é"}';
  const form = new URLSearchParams({ payload: json }).toString();
  const [ofJson, ofForm] = [sign(secret, json), sign(secret, form)];

  test('each forge signs by its own rule', async () => {
    await using rundown = new Rundown();
    const server = await rundown.serve([], receiving);
    const cases = [
      ['GitHub', github(ofJson), json, 200],
      ['GitHub signs the form', { ...github(ofForm), ...formType }, form, 200],
      ['GitHub does not sign the JSON in it', { ...github(ofJson), ...formType }, form, 401],
      ['curl calls JSON a form', { ...github(ofJson), ...formType }, json, 200],
      ['Gitea', gitea(ofJson), json, 200],
      ['Gitea signs the JSON in a form', { ...gitea(ofJson), ...formType }, form, 200],
      ['Gitea does not sign the form', { ...gitea(ofForm), ...formType }, form, 401],
      ['Forgejo', forgejo(ofJson), json, 200],
      ['Forgejo signs as Gitea does', { ...forgejo(ofJson), ...formType }, form, 200],
      ['a proxy compressed it', { ...github(ofJson), 'content-encoding': 'gzip' }, gzipSync(json), 200],
      ['a hook without a secret sends empty digests', gitea(''), json, 401],
      ['no signature', { 'x-github-event': 'ping' }, json, 401],
      ['another secret', github(sign('other', json)), json, 401],
      ['the empty secret', github(sign('', json)), json, 401],
      ['a changed body', github(ofJson), `${json} `, 401],
      ['half a digest', github(ofJson.slice(0, 32)), json, 401],
      ['not hex', github('z'.repeat(64)), json, 401],
      ['the API token is no signature', { authorization: `Bearer ${receiving.RUNDOWN_TOKEN}` }, json, 401],
      ['no event', { 'x-hub-signature-256': `sha256=${ofJson}` }, json, 400],
    ] as const;
    for (const [why, headers, body, status] of cases)
      expect((await post(server, headers, body)).status, why).toBe(status);
  });

  test('two secrets hold at once, from files too', async () => {
    await using rundown = new Rundown();
    const file = join(rundown.folder, 'previous');
    writeFileSync(file, 'old-secret\n');
    const server = await rundown.serve([], { ...receiving, RUNDOWN_WEBHOOK_SECRET_PREVIOUS_FILE: file });
    const replies = [secret, 'old-secret', 'third'].map((key) => post(server, github(sign(key, json)), json));
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 200, 401]);
  });

  test('without a secret none is taken, and the reply says why', async () => {
    await using rundown = new Rundown();
    const reply = await (await rundown.serve()).deliver('workflow_run', runEvent(1));
    expect(reply.status).toBe(401);
    expect((await reply.json()).detail).toContain('takes no webhooks: start it with RUNDOWN_WEBHOOK_SECRET');
  });
});

test('a job ends cancelled in every order of its events, however often they come', async () => {
  await using rundown = new Rundown();
  const server = await rundown.serve([], receiving);
  const states = [
    { status: 'queued', conclusion: null, completed_at: null },
    { status: 'in_progress', conclusion: null, completed_at: null },
    { conclusion: 'cancelled' },
  ];
  for (const [index, order] of ['012', '021', '102', '120', '201', '210'].entries()) {
    const events = states.map((state) => jobEvent(index + 1, state));
    for (const step of order.repeat(2)) expect((await server.deliver('workflow_job', events[+step])).status).toBe(200);
  }
  expect((await server.api('/summary')).jobs).toMatchObject({ total: 6, cancelled: 6 });
});

test('ignored, unreadable and refused deliveries are counted for their repository', async () => {
  await using rundown = new Rundown();
  const server = await rundown.serve([], receiving);
  await server.deliver('workflow_run', runEvent(1));
  const ignored = await server.deliver('star', { action: 'created', repository });
  expect([ignored.status, await ignored.json()]).toEqual([202, { result: 'ignored' }]);
  const unreadable = await server.deliver('workflow_job', { action: 'completed', repository });
  expect([unreadable.status, (await unreadable.json()).result]).toEqual([202, 'kept']);

  const forged = JSON.stringify(runEvent(2));
  const target = (id: number) => ({
    ...github(sign('other', forged)),
    'x-github-hook-installation-target-type': 'repository',
    'x-github-hook-installation-target-id': String(id),
  });
  await post(server, target(repository.id), forged);
  await post(server, target(999), forged);
  await post(server, github(sign('other', forged)), forged);
  await server.stop();

  const sources = await rundown.json('sources');
  expect(sources.items).toMatchObject([{ deliveries: 3, ignored: 1, unreadable: 1, refused: 1 }]);
  expect(sources.unattributed).toEqual({ deliveries: 0, ignored: 0, unreadable: 0, refused: 2 });
  expect((await rundown.json('summary')).runs.total).toBe(1);
});

test('replay stores what can be read now, and keeps the rest until it is discarded', async () => {
  await using rundown = new Rundown();
  const server = await rundown.serve([], receiving);
  const deep = JSON.parse('['.repeat(80) + ']'.repeat(80));
  expect((await server.deliver('workflow_run', runEvent(1, { deep }))).status).toBe(413);
  expect((await server.deliver('workflow_run', '{"cut off')).status).toBe(202);

  const replay = async (...flags: string[]) => {
    const { status, stdout } = await rundown.run(['replay', '--json', ...flags]);
    return { status, ...JSON.parse(stdout) };
  };
  expect(await replay()).toEqual({ status: 1, stored: 0, kept: 2, discarded: 0 });
  expect(await replay('--max-json-depth', '128')).toEqual({ status: 1, stored: 1, kept: 1, discarded: 0 });
  expect((await server.api('/runs')).items).toMatchObject([{ forge_id: '1' }]);
  expect(await replay('--discard')).toEqual({ status: 0, stored: 0, kept: 0, discarded: 1 });
  expect(await replay()).toEqual({ status: 0, stored: 0, kept: 0, discarded: 0 });
});
