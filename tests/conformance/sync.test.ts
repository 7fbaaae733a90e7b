import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { GitHubStandIn } from '../support/github_stand_in.ts';
import { findSamples } from '../support/needs.ts';
import { Rundown } from '../support/rundown.ts';

const samples = findSamples();

function realRuns() {
  const text = gunzipSync(readFileSync(join(samples!, 'github/history/html-to-markdown-runs.json.gz'))).toString();
  const runs = text.split(/(?=\{"total_count":\d+,"workflow_runs")/).flatMap((page) => JSON.parse(page).workflow_runs);
  return [...new Map(runs.map((run) => [run.id, run])).values()];
}

describe.skipIf(!samples)('sync', () => {
  test('stores all of a real history though killed halfway, and then costs next to nothing', async () => {
    await using github = await GitHubStandIn.start();
    await using rundown = new Rundown();
    const runs = realRuns();
    const { id, full_name: name } = runs[0].repository;
    github.add(name, id).runs = runs;
    github.quota = 5000;

    const first = rundown.start(['sync', name], { env: github.env });
    await vi.waitUntil(() => github.asked.length >= 90, { timeout: 600_000, interval: 10 });
    await first.stop('SIGKILL');
    expect((await rundown.json('summary')).runs.total).toBeLessThan(12_421);

    const second = await rundown.run(['sync', name], { env: github.env });
    expect(second).toMatchObject({ status: 0, stderr: expect.stringContaining('rate limit is spent') });
    expect((await rundown.json('summary')).runs).toMatchObject({
      total: 12_421,
      success: 6622,
      failure: 3760,
      cancelled: 2037,
      queued: 1,
      running: 1,
    });
    const listed = github.charged.filter((path) => path.includes('/runs?')).length;
    const inAll = github.charged.length;

    github.asked = [];
    expect(await rundown.run(['sync', name], { env: github.env })).toMatchObject({ status: 0 });
    console.info(
      `First sync: ${inAll} requests, ${listed} for the list. Next: ${github.charged.length} of ${github.asked.length}.`,
    );
    expect(github.charged.length, github.charged.join('\n')).toBeLessThanOrEqual(5);
  }, 900_000);
});
