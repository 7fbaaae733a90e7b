// The drill-down: the jobs or runs behind a number.
import type { ComponentChildren } from 'preact';
import { type Report, useReport } from '../../api/report.ts';
import type { Job, List, Run } from '../../api/types.ts';
import { Why } from '../../parts/causes.tsx';
import { Chips, Field, Menu, Segments } from '../../parts/filters.tsx';
import { Glyph } from '../../parts/glyph.tsx';
import { Heading, Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { type Column, Table } from '../../parts/table.tsx';
import { Ago, Clipped, CommitLink, Tag } from '../../parts/text.tsx';
import { omit } from '../../state/address.ts';
import { linkTo, useManyRepositories, useParameters, useSetting } from '../../state/navigation.ts';
import { causeMeanings, duration, jobName, label, none, plural, shortSha, workflowName } from '../../wording.ts';

type Noun = 'job' | 'run';

const outcomes = ['success', 'failure', 'cancelled', 'running', 'queued', 'skipped'];

function useList<Item>(noun: Noun): Report<List<Item>> {
  return useReport(`${noun}s`, { ...useParameters(), ...useSetting().scope });
}

interface PageProps<Item> {
  noun: Noun;
  report: Report<List<Item>>;
  describe: (item: Item) => ComponentChildren;
  times: Column<Item>[];
}

function ListPage<Item extends Run>({ noun, report, describe, times }: PageProps<Item>) {
  const parameters = useParameters();
  const many = useManyRepositories();
  const { items = [], next } = report.body ?? {};
  const choices = (['job', 'run'] as const).map((other) => ({
    text: label(`${other}s`),
    href: linkTo(`${other}s`, omit(parameters, other === noun ? ['cursor'] : ['cursor', 'hides_failure'])),
    current: other === noun,
  }));
  const names = {
    ...(items[0] && { workflow_id: workflowName(items[0].workflow) }),
    commit: shortSha(parameters.commit ?? ''),
  };
  const columns: (Column<Item> | false)[] = [
    { heading: 'Outcome', kind: 'glyph', cell: (item) => <Glyph state={item.outcome} /> },
    { heading: label(noun), kind: 'wide', cell: describe },
    many && { heading: 'Repository', minor: true, cell: (item) => <Clipped text={item.repository} /> },
    { heading: 'Commit', cell: (item) => <CommitLink commit={item.commit} repository={item.repository} /> },
    items.some((item) => item.branch) && {
      heading: 'Branch',
      minor: true,
      cell: (item) => <Clipped text={item.branch ?? none} />,
    },
    ...times,
    { heading: 'Created', kind: 'number', minor: true, cell: (item) => <Ago time={item.created_at} /> },
  ];
  return (
    <>
      <Heading title={parameters.outcome === 'cancelled' ? `Cancelled ${noun}s` : label(`${noun}s`)}>
        <Segments name="List" choices={choices} />
        <Menu parameter="outcome" words={outcomes} />
        <Menu parameter="cause" words={[...causeMeanings.keys()]} />
        <Field parameter="branch" />
      </Heading>
      <Chips besides={['outcome', 'cause', 'branch']} names={names} />
      <Panel title="Newest first" aside={report.body && `${plural(items.length, noun)}${next ? ' on this page' : ''}`}>
        <Listed report={report} nothing={`No ${noun}s match`} paged>
          {() => <Table rows={items} identify={(item) => item.id} columns={columns} />}
        </Listed>
      </Panel>
    </>
  );
}

function Description({
  item,
  name,
  href,
  children,
}: {
  item: Run;
  name: string;
  href: string;
  children: ComponentChildren;
}) {
  return (
    <>
      <div class="beside strong">
        <Clipped text={name} href={href} />
        {item.attempt > 1 && <Tag>attempt {item.attempt}</Tag>}
        {children}
      </div>
      {item.cancellation && <Why cancellation={item.cancellation} />}
    </>
  );
}

const timeColumn = <Item,>(heading: string, cell: Column<Item>['cell']): Column<Item> => ({
  heading,
  kind: 'number',
  minor: true,
  cell,
});

export function Jobs() {
  const describe = (job: Job) => (
    <>
      <Description item={job} name={jobName(job)} href={linkTo(`jobs/${job.id}`)}>
        {job.flaky && <Tag tone="warn">flaky</Tag>}
      </Description>
      {job.failure && <div class="why muted">{job.failure.evidence}</div>}
      {job.log?.headline && <code class="why clipped">{job.log.headline}</code>}
    </>
  );
  const times = [
    timeColumn<Job>('Waited', (job) => duration(job.queue_seconds)),
    timeColumn<Job>('Ran', (job) => (job.never_started ? 'never started' : duration(job.run_seconds))),
  ];
  return <ListPage noun="job" report={useList<Job>('job')} describe={describe} times={times} />;
}

export function Runs() {
  const describe = (run: Run) => (
    <Description item={run} name={workflowName(run.workflow)} href={linkTo(`runs/${run.id}`)}>
      {run.event && <Tag>{run.event}</Tag>}
    </Description>
  );
  const times = [timeColumn<Run>('Took', (run) => duration(run.run_seconds))];
  return <ListPage noun="run" report={useList<Run>('run')} describe={describe} times={times} />;
}
