import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Answer, GitHubStandIn } from '../support/github_stand_in.ts';
import { type Environment, Rundown } from '../support/rundown.ts';

let github: GitHubStandIn;
let rundown: Rundown;

beforeEach(async () => {
  github = await GitHubStandIn.start();
  rundown = new Rundown();
  const widget = github.add();
  const run = widget.addRun(1, '2026-03-01T10:00:00Z', 'failure');
  for (const id of [11, 12]) {
    widget.addJob(run, id, 'failure');
    widget.logs.set(id, 'make: *** [all] Error 1\n');
  }
});

afterEach(async () => {
  await rundown[Symbol.asyncDispose]();
  await github[Symbol.asyncDispose]();
});

const sync = (env: Environment = {}, args = ['acme/widget']) =>
  rundown.run(['sync', ...args], { env: { ...github.env, ...env } });
const logStates = async () => (await rundown.json('jobs')).items.map((job: any) => job.log?.state).toSorted();
const answerAt = (ending: string, answer: Answer) => {
  github.intercept = ({ pathname }) => (pathname.endsWith(ending) ? answer : undefined);
};

test('waits out the primary limit without asking in vain', async () => {
  github.quota = 5;
  const { status, stderr } = await sync();
  expect(status).toBe(0);
  expect(stderr).toMatch(/hourly rate limit is spent; waiting \ds/);
  expect(github.asked.filter((asked) => asked.status === 403)).toEqual([]);
  expect(await logStates()).toEqual(['stored', 'stored']);
});

test.each<[string, Answer, RegExp]>([
  ['the secondary limit', { status: 403, headers: { 'retry-after': '1' } }, /secondary rate limit\); waiting 1s/],
  ['a bad gateway', { status: 502, body: '<html>' }, /answered 502 .* trying again in 1s/],
  [
    'a reply that breaks off',
    { status: 200, body: '{', headers: { 'content-length': '99', connection: 'close' } },
    /trying again in 1s/,
  ],
])('outlasts %s, and says so', async (_, answer, said) => {
  github.intercept = () => (github.asked.length === 1 ? answer : undefined);
  expect(await sync()).toMatchObject({ status: 0, stderr: expect.stringMatching(said) });
  expect(await logStates()).toEqual(['stored', 'stored']);
});

test('passes over a log that keeps failing, and gets it the next time', async () => {
  answerAt('/11/logs', { status: 500, headers: { 'retry-after': '0' } });
  expect(await sync()).toMatchObject({ status: 1, stderr: expect.stringContaining('try again later') });
  expect(await logStates()).toEqual(['stored', undefined]);
  github.intercept = () => undefined;
  expect(await sync()).toMatchObject({ status: 0 });
  expect(await logStates()).toEqual(['stored', 'stored']);
  expect((await rundown.json('sources')).items[0].sync_error).toBeNull();
});

test('does not take a retired API version for an expired log', async () => {
  answerAt('/logs', { status: 410, body: { message: 'API version 2022-11-28 is no longer supported' } });
  expect(await sync()).toMatchObject({ status: 1, stderr: expect.stringContaining('upgrade Rundown') });
  expect(await logStates()).toEqual([undefined, undefined]);
});

test('names a missing permission once, and fetches the rest', async () => {
  answerAt('/annotations', { status: 403, body: { message: 'Resource not accessible by personal access token' } });
  expect(await sync()).toMatchObject({ status: 1, stderr: expect.stringContaining('read access to "Checks"') });
  expect(github.charged.filter((path) => path.includes('/annotations'))).toHaveLength(1);
  expect(await logStates()).toEqual(['stored', 'stored']);
  expect((await rundown.json('sources')).items[0].sync_error).toContain('"Checks"');
});

test('keeps the token from another host that the API redirects to', async () => {
  await using elsewhere = await GitHubStandIn.start();
  answerAt('/actions/runs', { status: 307, headers: { location: `${elsewhere.url}/repos/acme/widget/actions/runs` } });
  expect(await sync()).toMatchObject({ status: 1 });
  expect(elsewhere.asked).toMatchObject([{ authorization: undefined }]);
});

test.each<[string, Environment, string[], number, RegExp]>([
  [
    'a wrong token',
    { RUNDOWN_FORGE_TOKEN: 'mistyped' },
    ['acme/widget'],
    1,
    /wrong or has expired.*RUNDOWN_FORGE_TOKEN/,
  ],
  ['no token', { RUNDOWN_FORGE_TOKEN: '' }, ['acme/widget'], 1, /needs a token/],
  ['an unknown repository', {}, ['acme/wodget'], 1, /no repository acme\/wodget: check the spelling.*if it is private/],
  ['an unknown owner', {}, ['acne'], 1, /no organisation or user acne/],
  ['a path for a name', {}, ['acme/widget/actions'], 2, /expected OWNER or OWNER\/NAME/],
  ['a mistyped forge', {}, ['acme', '--forge', 'gitae'], 2, /did you mean 'gitea'/],
  ['an address without a scheme', { RUNDOWN_API_URL: '127.0.0.1:1' }, ['acme'], 2, /--api-url: expected the address/],
  ['a bad date', {}, ['acme', '--since', 'soon'], 2, /since/],
  ['an app without a key', {}, ['acme', '--app-id', '4'], 2, /RUNDOWN_APP_KEY: expected the app's private key/],
])('names the remedy for %s', async (_, env, args, status, remedy) => {
  const finished = await sync(env, args);
  expect(finished).toMatchObject({ status, stderr: expect.stringMatching(remedy) });
  expect(finished.stderr).not.toMatch(/mistyped|made-up-forge-token/);
});

test('says what to check when the address is not an API', async () => {
  github.intercept = () => ({ status: 200, body: '<!doctype html>' });
  expect(await sync()).toMatchObject({ status: 1, stderr: expect.stringContaining('check --api-url') });
});

test("takes gh's token for GitHub, and for no other forge", async () => {
  const env = { RUNDOWN_FORGE_TOKEN: '', GH_TOKEN: github.token };
  expect(await sync(env)).toMatchObject({ status: 0 });
  github.asked = [];
  await sync(env, ['acme/widget', '--forge', 'gitea']);
  expect(github.asked).toMatchObject([{ path: '/api/v1/repos/acme/widget', authorization: undefined }]);
});

test('signs in as an app, and again when its token is revoked', async () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const keyFile = join(rundown.folder, 'app.pem');
  writeFileSync(keyFile, privateKey.export({ type: 'pkcs1', format: 'pem' }));
  github.app = { id: 'Iv1.madeup', publicKey };
  github.intercept = () => {
    if (github.asked.length === 5) github.token = 'revoked';
    return undefined;
  };
  const env = { RUNDOWN_FORGE_TOKEN: '', RUNDOWN_APP_KEY_FILE: keyFile };
  expect(await sync(env, ['acme/widget', '--app-id', 'Iv1.madeup'])).toMatchObject({ status: 0 });
  expect(github.charged.filter((path) => path.endsWith('/access_tokens'))).toHaveLength(2);
  expect(await logStates()).toEqual(['stored', 'stored']);
  expect(await sync(env, ['acme/widget', '--app-id', '4'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('check --app-id'),
  });
});
