// Each input format at one size and at ten times that size.
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { binary, Rundown } from '../support/rundown.ts';
import { repositoryOf, runsOf } from './activity.ts';
import { median, rounded, timed } from './measure.ts';

type Runs = ReturnType<typeof runsOf>;
const jobsOf = (runs: Runs) => runs.flatMap((it) => it.jobs);
const lines = (rows: string[]) => rows.join('\n') + '\n';
const gitea = (text: string) =>
  text.replaceAll('https://github.com', 'https://gitea.example').replace(/\/job\/\d+/g, '/jobs/0');

/** What one commit adds to a file. */
const formats: Record<string, (runs: Runs, commit: number) => string> = {
  'REST runs': (runs) => JSON.stringify({ workflow_runs: runs.map((it) => it.run) }),
  'REST jobs': (runs) => JSON.stringify({ jobs: jobsOf(runs) }),
  'Gitea jobs': (runs) => gitea(JSON.stringify({ jobs: jobsOf(runs) })),
  'webhook bodies': (runs, commit) =>
    lines(
      jobsOf(runs).map((job) =>
        JSON.stringify({ action: 'completed', workflow_job: job, repository: repositoryOf(commit) }),
      ),
    ),
  'gh JSON': (runs) =>
    JSON.stringify(
      runs.map(({ run }) => ({
        databaseId: run.id,
        status: run.status,
        conclusion: run.conclusion,
        headSha: run.head_sha,
        workflowName: run.name,
        createdAt: run.created_at,
        url: run.html_url,
      })),
    ),
  'gh text': (runs) => lines(jobsOf(runs).map((job) => [job.name, 'pass', '14s', job.html_url, ''].join('\t'))),
  'pasted pages': (runs) =>
    lines([
      'bench-bot',
      runs[0].run.head_sha.slice(0, 10),
      ...jobsOf(runs).map((job) => `${job.workflow_name} / ${job.name} (push) Canceled after 0s`),
    ]),
  'a log': (runs) => lines(jobsOf(runs).map((job) => `${job.started_at} built ${job.html_url}\n`.repeat(20))),
};

await using rundown = new Rundown();
const table: Record<string, object> = {};
for (const [name, piece] of Object.entries(formats)) {
  const file = join(rundown.folder, 'input');
  const [small, large] = [200, 2000].map((commits) => {
    rmSync(file, { force: true });
    for (let commit = 0; commit < commits; commit++)
      appendFileSync(file, piece(runsOf(commit, 1.78e9 + commit * 150), commit));
    const rounds = [0, 1, 2].map(() => {
      rmSync(rundown.db, { force: true });
      return timed(binary, ['ingest', '--db', rundown.db, file, ...(name === 'a log' ? ['--job', '1'] : [])]);
    });
    return { seconds: median(rounds.map((it) => it.seconds)), megabytes: rounds[0].megabytes };
  });
  table[name] = {
    '1x, s': rounded(small.seconds, 2),
    '10x, s': rounded(large.seconds, 2),
    ratio: rounded(large.seconds / small.seconds),
    '1x, MB': rounded(small.megabytes, 0),
    '10x, MB': rounded(large.megabytes, 0),
  };
}
console.table(table);
