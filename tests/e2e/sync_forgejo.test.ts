import { expect, test } from 'vitest';
import { GitHubStandIn, later } from '../support/github_stand_in.ts';
import { Rundown } from '../support/rundown.ts';

const march = '2026-03-01T10:00:00Z';
const repository = {
  id: 3,
  full_name: 'acme/widget',
  default_branch: 'main',
  html_url: 'https://forge.example/acme/widget',
};
const shaOf = (id: number) => `${id}`.padStart(40, 'a');

/** One run every two days, each with one job, in pages of 10. */
function playForgejo(forge: GitHubStandIn, runs: number, lastPage = Infinity) {
  const dateOf = (id: number) => later(march, id * 2 * 86_400);
  const run = (id: number) => ({
    id,
    index_in_repo: id,
    title: 'Tidy up',
    workflow_id: 'ci.yml',
    repository,
    prettyref: 'main',
    commit_sha: shaOf(id),
    event: 'push',
    status: 'cancelled',
    created: dateOf(id),
    started: dateOf(id),
    stopped: later(dateOf(id), 30),
    html_url: `${repository.html_url}/actions/runs/${id}`,
  });
  const status = (id: number) => ({
    id: 1,
    status: 'failure',
    context: 'CI / build (push)',
    description: 'Has been cancelled',
    target_url: `/acme/widget/actions/runs/${id}/jobs/0`,
    created_at: later(dateOf(id), 30),
    updated_at: later(dateOf(id), 30),
  });
  const newestFirst = Array.from({ length: runs }, (_, index) => run(runs - index));

  forge.asked = [];
  forge.intercept = ({ pathname, searchParams }) => {
    const path = pathname.replace('/api/v1/repos/acme/widget', '');
    const page = Number(searchParams.get('page'));
    if (path === '') return { status: 200, body: repository };
    if (path.endsWith('/statuses')) return { status: 200, body: [status(Number(/\d+/.exec(path)![0]))] };
    if (path !== '/actions/runs' || page > lastPage) return { status: 401 };
    return { status: 200, body: { total_count: runs, workflow_runs: newestFirst.slice(page * 10 - 10, page * 10) } };
  };
}

test('takes jobs from commit statuses, goes on where it broke off, and then reads only recent pages', async () => {
  await using forge = await GitHubStandIn.start();
  await using rundown = new Rundown();
  const sync = () => rundown.run(['sync', 'acme/widget', '--forge', 'forgejo'], { env: forge.env });
  const pages = () => forge.asked.flatMap(({ path }) => /runs\?.*page=(\d+)/.exec(path)?.[1] ?? []).map(Number);

  playForgejo(forge, 80, 6);
  expect(await sync()).toMatchObject({ status: 1 });
  playForgejo(forge, 93);
  expect(await sync()).toMatchObject({ status: 0 });
  expect(pages()).toEqual([1, 2, 3, 7, 8, 9, 10]);
  expect(await rundown.json('summary')).toMatchObject({ runs: { total: 93 }, jobs: { total: 93, cancelled: 93 } });

  playForgejo(forge, 93);
  expect(await sync()).toMatchObject({ status: 0 });
  expect(forge.asked).toHaveLength(3);
  expect(pages()).toEqual([1, 2]);
});
