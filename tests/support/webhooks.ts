// Made-up webhook payloads, in GitHub's shape.
import { createHash, createHmac } from 'node:crypto';

export const sign = (secret: string, bytes: string | Buffer) =>
  createHmac('sha256', secret).update(bytes).digest('hex');
export const shaOf = (label: string | number) => createHash('sha1').update(String(label)).digest('hex');
const loadedAt = Date.now();
const secondsAgo = (seconds: number) => new Date(loadedAt - seconds * 1000).toISOString();

export const repository = {
  id: 4242,
  full_name: 'harbor/lantern',
  html_url: 'https://github.com/harbor/lantern',
  default_branch: 'main',
};

/** A run that passed, on a commit of its own: it took a minute and ended `age` seconds ago. */
export function runEvent(id: number, fields: object = {}, age = 600) {
  return {
    action: 'completed',
    repository,
    workflow_run: {
      id,
      run_attempt: 1,
      workflow_id: 7,
      name: 'Build',
      path: '.github/workflows/build.yml',
      event: 'push',
      head_branch: 'main',
      head_sha: shaOf(id),
      status: 'completed',
      conclusion: 'success',
      created_at: secondsAgo(age + 60),
      run_started_at: secondsAgo(age + 60),
      updated_at: secondsAgo(age),
      html_url: `${repository.html_url}/actions/runs/${id}`,
      repository,
      head_repository: repository,
      ...fields,
    },
  };
}

/** A job of the run with the same id. It waited 20 seconds, ran for 40, passed, and ended `age` seconds ago. */
export function jobEvent(id: number, fields: object = {}, age = 600) {
  return {
    action: 'completed',
    repository,
    workflow_job: {
      id,
      run_id: id,
      run_attempt: 1,
      name: 'compile',
      workflow_name: 'Build',
      head_branch: 'main',
      head_sha: shaOf(id),
      status: 'completed',
      conclusion: 'success',
      labels: ['ubuntu-latest'],
      runner_id: 3,
      runner_name: 'runner-3',
      created_at: secondsAgo(age + 60),
      started_at: secondsAgo(age + 40),
      completed_at: secondsAgo(age),
      steps: [],
      html_url: `${repository.html_url}/actions/runs/${id}/job/${id}`,
      ...fields,
    },
  };
}

export const range = (count: number, first = 1) => Array.from({ length: count }, (_, index) => first + index);
