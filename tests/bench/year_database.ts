// A database of 10 million jobs over a year that ends now. One day goes through the real import, and its rows are then
// copied 364 times with other ids and dates, which takes minutes where an import would take a quarter of an hour.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

import type { Rundown } from '../support/rundown.ts';
import { jobsPerRun, runsOf, runsPerCommit } from './activity.ts';

const days = 365;
const day = 86_400;
const commitsPerDay = Math.ceil(10_000_000 / days / runsPerCommit / jobsPerRun);

async function importLastDay(rundown: Rundown) {
  const folder = join(rundown.folder, 'day');
  mkdirSync(join(folder, 'logs'), { recursive: true });
  const start = Math.floor(Date.now() / 1000) - day - 3600;
  const pages = Array.from({ length: commitsPerDay }, (_, commit) => {
    const runs = runsOf(commit, start + Math.floor((commit * day) / commitsPerDay));
    const jobs = runs.flatMap((it) => it.jobs);
    for (const { id } of jobs.filter((job) => job.conclusion === 'failure')) {
      const log = `${'compiling\n'.repeat(500)}src/part_${id % 37}.c:12:3: error: unknown type name 'kind_${'abcdefg'[id % 7]}'\n`;
      writeFileSync(join(folder, 'logs', `${id}.log`), `${log}##[error]Process completed with exit code 1.\n`);
    }
    return JSON.stringify({ workflow_runs: runs.map((it) => it.run) }) + JSON.stringify({ jobs });
  });
  writeFileSync(join(folder, 'pages.json'), pages.join(''));
  await rundown.json('ingest', folder);
}

/** What a column holds in the copy that lies `n` days back. Ids stay clear of those that later deliveries bring. */
function shifted(column: string) {
  if (/_at$|^cancelled_(from|until)$/.test(column)) return `${column} - n * ${day}`;
  if (/^(id|commit_id|run_id|superseded_by)$/.test(column))
    return `iif(${column} = 0, 0, ${column} + (${days} - n) * 30000)`;
  if (column.endsWith('forge_id')) return `printf('%d', ${column} - n * 30000)`;
  return column === 'key' ? `substr(key, 1, 2) || printf('%03x', n) || substr(key, 3, 35)` : column;
}

export async function fillYear(rundown: Rundown) {
  await importLastDay(rundown);
  const db = new DatabaseSync(rundown.db, { defensive: false });
  db.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000');
  const indexes = db.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL").all();
  for (const { name } of indexes) db.exec(`DROP INDEX ${name}`);
  for (const table of ['commits', 'runs', 'jobs', 'results']) {
    const columns = db.prepare(`SELECT name FROM pragma_table_info('${table}')`).all();
    db.exec(`CREATE TEMP TABLE one_day AS SELECT * FROM ${table};
             INSERT INTO ${table} WITH RECURSIVE back(n) AS (VALUES (${days - 1}) UNION ALL SELECT n - 1 FROM back WHERE n > 1)
               SELECT ${columns.map(({ name }) => shifted(String(name))).join(', ')} FROM back CROSS JOIN one_day;
             DROP TABLE one_day`);
  }
  for (const { sql } of indexes) db.exec(String(sql));
  db.close();
}
