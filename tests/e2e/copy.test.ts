import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadDemo } from '../support/demo.ts';
import { everyReport } from '../support/every_report.ts';
import { ingest } from '../support/files.ts';
import { hasPostgres, sharedPostgres } from '../support/postgres.ts';
import { Rundown } from '../support/rundown.ts';
import { runEvent } from '../support/webhooks.ts';

const postgres = sharedPostgres();

describe.skipIf(!hasPostgres)('with PostgreSQL', () => {
  test('every report is the same there, and after a copy back', { timeout: 600_000 }, async () => {
    await using original = new Rundown();
    await using moved = new Rundown(await postgres.newDatabase());
    await using back = new Rundown();
    await loadDemo(original);
    const expected = await everyReport(original);
    expect(expected['log 0'].items.length).toBeGreaterThan(0);

    const { status, stdout } = await original.run(['copy', original.db, moved.db]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Copied and verified [\d,]+ rows/)]);
    expect(await everyReport(moved)).toEqual(expected);
    expect(await back.run(['copy', moved.db, back.db])).toMatchObject({ status: 0, stdout });
    expect(await everyReport(back)).toEqual(expected);
    expect(await ingest(moved, runEvent(1))).toMatchObject({ added: 1 });
  });

  test('a target that has only been opened is empty, and one with data is refused', async () => {
    await using original = new Rundown();
    await using target = new Rundown(await postgres.newDatabase());
    await ingest(original, runEvent(1));
    await target.json('summary');
    expect(await original.run(['copy', original.db, target.db])).toMatchObject({ status: 0 });

    await ingest(original, runEvent(2));
    const { status, stderr } = await original.run(['copy', original.db, target.db]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('the target is not empty')]);
    expect((await target.json('summary')).runs.total).toBe(1);
  });
});

test('a mistyped source makes no file', async () => {
  await using rundown = new Rundown();
  const [from, to] = [join(rundown.folder, 'typo.db'), join(rundown.folder, 'new.db')];
  const { status, stderr } = await rundown.run(['copy', from, to]);
  expect([status, stderr]).toEqual([1, `rundown: there is no database at ${from}\n`]);
  expect([from, to].filter(existsSync)).toEqual([]);
});

test('a database is not copied onto itself', async () => {
  await using rundown = new Rundown();
  await ingest(rundown, runEvent(1));
  expect(await rundown.run(['copy', rundown.db, rundown.db])).toMatchObject({ status: 1 });
  expect((await rundown.json('summary')).runs.total).toBe(1);
});
