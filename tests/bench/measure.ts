import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values: number[]) => percentile(values, 0.5);

/** The median of `rounds` timings in milliseconds, after one that warms up. */
export async function medianMs(rounds: number, work: () => Promise<unknown>) {
  const times = [];
  for (let round = 0; round <= rounds; round++) {
    const start = performance.now();
    await work();
    if (round > 0) times.push(performance.now() - start);
  }
  return median(times);
}

/** Runs a program to its end under GNU time, and drops its output. */
export function timed(program: string, args: string[]) {
  const start = performance.now();
  const { status, stderr } = spawnSync('time', ['-f', '%M', program, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}: ${stderr ?? 'GNU time is not on PATH'}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

export function peakMegabytes(pid: number | undefined) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024;
}

export const rounded = (value: number, digits = 1) => Number(value.toFixed(digits));
