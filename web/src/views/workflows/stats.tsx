// Columns and panels that the list of workflows and a workflow's page share.
import { useReport } from '../../api/report.ts';
import type { FlakyJob, List, Spread, Stats } from '../../api/types.ts';
import { Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { type Column, Table } from '../../parts/table.tsx';
import { Ago, Clipped, Count } from '../../parts/text.tsx';
import { linkTo, useSetting } from '../../state/navigation.ts';
import { duration, jobName, percent } from '../../wording.ts';

function MedianAndTail({ spread: { median, p95 } }: { spread: Spread }) {
  return (
    <>
      {duration(median)}
      <span class="tail" title="95th percentile">
        {duration(p95)}
      </span>
    </>
  );
}

export const successColumn: Column<Stats> = {
  heading: 'Success',
  kind: 'number',
  cell: (stats) => percent(stats.success_rate),
};

export const runTimeColumn: Column<Stats> = {
  heading: 'Run time, median and p95',
  kind: 'number',
  minor: true,
  cell: (stats) => <MedianAndTail spread={stats.run_seconds} />,
};

export const queueColumn: Column<Pick<Stats, 'queue_seconds'>> = {
  heading: 'Queue, median and p95',
  kind: 'number',
  minor: true,
  cell: (stats) => <MedianAndTail spread={stats.queue_seconds} />,
};

export function FlakyJobs({ workflow }: { workflow?: string }) {
  const report = useReport<List<FlakyJob>>('flaky', { ...useSetting().scope, workflow_id: workflow, limit: 20 });
  const nameOf = (job: FlakyJob) => (workflow ? job.name : jobName(job));
  const flakesOf = ({ workflow_id, name }: FlakyJob) =>
    linkTo('jobs', { workflow_id: workflow_id ?? 'none', name, flaky: true, attempts: 'all' });
  return (
    <Panel title="Flaky jobs" aside="Failed, then passed on the same commit">
      <Listed report={report} nothing="No job was flaky">
        {(jobs) => (
          <Table
            rows={jobs}
            identify={(job) => `${job.repository} ${job.workflow_id} ${job.name}`}
            columns={[
              {
                heading: 'Job',
                kind: 'wide',
                cell: (job) => <Clipped text={nameOf(job)} href={linkTo(`jobs/${job.job_id}`)} />,
              },
              { heading: 'Flakes', kind: 'number', cell: (job) => <Count value={job.flakes} href={flakesOf(job)} /> },
              { heading: 'Last seen', kind: 'number', cell: (job) => <Ago time={job.last_seen} /> },
            ]}
          />
        )}
      </Listed>
    </Panel>
  );
}
