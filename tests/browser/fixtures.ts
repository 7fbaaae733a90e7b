// Small inputs for the browser tests.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rundown } from '../support/rundown.ts';

export const pastedPage = `demo-otter
0a1b2c3d4e
Build / compile (push) Canceled after 0s
Build / compile (push) Canceled after 0s
Lint / style (push) Canceled after 0s
Docs / publish (push) Successful in 12s
`;

export const failingLog = `Compiling
src/tide.c:12:5: error: 'height' undeclared (first use in this function)
make: *** [Makefile:8: tide.o] Error 1
`;

const sha = 'c0ffee'.padEnd(40, '0');
const site = 'https://forge.example/example/small';

/** Ingests a failed run and a cancelled one in which every name is `name`. Returns the failed job, which has `log`. */
export async function loadNamed(rundown: Rundown, { name = 'CI', log = failingLog, url = '' }) {
  const repository = { id: 1, full_name: 'example/small', html_url: site, default_branch: name };
  const [start, end] = [600_000, 300_000].map((ago) => new Date(Date.now() - ago).toISOString());
  const common = { status: 'completed', head_sha: sha, head_branch: name, created_at: start, run_attempt: 1, name };
  const conclusions = ['failure', 'cancelled'];
  const runs = conclusions.map((conclusion, index) => ({
    ...common,
    id: index + 1,
    conclusion,
    workflow_id: index + 1,
    path: `.github/workflows/${index}.yml`,
    event: 'push',
    html_url: url || `${site}/actions/runs/${index + 1}`,
    run_started_at: start,
    updated_at: end,
    actor: { login: name },
    head_commit: { id: sha, message: name, author: { name } },
    repository,
    head_repository: repository,
  }));
  const jobs = conclusions.map((conclusion, index) => {
    const ending = { status: 'completed', conclusion, started_at: start, completed_at: end };
    return {
      ...common,
      ...ending,
      id: index + 11,
      run_id: index + 1,
      run_url: `https://forge.example/api/v3/repos/example/small/actions/runs/${index + 1}`,
      html_url: url || `${site}/actions/runs/${index + 1}/job/${index + 11}`,
      labels: [name],
      runner_id: 1,
      steps: [{ ...ending, number: 1, name }],
    };
  });

  const folder = join(rundown.folder, 'input');
  mkdirSync(join(folder, 'logs'), { recursive: true });
  writeFileSync(join(folder, 'runs.json'), JSON.stringify({ total_count: 2, workflow_runs: runs }));
  writeFileSync(join(folder, 'jobs.json'), JSON.stringify({ total_count: 2, jobs }));
  writeFileSync(join(folder, 'logs/11.log'), log);
  await rundown.json('ingest', folder);
  return (await rundown.json('jobs', '--outcome', 'failure')).items[0];
}

/** The address of every view, with the pages that lead to `job`. */
export const viewsAround = (job) => [
  '',
  'cancellations',
  'commits',
  `commits/${job.commit}`,
  'workflows',
  `workflows/${job.workflow_id}`,
  'failures',
  'failures?q=error',
  'sources',
  'jobs?outcome=cancelled',
  'runs?outcome=failure',
  `runs/${job.run_id}`,
  `jobs/${job.id}`,
  `jobs/${job.id}?line=1`,
];
