// A job's log as GitHub's runner writes it: routine output around the lines that matter.
import { repository } from './project.ts';
import { Random } from './random.ts';
import type { Commit, Job } from './run.ts';

const modules = ['cache', 'convert', 'datum', 'export', 'fit', 'import', 'moon', 'station', 'surge', 'units'];
const behaviours = ['round_trips', 'rejects_bad_input', 'handles_leap_days', 'keeps_order', 'is_monotonic'];
const crates = ['almanac', 'brine', 'buoy', 'ebb', 'fathom', 'kelp', 'neap', 'sextant', 'shoal', 'swell'];

function routineOutput(command: string, random: Random): string[] {
  const lines = (count: number, line: (index: number) => string) => Array.from({ length: count }, (_, i) => line(i));
  if (command.includes('playwright')) {
    return lines(86, (i) => `  ✓  ${i + 1} ${random.pick(modules)}.spec.ts › ${random.pick(behaviours)}`);
  }
  const version = () => `${random.whole(0, 3)}.${random.whole(0, 20)}.${random.whole(0, 9)}`;
  const compiling = lines(140, () => `   Compiling ${random.pick(crates)}-${random.pick(modules)} v${version()}`);
  if (command.includes('soak')) {
    return [...compiling, ...lines(600, (i) => `soak: round ${i + 1}, ${random.whole(900, 1100)} forecasts a second`)];
  }
  if (!command.includes('test')) return compiling;
  const passing = lines(411, (i) => `test ${random.pick(modules)}::${random.pick(behaviours)}_${i} ... ok`);
  return [...compiling, '', 'running 415 tests', ...passing];
}

export function makeLog(job: Job, commit: Commit): string {
  const { started = job.created, ended, plan, failure } = job;
  const lines = [
    '##[group]Runner Image',
    `Image: ${plan.label}`,
    '##[endgroup]',
    `Complete job name: ${plan.name}`,
    '##[group]Run actions/checkout@v4',
    'with:',
    `  repository: ${repository}`,
    '##[endgroup]',
    `[command]/usr/bin/git checkout --progress --force ${commit.sha}`,
    `HEAD is now at ${commit.sha.slice(0, 7)} ${commit.title}`,
    `##[group]Run ${plan.command}`,
    plan.command,
    'shell: /usr/bin/bash -e {0}',
    '##[endgroup]',
    ...routineOutput(plan.command, new Random(plan.name)),
    ...(failure?.output.split('\n') ?? []),
  ];
  const cancelled = job.conclusion === 'cancelled';
  const ending = [
    cancelled ? '##[error]The operation was canceled.' : '##[error]Process completed with exit code 1.',
    'Post job cleanup.',
    'Cleaning up orphan processes',
  ];

  // A job that hangs falls silent long before it is stopped.
  const talking = (ended - started) * (cancelled ? (failure?.progress ?? 1) : 1);
  const stamped = (line: string, at: number) => `${new Date(at * 1000).toISOString().slice(0, -1)}0000Z ${line}\n`;
  return [
    ...lines.map((line, index) => stamped(line, started + (talking * index) / lines.length)),
    ...ending.map((line) => stamped(line, ended)),
  ].join('');
}
