import { useReport } from '../../api/report.ts';
import type { Group, Groups } from '../../api/types.ts';
import { Cause, CauseCounts } from '../../parts/causes.tsx';
import { Chips, Field, Menu, Switch } from '../../parts/filters.tsx';
import { Heading, Panel, Tile, Tiles } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { type Column, Table } from '../../parts/table.tsx';
import { Clipped, CommitLink, Count } from '../../parts/text.tsx';
import { linkWith, useManyRepositories, useParameters } from '../../state/navigation.ts';
import { causeMeanings, count, duration, none, plural, workflowName } from '../../wording.ts';
import { membersOf } from './groups.ts';
import { HeatMap } from './heat_map.tsx';
import { useFilters, useMembersLink } from './members.ts';
import { CancelledJobsTile, WasteTile } from './tiles.tsx';

const both = 'workflow,commit';
const groupings: [string, string][] = [
  [both, 'Workflow and commit'],
  ['workflow', 'Workflow'],
  ['commit', 'Commit'],
  ['cause', 'Cause'],
  ['branch', 'Branch'],
];

function keyColumns(keys: string[], groups: Group[], manyRepositories: boolean): (Column<Group> | false)[] {
  const named = keys.some((key) => ['workflow', 'commit'].includes(key));
  const hasTitles = groups.some((group) => group.title);
  return [
    ((manyRepositories && named) || keys.includes('repository')) && {
      heading: 'Repository',
      minor: named,
      cell: (group) => <Clipped text={group.repository ?? none} />,
    },
    keys.includes('day') && { heading: 'Day', cell: (group) => group.day },
    keys.includes('workflow') && {
      heading: 'Workflow',
      kind: hasTitles ? undefined : 'wide',
      cell: (group) => <Clipped text={workflowName(group.workflow)} />,
    },
    keys.includes('commit') && {
      heading: 'Commit',
      kind: keys.includes('workflow') && !hasTitles ? undefined : 'wide',
      cell: (group) => (
        <div class="beside">
          <CommitLink commit={group.commit} repository={group.repository} />
          {group.title && (
            <span class="minor muted">
              <Clipped text={group.title} />
            </span>
          )}
        </div>
      ),
    },
    keys.includes('branch') && {
      heading: 'Branch',
      kind: 'wide',
      cell: (group) => <Clipped text={group.branch ?? 'No branch'} />,
    },
    keys.includes('cause') && {
      heading: 'Cause',
      kind: 'wide',
      cell: ({ cause = 'unknown' }) => (
        <div class="beside">
          <Cause cause={cause} /> <span class="minor muted">{causeMeanings.get(cause)}</span>
        </div>
      ),
    },
  ];
}

function GroupTable({ by, groups, total }: { by: string; groups: Group[]; total: Group }) {
  const linkOf = useMembersLink();
  const keys = by.split(',');
  const number = (heading: string, cell: Column<Group>['cell'], minor = false): Column<Group> => ({
    heading,
    kind: 'number',
    cell,
    minor,
  });
  return (
    <Table
      rows={groups}
      identify={(group) => JSON.stringify([group.repository, group.day, membersOf(group)])}
      columns={[
        ...keyColumns(keys, groups, useManyRepositories()),
        !keys.includes('cause') && {
          heading: 'Causes',
          minor: true,
          cell: (group) => <CauseCounts causes={group.causes} linkOf={(cause) => linkOf(group, { cause })} />,
        },
        total.runs > 0 && number('Runs', (group) => <Count value={group.runs} href={linkOf(group, {}, 'runs')} />),
        total.jobs > 0 && number('Jobs', (group) => <Count value={group.jobs} href={linkOf(group, {}, 'jobs')} />),
        total.jobs > 0 &&
          number(
            'Never started',
            (group) => <Count value={group.never_started} href={linkOf(group, { never_started: true }, 'jobs')} />,
            true,
          ),
        total.wasted_seconds > 0 && number('Runner time', (group) => duration(group.wasted_seconds), true),
        total.wall_seconds > 0 && number('Wall time', (group) => duration(group.wall_seconds), true),
      ]}
    />
  );
}

function Totals({ commits, workflows }: { commits: Groups; workflows: Groups }) {
  const linkOf = useMembersLink();
  const { total } = commits;
  // Outside services are no workflow, and a paste without a SHA is no commit.
  const named = ({ groups, items }: Groups, key: keyof Group) =>
    count(groups - items.filter((group) => group[key] === null).length);
  return (
    <Tiles>
      <Tile name="Cancelled runs" value={count(total.runs)} href={total.runs ? linkOf(total, {}, 'runs') : undefined}>
        {total.runs === 0 && total.jobs > 0 ? 'Only the jobs are known' : 'Every attempt counts'}
      </Tile>
      <CancelledJobsTile total={total} href={linkOf(total, {}, 'jobs')} />
      <Tile name="Workflows hit" value={named(workflows, 'workflow_id')} href={linkWith({ by: 'workflow' })} />
      <Tile name="Commits hit" value={named(commits, 'commit')} href={linkWith({ by: 'commit' })} />
      <WasteTile total={total} />
    </Tiles>
  );
}

export function Cancellations() {
  const { by = both, cursor } = useParameters();
  const filters = useFilters();
  const report = useReport<Groups>('cancellations', { ...filters, by, cursor, limit: 50 });
  const commits = useReport<Groups>('cancellations', { ...filters, by: 'commit', limit: 10 }).body;
  const workflows = useReport<Groups>('cancellations', { ...filters, by: 'workflow' }).body;
  return (
    <>
      <Heading title="Cancellations">
        <Switch name="Group by" parameter="by" options={groupings} />
        <Menu parameter="cause" words={[...causeMeanings.keys()]} />
        <Field parameter="workflow" />
        <Field parameter="branch" />
      </Heading>
      <Chips besides={['by', 'cause', 'workflow', 'branch']} />
      {commits && workflows ? <Totals commits={commits} workflows={workflows} /> : !report.problem && <Tiles />}
      {by === both && !cursor && commits && <HeatMap commits={commits} />}
      <Panel title={`By ${by.replaceAll(',', ' and ')}`} aside={report.body && plural(report.body.groups, 'group')}>
        <Listed report={report} nothing="Nothing was cancelled" paged>
          {(groups) => <GroupTable by={by} groups={groups} total={report.body!.total} />}
        </Listed>
      </Panel>
    </>
  );
}
