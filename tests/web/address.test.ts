import { expect, test } from 'vitest';
import { formatAddress, parseAddress, webUrl } from '../../web/src/state/address.ts';
import { defaultPeriod } from '../../web/src/state/period.ts';

test.each(['a&b=c', '100% + more', '#1?x', 'fix/ünï,cödé:1', '%2C', 'two\nlines'])('%j survives an address', (name) => {
  expect(parseAddress(formatAddress('jobs', { name }))).toEqual({ path: 'jobs', parameters: { name } });
});

test('an address is readable, and holds only what is set', () => {
  const parameters = { by: 'workflow,commit', repo: 'a/b', cause: '', since: undefined, flaky: false };
  expect(formatAddress('cancellations', parameters)).toBe('#/cancellations?by=workflow,commit&repo=a/b&flaky=false');
});

test.each([
  ['', ''],
  ['#', ''],
  ['#/commits/', 'commits'],
  ['#commits/abc?x=%', 'commits/abc'],
])('%j is the view %j', (hash, path) => expect(parseAddress(hash).path).toBe(path));

test.each(['javascript:alert(1)', ' javascript:alert(1)//https://', 'data:text/html,x', '//forge.example', '/x', null])(
  '%j is not followed',
  (url) => expect(webUrl(url)).toBeUndefined(),
);

test('a web page is followed', () => expect(webUrl('HTTPS://forge.example/x')).toBe('HTTPS://forge.example/x'));

test.each([
  ['a database that is being fed', '2026-03-09T00:00:00Z', '30d'],
  ['an old history', '2026-02-20T00:00:00Z', 'all'],
  ['runs without dates', null, 'all'],
  ['an empty database', undefined, 'all'],
])('the period for %s', (_, newest, period) => {
  expect(defaultPeriod(newest, Date.parse('2026-03-10T00:00:00Z'))).toBe(period);
});
