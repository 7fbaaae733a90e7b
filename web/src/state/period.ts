import { day } from '../wording.ts';

/** The values of `since` that the period menu offers. "all" is the dashboard's word for sending none. */
export const periods = new Map([
  ['24h', 'Last 24 hours'],
  ['7d', 'Last 7 days'],
  ['30d', 'Last 30 days'],
  ['90d', 'Last 90 days'],
  ['all', 'All time'],
]);

/**
 * A database that is being fed opens on a month, which stays cheap however large it grows.
 * One that has gone quiet, such as an imported history, opens on everything, or it would look empty.
 * `newest` is when the latest run was created, or the latest job if there are no runs.
 */
export function defaultPeriod(newest: string | null | undefined, now: number): string {
  return newest && now - Date.parse(newest) < 7 * day ? '30d' : 'all';
}
