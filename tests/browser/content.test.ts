// What users put in: pastes, files, awkward names and very long logs.
import { describe, expect, test } from 'vitest';
import { chromiumPath, faults, follow, open, rows, settled, tiles, visit } from '../support/browser.ts';
import { Rundown } from '../support/rundown.ts';
import { failingLog, loadNamed, pastedPage, viewsAround } from './fixtures.ts';

describe.skipIf(!chromiumPath)('the dashboard', () => {
  test('shows an empty database how to begin, and takes a paste', async () => {
    await using rundown = new Rundown();
    const page = await open((await rundown.serve()).url);
    expect(await page.locator('main').innerText()).toMatch(/Welcome to Rundown.*rundown sync.*\/webhook/s);
    expect(await faults(page)).toEqual([]);

    await page.getByLabel('Text to read').fill(pastedPage);
    await page.getByPlaceholder('owner/name').fill('example/pasted');
    await page.getByRole('button', { name: 'Add statuses' }).click();
    await page.getByRole('link', { name: 'example/pasted' }).waitFor();
    expect(await page.locator('.receipt').innerText()).toContain('4 added');

    await follow(page, 'See the cancellations');
    expect(await rows(page, 'By workflow and commit')).toMatchObject([
      { Workflow: 'Build', Commit: '0a1b2c3d4e', Jobs: '2', 'Never started': '2' },
      { Workflow: 'Lint', Commit: '0a1b2c3d4e', Jobs: '1', 'Never started': '1' },
    ]);
  });

  test('takes dropped files byte for byte, and says which one it could not read', async () => {
    await using rundown = new Rundown();
    const page = await open((await rundown.serve()).url, { expected: /status of 4\d\d/ });
    const files = {
      'notes.txt': [...Buffer.from('Nothing of use.')],
      'powershell.txt': [...Buffer.from(`\ufeff${pastedPage}`, 'utf16le')],
    };
    const dataTransfer = await page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of Object.entries(contents)) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, files);
    await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
    await page.getByRole('button', { name: 'Add statuses' }).click();
    await page.getByText('4 added').waitFor();
    expect(await page.locator('.receipt', { hasText: 'notes.txt' }).getByRole('alert').innerText()).toMatch(
      /expected/i,
    );
  });

  test('summarizes a chosen log without storing it', async () => {
    await using rundown = new Rundown();
    const server = await rundown.serve();
    const page = await open(server.url);
    const file = { name: 'job.log', mimeType: 'text/plain', buffer: Buffer.from(failingLog) };
    await page.getByLabel('Choose files').setInputFiles(file);
    await page.getByRole('button', { name: 'Summarize log' }).click();
    expect(await page.locator('[data-mark=headline]').innerText()).toContain("'height' undeclared");
    expect(await faults(page)).toEqual([]);
    expect((await server.api('/summary')).jobs.total).toBe(0);
  });

  test('keeps hostile names as text, and follows only web links', { timeout: 300_000 }, async () => {
    await using rundown = new Rundown();
    const markup = '<img src=x id=injected>"\'&amp;?a=b#c';
    const name = markup + 'W'.repeat(150);
    const job = await loadNamed(rundown, { name, log: `error: ${name}\n`, url: 'javascript:void(0)' });
    const page = await open((await rundown.serve()).url, { viewport: { width: 900, height: 800 } });
    for (const view of viewsAround(job)) {
      await visit(page, view);
      expect.soft(await page.locator('main').innerText(), view).toContain(markup);
      expect.soft(await page.locator('#injected, a[href^="javascript"]').count(), view).toBe(0);
      expect.soft(await faults(page), view).toEqual([]);
    }
  });

  test('keeps a chosen repository from view to view', async () => {
    await using rundown = new Rundown();
    await loadNamed(rundown, {});
    await rundown.run(['ingest', '-', '--repo', 'example/pasted'], { input: pastedPage });
    const page = await open((await rundown.serve()).url);
    expect(await page.locator('.branch').count()).toBe(2);

    await page.getByLabel('Repository').selectOption('example/pasted');
    await follow(page, 'Cancellations');
    expect(await tiles(page)).toMatchObject({ 'Cancelled jobs': '3' });

    await page.getByLabel('Repository').selectOption('All repositories');
    await settled(page);
    expect(await tiles(page)).toMatchObject({ 'Cancelled jobs': '4' });
  });

  test('offers the whole history when the chosen period holds nothing', async () => {
    await using rundown = new Rundown();
    await loadNamed(rundown, {});
    const page = await open(`${(await rundown.serve()).url}/#/cancellations?until=2020-01-01`);
    await follow(page, 'Look at all time');
    expect(await tiles(page)).toMatchObject({ 'Cancelled jobs': '1' });
  });

  test('opens a million lines at the failure, and fetches only what is on screen', { timeout: 400_000 }, async () => {
    await using rundown = new Rundown();
    const log = `first\n${'ok\n'.repeat(999_996)}${failingLog}`;
    const job = await loadNamed(rundown, { log });
    const page = await open(`${(await rundown.serve()).url}/#/jobs/${job.id}`);
    const fetched: string[] = [];
    page.on('request', (request) => request.url().includes('/log?') && fetched.push(request.url()));
    const onScreen = () =>
      page.locator('.whole-log').evaluate((view) => {
        const { top, bottom } = view.getBoundingClientRect();
        const lines = [...view.querySelectorAll<HTMLElement>('.line')];
        const isInside = ({ y, height }: DOMRect) => y + height / 2 > top && y + height / 2 < bottom;
        return lines.filter((line) => isInside(line.getBoundingClientRect())).map((line) => line.innerText);
      });

    await follow(page, 'Whole log');
    expect((await onScreen()).slice(-2)).toEqual([
      expect.stringMatching(/^999999\n.*undeclared/),
      expect.stringMatching(/^1000000\nmake/),
    ]);

    await page.getByLabel('Go to line').fill('500000');
    await page.keyboard.press('Enter');
    await expect.poll(onScreen, { timeout: 60_000 }).toContain('500000\nok');

    await page.locator('.whole-log').evaluate((view) => view.scrollTo(0, 0));
    await settled(page);
    expect((await onScreen())[0]).toBe('1\nfirst');
    expect(await page.locator('.line').count()).toBeLessThan(120);
    expect(fetched.length).toBeLessThan(8);
  });
});
