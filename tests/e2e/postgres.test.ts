import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { ingest, list } from '../support/files.ts';
import { engines, hasPostgres, password, Postgres, sharedPostgres } from '../support/postgres.ts';
import { receiving, Rundown, type Server } from '../support/rundown.ts';
import { jobEvent, range, repository, runEvent } from '../support/webhooks.ts';

const postgres = sharedPostgres();
const deliver = async (server: Server, id: number) => (await server.deliver('workflow_job', jobEvent(id))).status;
const jobCount = async (server: Server) => (await server.api('/summary')).jobs.total;

/** Text that does not compress, as PostgreSQL tries on an index entry. */
const noise = (seed: string, bytes: number) =>
  createHash('shake256', { outputLength: bytes }).update(seed).digest('base64url').slice(0, bytes);

describe.each(engines(postgres))('on $engine', ({ newDatabase }) => {
  test('several processes may be the first to open a database', async () => {
    await using rundown = new Rundown(await newDatabase());
    const ends = await Promise.all(range(4).map(() => rundown.run(['summary', '--json'])));
    expect(ends.filter(({ status }) => status !== 0)).toEqual([]);
  });

  test('names of any length are stored, once', async () => {
    await using rundown = new Rundown(await newDatabase());
    const long = (seed: string) => noise(seed, 5000);
    const home = { ...repository, full_name: `harbor/${long('home')}` };
    const names = { name: long('name'), head_branch: long('branch'), conclusion: 'cancelled' };
    const fork = { id: 9, full_name: `${long('fork')}/lantern` };
    const labels = range(40).map((label) => noise(`${label}`, 200));
    const inputs = [
      { ...runEvent(1, { ...names, path: long('path'), repository: home, head_repository: fork }), repository: home },
      { ...jobEvent(1, { ...names, labels, workflow_name: long('workflow') }), repository: home },
      `${noise('flow', 300)} / ${noise('line', 1500)} (push) Successful in 3s\n`,
    ];
    for (const added of [1, 0]) {
      for (const input of inputs) expect(await ingest(rundown, input)).toMatchObject({ added, updated: 0 });
    }
    expect(await list(rundown, 'jobs', '--outcome', 'cancelled')).toMatchObject([{ labels: labels.slice(0, 9) }]);
    expect((await rundown.json('summary')).jobs.total).toBe(2);
  });
});

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  test('no error repeats a password', async () => {
    await using rundown = new Rundown();
    const host = `127.0.0.1:${postgres.port}`;
    const cases = [
      [`postgresql://tester:hush@${host}/postgres`, 'password authentication failed'],
      [`postgres://${host}/postgres?user=tester&password=hush`, 'password authentication failed'],
      [postgres.url('absent'), 'database "absent" does not exist'],
      [`postgresql://tester:hush%zz@${host}/postgres`, "cannot read the database's URL"],
      [`postgresql://tester:hush hush@${host}/postgres`, "cannot read the database's URL"],
      [`postgresql://tester:hush@hush@${host}/postgres`, '%40'],
      [`postgresql://tester:hush/hush@${host}/postgres`, '%2F'],
      [`postgresql://${host}/postgres?password=hush&hush`, '%26'],
      [`postgresql://tester:hush@[::1/postgres`, "cannot read the database's URL"],
      [`postgresql:/tester:hush@${host}/postgres`, 'a URL such as postgresql://'],
      [`postgresql+psycopg://tester:hush@${host}/postgres`, 'a URL such as postgresql://'],
      ['host=127.0.0.1 password=hush', 'a URL such as postgresql://'],
    ];
    for (const [url, reason] of cases) {
      for (const command of [
        ['summary', '--db', url],
        ['copy', url, rundown.db],
        ['backup', url],
        ['summary', url],
      ]) {
        // A stray word is recognised as a URL by its "://".
        if (command.join() === `summary,${url}` && !url.includes('://')) continue;
        const { status, stdout, stderr } = await rundown.run(command);
        expect(status).not.toBe(0);
        expect.soft(stdout + stderr, command.join(' ')).not.toMatch(new RegExp(`hush|${password}`));
        if (command.length > 2) expect(stderr).toContain(reason);
      }
    }
  });

  test('a database that cannot hold every character is refused', async () => {
    await using rundown = new Rundown(await postgres.newDatabase("TEMPLATE template0 ENCODING 'LATIN1'"));
    await expect(rundown.json('summary')).rejects.toThrow("its encoding is LATIN1; create it with ENCODING 'UTF8'");
  });

  test('many reports at once share a few connections', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    const server = await rundown.serve([], receiving);
    await deliver(server, 1);
    await jobCount(server);
    // A limit does not hold for a superuser.
    await postgres.sql("CREATE ROLE few LOGIN PASSWORD 'few' CONNECTION LIMIT 13 IN ROLE tester");
    const limited = await rundown.serve([], { RUNDOWN_DB: rundown.db.replace(`tester:${password}`, 'few:few') });
    expect(await Promise.all(range(60).map(() => jobCount(limited)))).toEqual(range(60).map(() => 1));
  });

  test('an outage is a 503, and a restart between requests costs none', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    const server = await rundown.serve([], receiving);
    expect(await deliver(server, 1)).toBe(200);
    await Promise.all(range(8).map(() => jobCount(server)));
    await postgres.stop();
    await postgres.start();
    expect(await deliver(server, 2)).toBe(200);
    expect(await Promise.all(range(8).map(() => jobCount(server)))).toEqual(range(8).map(() => 2));

    await postgres.stop();
    const replies = [await server.deliver('workflow_job', jobEvent(3)), await server.fetch('/api/v1/summary')];
    const readiness = await server.fetch('/readyz');
    await postgres.start();
    for (const reply of replies) expect([reply.status, reply.headers.has('retry-after')]).toEqual([503, true]);
    expect(readiness.status).toBe(503);
    expect(await deliver(server, 3)).toBe(200);
    expect(await jobCount(server)).toBe(3);
    expect((await server.stop()).stderr).not.toContain(password);
  });

  test('a server that hangs is a 503', async () => {
    await using rundown = new Rundown(await postgres.newDatabase());
    const server = await rundown.serve([], receiving);
    expect(await deliver(server, 1)).toBe(200);
    await jobCount(server);
    {
      using _ = await postgres.freeze();
      const report = server.fetch('/api/v1/summary');
      // The first finds its session silent, and the second cannot open one.
      expect([await deliver(server, 2), await deliver(server, 2), (await report).status]).toEqual([503, 503, 503]);
    }
    await expect.poll(() => deliver(server, 2), { timeout: 30_000 }).toBe(200);
    expect(await jobCount(server)).toBe(2);
  });

  test('a URL with two hosts follows a failover', async () => {
    await using primary = await new Postgres().start();
    await using standby = await primary.startStandby();
    await using rundown = new Rundown(standby.url('postgres', primary));
    const server = await rundown.serve([], receiving);
    expect(await deliver(server, 1)).toBe(200);
    await jobCount(server);
    await expect.poll(() => standby.sql('SELECT COUNT(*) FROM results'), { timeout: 30_000 }).toBe('1');

    const onStandby = `${standby.url('postgres')}?target_session_attrs=any`;
    const reader = await rundown.serve([], { ...receiving, RUNDOWN_DB: onStandby });
    expect([await jobCount(reader), await deliver(reader, 2)]).toEqual([1, 503]);

    await primary.stop();
    expect(await deliver(server, 2)).toBe(503);
    await standby.sql('SELECT pg_promote()');
    expect(await deliver(server, 2)).toBe(200);
    expect(await jobCount(server)).toBe(2);
  });
});
