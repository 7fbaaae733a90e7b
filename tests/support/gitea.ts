// A real Gitea on loopback, with the repository acme/widget, and a runner that does as the test says.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';

/** Gitea refuses to run as root. */
const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
const userName = nobody ? 'nobody' : userInfo().username;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

const settings = (folder: string, port: number) => `
RUN_USER = ${userName}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[webhook]
ALLOWED_HOST_LIST = loopback
[actions]
DEFAULT_ACTIONS_URL = self
# Small pages, so that a few runs need several.
[api]
MAX_RESPONSE_ITEMS = 3
`;

export class Gitea {
  url = '';
  /** May only read, as the docs advise. */
  readToken = '';
  private adminToken = '';
  private runner: Record<string, string> = {};
  private server?: ChildProcess;
  private readonly folder = mkdtempSync(join(tmpdir(), 'rundown-gitea-'));
  private readonly program = join(this.folder, 'gitea');
  private readonly options = {
    ...nobody,
    cwd: this.folder,
    env: { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: this.folder, GITEA_WORK_DIR: this.folder, USER: userName },
  };

  async start(installed: string) {
    const { folder } = this;
    const port = await freePort();
    this.url = `http://127.0.0.1:${port}`;
    // The installed program may lie where another user cannot reach it.
    copyFileSync(installed, this.program);
    writeFileSync(join(folder, 'app.ini'), settings(folder, port));
    if (nobody) for (const path of [folder, join(folder, 'app.ini')]) chownSync(path, nobody.uid, nobody.gid);

    await this.command('migrate');
    await this.command(
      'admin user create --admin --username acme --password made-up-password --email acme@example.com --must-change-password=false',
    );
    this.adminToken = await this.newToken('all');
    this.readToken = await this.newToken('read:repository,read:organization,read:user');
    this.server = spawn(this.program, ['web', '-c', join(folder, 'app.ini')], { ...this.options, stdio: 'ignore' });
    await vi.waitFor(() => this.api('/version'), { timeout: 60_000, interval: 250 });
    await this.api('/user/repos', { name: 'widget', private: true, auto_init: true, default_branch: 'main' });
  }

  async newToken(scopes: string) {
    const printed = await this.command(
      `admin user generate-access-token -u acme -t ${scopes} --scopes ${scopes} --raw`,
    );
    return /[0-9a-f]{40}/.exec(printed)![0];
  }

  /** What Rundown needs to reach it. */
  get env() {
    return { RUNDOWN_FORGE: 'gitea', RUNDOWN_API_URL: this.url, RUNDOWN_FORGE_TOKEN: this.readToken };
  }

  /** GETs below /api/v1, or POSTs a body. */
  api(path: string, body?: object) {
    return this.send(`/api/v1${path}`, { authorization: `token ${this.adminToken}` }, body);
  }

  /** As `api`, below the repository. */
  repository(path: string, body?: object) {
    return this.api(`/repos/acme/widget${path}`, body);
  }

  addHook(url: string, secret: string) {
    const events = ['status', 'workflow_run', 'workflow_job'];
    return this.repository('/hooks', {
      type: 'gitea',
      active: true,
      events,
      config: { url, secret, content_type: 'json' },
    });
  }

  /** Commits new files to main, waits for the runs that this starts, and returns the SHA. */
  async push(files: Record<string, string>, runs: number): Promise<string> {
    const changes = Object.entries(files).map(([path, text]) => ({ operation: 'create', path, content: btoa(text) }));
    const { sha } = (await this.repository('/contents', { files: changes })).commit;
    await vi.waitUntil(async () => (await this.repository(`/actions/runs?head_sha=${sha}`)).total_count === runs, {
      timeout: 60_000,
      interval: 250,
    });
    return sha;
  }

  /** Takes the next job for the label `linux`, prints `lines`, and ends it. */
  async runJob(result: 'SUCCESS' | 'FAILURE', lines: string[]) {
    if (!this.runner['x-runner-uuid']) {
      const { token } = await this.repository('/actions/runners/registration-token', {});
      const { runner } = await this.asRunner('Register', { name: 'stand-in', version: '1', labels: ['linux'], token });
      this.runner = { 'x-runner-uuid': runner.uuid, 'x-runner-token': runner.token };
    }
    const { id } = await vi.waitUntil(async () => (await this.asRunner('FetchTask', { tasksVersion: '0' })).task, {
      timeout: 60_000,
      interval: 250,
    });
    const time = new Date().toISOString();
    await this.asRunner('UpdateLog', {
      taskId: id,
      index: 0,
      rows: lines.map((content) => ({ time, content })),
      noMore: true,
    });
    await this.asRunner('UpdateTask', { state: { id, result: `RESULT_${result}`, startedAt: time, stoppedAt: time } });
  }

  async [Symbol.asyncDispose]() {
    if (this.server?.kill('SIGKILL')) await once(this.server, 'exit');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private async command(words: string) {
    const args = [...words.split(' '), '-c', join(this.folder, 'app.ini')];
    return (await promisify(execFile)(this.program, args, this.options)).stdout;
  }

  private asRunner(method: string, body: object) {
    return this.send(`/api/actions/runner.v1.RunnerService/${method}`, this.runner, body);
  }

  private async send(path: string, headers: object, body?: object): Promise<any> {
    const post = body && { method: 'POST', body: JSON.stringify(body) };
    const reply = await fetch(this.url + path, {
      ...post,
      headers: { 'content-type': 'application/json', ...headers },
    });
    if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}`);
    return reply.json();
  }
}
