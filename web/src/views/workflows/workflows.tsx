import { useReport } from '../../api/report.ts';
import type { List, Runner, Workflow } from '../../api/types.ts';
import { Heading, Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { type Column, Table } from '../../parts/table.tsx';
import { Ago, Clipped, Count, Tag } from '../../parts/text.tsx';
import { linkTo, useBranches, useManyRepositories, useParameters, useSetting } from '../../state/navigation.ts';
import { count, label, plural, workflowName } from '../../wording.ts';
import { Sparkline, Strip } from './recent.tsx';
import { FlakyJobs, queueColumn, runTimeColumn, successColumn } from './stats.tsx';

function WorkflowTable({ workflows }: { workflows: Workflow[] }) {
  const many = useManyRepositories();
  // The status report leaves out workflows that were retired while red.
  const reds = new Set(useBranches().flatMap(({ red }) => red.map(({ workflow_id }) => workflow_id)));
  const hasRuns = workflows.some(({ runs }) => runs.total > 0);
  // Pasted pages hold jobs but no runs.
  const listOf = ({ runs }: Workflow) => (runs.total > 0 ? 'runs' : 'jobs');
  const counted = (heading: string, outcome?: 'failure' | 'cancelled'): Column<Workflow> => ({
    heading,
    kind: 'number',
    minor: outcome === 'failure',
    cell: (workflow) => (
      <>
        <Count
          value={workflow[listOf(workflow)][outcome ?? 'total']}
          href={linkTo(listOf(workflow), { workflow_id: workflow.workflow_id, outcome })}
        />
        {!outcome && hasRuns && listOf(workflow) === 'jobs' && <span class="muted"> jobs</span>}
      </>
    ),
  });
  const name = ({ workflow, workflow_id }: Workflow) => (
    <div class="beside strong">
      <Clipped text={workflowName(workflow)} href={linkTo(`workflows/${workflow_id}`)} />
      {reds.has(workflow_id) && <Tag tone="bad">red</Tag>}
    </div>
  );
  return (
    <Table
      rows={workflows}
      identify={(workflow) => workflow.workflow_id}
      columns={[
        { heading: 'Workflow', kind: 'wide', cell: name },
        many && { heading: 'Repository', minor: true, cell: ({ repository }) => <Clipped text={repository} /> },
        hasRuns && { heading: 'Latest runs', minor: true, cell: ({ recent }) => <Strip recent={recent} length={16} /> },
        hasRuns && {
          heading: 'Last run',
          kind: 'number',
          minor: true,
          cell: ({ recent }) => <Ago time={recent[0]?.created_at ?? null} />,
        },
        counted(label(hasRuns ? 'runs' : 'jobs')),
        counted('Failed', 'failure'),
        counted('Cancelled', 'cancelled'),
        successColumn,
        hasRuns && { heading: 'Duration trend', minor: true, cell: ({ recent }) => <Sparkline recent={recent} /> },
        workflows.some(({ run_seconds }) => run_seconds.median !== null) && runTimeColumn,
        workflows.some(({ queue_seconds }) => queue_seconds.median !== null) && queueColumn,
      ]}
    />
  );
}

function Runners() {
  const report = useReport<List<Runner>>('runners', { ...useSetting().scope, limit: 20 });
  return (
    <Panel title="Runners">
      <Listed report={report} nothing="No job named a runner label">
        {(runners) => (
          <Table
            rows={runners}
            identify={({ labels }) => labels.join()}
            columns={[
              {
                heading: 'Labels',
                kind: 'wide',
                cell: ({ labels }) => <Clipped text={labels.join(', ') || 'No label'} />,
              },
              { heading: 'Jobs', kind: 'number', cell: ({ jobs }) => count(jobs.total) },
              { ...queueColumn, minor: false },
            ]}
          />
        )}
      </Listed>
    </Panel>
  );
}

export function Workflows() {
  const { cursor } = useParameters();
  const report = useReport<List<Workflow>>('workflows', { ...useSetting().scope, cursor });
  const { items, next } = report.body ?? {};
  return (
    <>
      <Heading title="Workflows" />
      <Panel title="Results and times" aside={items && !next && !cursor && plural(items.length, 'workflow')}>
        <Listed report={report} nothing="No workflow ran" paged>
          {(workflows) => <WorkflowTable workflows={workflows} />}
        </Listed>
      </Panel>
      <div class="columns even">
        <FlakyJobs />
        <Runners />
      </div>
    </>
  );
}
