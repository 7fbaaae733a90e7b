import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

import { expect, test } from 'vitest';

import { Rundown } from '../support/rundown.ts';

const folder = join(import.meta.dirname, '../released');
const versions = readdirSync(folder)
  .filter((name) => name.endsWith('.db.gz'))
  .map((name) => name.replace('.db.gz', ''));

test('the current version has a kept database', async () => {
  await using rundown = new Rundown();
  expect(versions).toContain((await rundown.run(['--version'])).stdout.trim().split(' ')[1]);
});

test.for(versions)('a database of version %s opens whole, with every field that it had', async (version) => {
  await using rundown = new Rundown();
  writeFileSync(rundown.db, gunzipSync(readFileSync(join(folder, `${version}.db.gz`))));
  const reports = JSON.parse(readFileSync(join(folder, `${version}.json`), 'utf8'));
  for (const [command, body] of Object.entries<object>(reports)) {
    expect(await rundown.json(...command.split(' ')), command).toMatchObject(body);
  }
  expect((await rundown.run(['replay'])).status, 'its unreadable delivery is still kept').toBe(1);
});
