// A PostgreSQL server of the test's own, on loopback.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { findProgram } from './needs.ts';

const run = promisify(execFile);

export const hasPostgres = findProgram('initdb') !== undefined;
export const password = 'made-up-password';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export class Postgres {
  private readonly folder = mkdtempSync(join(tmpdir(), 'rundown-postgres-'));
  private child?: ChildProcess;
  private databases = 0;
  port = 0;

  /** Also after `stop`: the data and the port stay. */
  async start(...options: string[]) {
    this.port ||= await freePort();
    const child = spawn(join(import.meta.dirname, 'postgres.sh'), [this.folder, String(this.port), ...options]);
    this.child = child;
    let log = '';
    await new Promise<void>((ready, fail) => {
      child.on('exit', () => fail(new Error(`PostgreSQL ended: ${log}`)));
      child.stderr.on('data', (text) => /ready to accept/.test((log = log.slice(-2000) + text)) && ready());
    });
    return this;
  }

  /** A crash: no checkpoint, and no goodbye to the clients. */
  async stop() {
    if (this.child?.kill('SIGQUIT')) await once(this.child, 'exit');
  }

  /** Stops the server and all its sessions without closing anything, until the result is disposed of. */
  async freeze() {
    const others = await this.sql('SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()');
    const signal = (name: string) => {
      for (const pid of [this.child!.pid!, ...others.split('\n').map(Number)]) {
        try {
          process.kill(pid, name);
        } catch {
          // That session has ended since.
        }
      }
    };
    signal('SIGSTOP');
    return { [Symbol.dispose]: () => signal('SIGCONT') };
  }

  /** A second server that follows this one, and only reads until it is promoted. */
  async startStandby() {
    const standby = new Postgres();
    const data = join(standby.folder, 'data');
    await run('pg_basebackup', ['-d', this.url('postgres'), '-D', data, '-R', '--checkpoint=fast', '--no-sync']);
    return standby.start();
  }

  url(database: string, ...others: Postgres[]) {
    const hosts = [this, ...others].map(({ port }) => `127.0.0.1:${port}`);
    return `postgresql://tester:${password}@${hosts.join(',')}/${database}`;
  }

  /** The URL of a new, empty database. */
  async newDatabase(options = '') {
    const name = `test${++this.databases}`;
    await this.sql(`CREATE DATABASE ${name} ${options}`);
    return this.url(name);
  }

  /** The rows, a line each. */
  async sql(statement: string, url = this.url('postgres')) {
    return (await run('psql', ['-XAt', '-d', url, '-c', statement])).stdout.trim();
  }

  async [Symbol.asyncDispose]() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** One server for all the tests of a file. */
export function sharedPostgres() {
  const postgres = new Postgres();
  beforeAll(async () => void (hasPostgres && (await postgres.start())));
  afterAll(() => postgres[Symbol.asyncDispose]());
  return postgres;
}

/** For `describe.each`: the engines at hand, each with a way to get the argument of `new Rundown()`. */
export function engines(postgres: Postgres) {
  const sqlite = { engine: 'SQLite', newDatabase: async (): Promise<string | undefined> => undefined };
  return hasPostgres ? [sqlite, { engine: 'PostgreSQL', newDatabase: () => postgres.newDatabase() }] : [sqlite];
}
