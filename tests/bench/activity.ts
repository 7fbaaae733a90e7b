// A made-up organisation's CI, as GitHub would report it. The same commit number always gives the same objects.
import { createHash } from 'node:crypto';

export const jobsPerRun = 10;
export const runsPerCommit = 5;
const repositories = 10;
const labels = ['ubuntu-latest', 'ubuntu-latest', 'ubuntu-latest', 'windows-latest', 'macos-latest'];

const iso = (seconds: number) => new Date(seconds * 1000).toISOString().replace('.000', '');

/** A whole number below `bound`, fixed by `seed`. */
function draw(seed: number, bound: number) {
  const mixed = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  return (Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 8) % bound;
}

export function repositoryOf(commit: number) {
  const index = commit % repositories;
  const name = `bench/service-${index}`;
  return { id: 100 + index, full_name: name, html_url: `https://github.com/${name}`, default_branch: 'main' };
}

/** The finished runs of a commit that was pushed at `time`. One run in 8 is cancelled, and one in 16 fails. */
export function runsOf(commit: number, time: number) {
  const repository = repositoryOf(commit);
  const sha = createHash('sha1').update(String(commit)).digest('hex');
  const branch = draw(commit, 3) === 0 ? 'main' : `topic-${draw(commit + 1, 3)}`;
  return Array.from({ length: runsPerCommit }, (_, workflow) => {
    const id = 1e9 + commit * runsPerCommit + workflow;
    const fate = draw(id, 16);
    const conclusion = fate < 2 ? 'cancelled' : fate === 2 ? 'failure' : 'success';
    const shared = { head_sha: sha, head_branch: branch, run_attempt: 1, status: 'completed', created_at: iso(time) };
    const url = `${repository.html_url}/actions/runs/${id}`;
    const jobs = Array.from({ length: jobsPerRun }, (_unused, position) => {
      const jobId = id * jobsPerRun + position;
      const started = time + 2 + draw(jobId, 90);
      const times = { started_at: iso(started), completed_at: iso(started + 30 + draw(jobId + 1, 1800)) };
      const unlucky = conclusion === 'cancelled' ? position >= 4 : position === 9;
      const ending = { status: 'completed', conclusion: unlucky ? conclusion : 'success', ...times };
      const steps = Array.from({ length: 8 }, (_step, step) => ({ number: step + 1, name: `Step ${step}`, ...ending }));
      return {
        ...shared,
        ...ending,
        id: jobId,
        run_id: id,
        name: `part-${position}`,
        workflow_name: `Workflow ${workflow}`,
        html_url: `${url}/job/${jobId}`,
        labels: [labels[position % labels.length]],
        runner_id: 7,
        runner_name: 'runner-7',
        steps,
      };
    });
    const run = {
      ...shared,
      id,
      conclusion,
      name: `Workflow ${workflow}`,
      workflow_id: repository.id * 100 + workflow,
      path: `.github/workflows/w${workflow}.yml`,
      event: branch === 'main' ? 'push' : 'pull_request',
      html_url: url,
      run_started_at: iso(time),
      updated_at: jobs
        .map((job) => job.completed_at)
        .toSorted()
        .at(-1),
      actor: { login: 'bench-bot' },
      head_commit: { id: sha, message: `Change ${commit}`, author: { name: 'bench-bot' } },
      repository,
      head_repository: repository,
    };
    return { run, jobs };
  });
}
