import { describe, expect, test } from 'vitest';
import { everyReport, withoutMoments } from '../support/every_report.ts';
import { findSamples } from '../support/needs.ts';
import { hasPostgres, sharedPostgres } from '../support/postgres.ts';
import { Rundown } from '../support/rundown.ts';

const samples = findSamples();

describe.skipIf(!samples || !hasPostgres)('SQLite and PostgreSQL give the same reports', () => {
  const postgres = sharedPostgres();

  test.for([
    { name: 'pasted pages', paths: ['seeds'], runs: 0 },
    { name: 'the Gitea sample', paths: ['gitea/deliveries.jsonl', 'gitea/rest'] },
    { name: 'runs with annotations and logs', paths: ['github/cases'] },
    { name: 'a long history', paths: ['github/history/html-to-markdown-runs.json.gz'], runs: 12_421 },
  ])('on $name', { timeout: 600_000 }, async ({ paths, runs }) => {
    await using onSqlite = new Rundown();
    await using onPostgres = new Rundown(await postgres.newDatabase());
    const began = new Date();
    const [expected, actual] = await Promise.all(
      [onSqlite, onPostgres].map(async (rundown) => {
        expect((await rundown.json('ingest', ...paths.map((path) => `${samples}/${path}`))).added).toBeGreaterThan(20);
        return withoutMoments(await everyReport(rundown), began);
      }),
    );
    expect(expected.summary.runs.total).toEqual(runs ?? expect.toSatisfy((total) => total > 0));
    for (const report of Object.keys(expected)) expect.soft(actual[report], report).toEqual(expected[report]);
  });
});
