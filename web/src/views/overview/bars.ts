import type { Causes, Group } from '../../api/types.ts';
import { day } from '../../wording.ts';

const mostBars = 62;

export interface Bar {
  /** The first and last day that it covers, as "2026-03-01". */
  since: string;
  until: string;
  jobs: number;
  causes: Causes;
}

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

/** The days that a period such as "7d" touches. Other periods are drawn as wide as their data. */
export function spanOf(since: string | undefined, now: number): string[] {
  const [, amount, unit] = /^(\d{1,3})([hd])$/.exec(since ?? '') ?? [];
  return amount ? [dayOf(now - Number(amount) * (unit === 'h' ? day / 24 : day)), dayOf(now)] : [];
}

/** A bar for each day from the first to the last, quiet ones too; for each week or more if those are too many. */
export function barsOf(groups: Pick<Group, 'day' | 'jobs' | 'causes'>[], span: string[]): Bar[] {
  const dated = groups.filter((group) => group.day);
  if (dated.length === 0) return [];
  const times = [...dated.map((group) => group.day!), ...span].map(Date.parse);
  const last = Math.max(...times);
  const first = Math.min(...times, last - 6 * day);
  const days = (last - first) / day + 1;
  const width = day * (days <= mostBars ? 1 : 7 * Math.ceil(days / 7 / mostBars));

  const bars = Array.from({ length: Math.ceil((days * day) / width) }, (_, index): Bar => {
    const start = first + index * width;
    return { since: dayOf(start), until: dayOf(Math.min(start + width - day, last)), jobs: 0, causes: {} };
  });
  for (const group of dated) {
    const bar = bars[Math.floor((Date.parse(group.day!) - first) / width)]!;
    bar.jobs += group.jobs;
    for (const [cause, value] of Object.entries(group.causes)) bar.causes[cause] = (bar.causes[cause] ?? 0) + value;
  }
  return bars;
}

/** A round number at or above `value` whose half is whole too. */
export function roundCeiling(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  const candidates = [1, 2, 3, 4, 6, 8, 10].map((step) => step * magnitude);
  return candidates.find((candidate) => candidate >= value && candidate % 2 === 0)!;
}
