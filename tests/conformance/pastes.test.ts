import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { counts, ingest, list } from '../support/files.ts';
import { findSamples } from '../support/needs.ts';
import { Rundown } from '../support/rundown.ts';

const samples = findSamples();

describe.skipIf(!samples)('five file pages of one commit', () => {
  const folder = `${samples}/seeds`;

  test('give its 27 cancelled jobs once', async () => {
    await using rundown = new Rundown();
    await rundown.json('ingest', folder);
    expect(await rundown.json('summary')).toMatchObject({
      runs: counts({}),
      jobs: counts({ cancelled: 27 }),
      commits: 1,
      workflows: 12,
    });
    const author = readFileSync(`${folder}/${readdirSync(folder)[0]}`, 'utf8').split('\n')[0];
    expect(await list(rundown, 'commits')).toMatchObject([{ commit: '7502bf64a4', author, verdict: 'unverified' }]);

    const { total, items } = await rundown.json('cancellations', '--by', 'workflow');
    expect(total).toMatchObject({ jobs: 27, never_started: 27, wasted_seconds: 0 });
    expect(Object.fromEntries(items.map((group: any) => [group.workflow, group.jobs]))).toMatchObject({
      'Publish TheRock Docker image': 5,
      'Multi-Arch CI': 5,
      CodeQL: 2,
    });
  });

  test('also when joined into one paste', async () => {
    await using rundown = new Rundown();
    const pages = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, 'utf8'));
    expect((await ingest(rundown, pages.join('\n'))).added).toBe(27);
  });
});

describe.skipIf(!samples)("Gitea's pages", () => {
  test.each([
    ['popup-c1.txt', null, null, { cancelled: 6 }],
    ['popup-c3.txt', null, null, { success: 5, failure: 1, cancelled: 1 }],
    ['file-page-unstyled-c3.txt', '5c19d719c4', 'mira', { success: 5, failure: 1, cancelled: 1 }],
    ['pr-checks-c4.txt', null, null, { success: 2, failure: 1, cancelled: 2 }],
    ['pr-whole-page-c4.txt', '9dad4525ea', null, { success: 2, failure: 1, cancelled: 2 }],
  ])('%s', async (name, commit, author, jobs) => {
    await using rundown = new Rundown();
    await rundown.json('ingest', `${samples}/gitea/pages/${name}`);
    expect((await rundown.json('summary')).jobs).toEqual(counts(jobs));
    expect(await list(rundown, 'commits')).toMatchObject([{ commit, author }]);
  });

  test('the list of runs shows no outcomes, and is refused', async () => {
    await using rundown = new Rundown();
    await expect(rundown.json('ingest', `${samples}/gitea/pages/runs-list.txt`)).rejects.toThrow(/found nothing/);
  });
});
