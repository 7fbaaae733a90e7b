// Drives the dashboard in the system's Chromium.
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findProgram } from './needs.ts';

export const chromiumPath = findProgram('chromium');

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Waits until nothing on the page is loading. */
export async function settled(page: Page) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await page.waitForFunction(() => document.querySelector('main') && !document.querySelector('[aria-busy=true]'));
}

/** Opens a page for this test, which fails if the page logs an error that `expected` does not match. */
export async function open(url: string, { expected, ...options }: BrowserContextOptions & { expected?: RegExp } = {}) {
  browser ??= chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext({ viewport: { width: 1360, height: 900 }, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    const unexpected = errors.filter((error) => !expected?.test(error));
    await context.close();
    expect(unexpected).toEqual([]);
  });
  await page.goto(url);
  await settled(page);
  return page;
}

export async function visit(page: Page, view: string) {
  await page.goto(new URL(`#/${view}`, page.url()).href);
  await settled(page);
}

/** Follows the first link of that name. */
export async function follow(page: Page, name: string | RegExp, within = page.locator('body')) {
  await within.getByRole('link', { name, exact: true }).first().click();
  await settled(page);
}

export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** The figures at the top of a view, by name. */
export async function tiles(page: Page) {
  const texts = await page.locator('.tile').allInnerTexts();
  return Object.fromEntries(texts.map((text) => text.split('\n').slice(0, 2)));
}

/** The rows of a panel's table, each by its headings. */
export async function rows(page: Page, name: string): Promise<Record<string, string>[]> {
  const [headings = [], ...cells] = await panel(page, name)
    .locator('tr')
    .evaluateAll((all: HTMLTableRowElement[]) => all.map((row) => [...row.cells].map((cell) => cell.innerText.trim())));
  return cells.map((row) => Object.fromEntries(headings.map((heading, index) => [heading, row[index]!])));
}

/** What is wrong with the page as it stands: refusals, misread fields, overflow, axe-core's serious findings. */
export async function faults(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations }: axe.AxeResults = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  return [
    ...(await page.locator('.refusal').allInnerTexts()),
    ...((await page.locator('main').innerText()).match(/\[object \w+\]|\bundefined\b|\bNaN\b/g) ?? []),
    ...(overflows ? ['wider than the window'] : []),
    ...violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
  ];
}
