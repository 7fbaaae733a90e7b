import { useReport } from '../../api/report.ts';
import type { Group, Groups, Summary } from '../../api/types.ts';
import { Heading, Panel, Tile, Tiles } from '../../parts/layout.tsx';
import { Loaded, Nothing } from '../../parts/loading.tsx';
import { linkTo, useBranches, useSetting } from '../../state/navigation.ts';
import { count, percent, plural } from '../../wording.ts';
import { CancelledJobsTile, CostTile, WasteTile } from '../cancellations/tiles.tsx';
import { Findings, Incidents, Unverified } from './attention.tsx';
import { Branches } from './branches.tsx';
import { CauseChart } from './cause_chart.tsx';

function Totals({ summary, waste }: { summary: Summary; waste: Group }) {
  // Pasted pages hold jobs but no runs.
  const list = summary.runs.total > 0 || summary.jobs.total === 0 ? 'runs' : 'jobs';
  const { total, success, failure } = summary[list];
  const decided = success + failure;
  return (
    <Tiles>
      <Tile name={list === 'runs' ? 'Runs' : 'Jobs'} value={count(total)} href={linkTo(list)}>
        {plural(summary.workflows, 'workflow')}, {plural(summary.commits, 'commit')}
      </Tile>
      <Tile name="Success rate" value={percent(decided ? success / decided : null)} href={linkTo('workflows')}>
        {decided ? `${count(failure)} failed; cancelled is not failed` : 'Nothing passed or failed'}
      </Tile>
      {waste.runs > 0 ? (
        <Tile name="Cancelled runs" value={count(waste.runs)} href={linkTo('cancellations')}>
          {waste.jobs > 0 ? plural(waste.jobs, 'cancelled job') : 'Every attempt counts'}
        </Tile>
      ) : (
        <CancelledJobsTile total={waste} href={linkTo('cancellations')} />
      )}
      <WasteTile total={waste} href={linkTo('cancellations', { by: 'cause' })} />
      <CostTile total={waste} />
    </Tiles>
  );
}

export function Overview() {
  const { scope } = useSetting();
  const branches = useBranches();
  const summary = useReport<Summary>('summary', scope);
  const days = useReport<Groups>('waste', { ...scope, by: 'day', limit: 1000 });
  const [onlyBranch, ...otherBranches] = new Set(branches.map(({ branch }) => branch));
  return (
    <>
      <div class="unseen">
        <Heading title="Overview" />
      </div>
      <Branches statuses={branches} />
      <Loaded report={summary}>
        {(body) => (days.body ? <Totals summary={body} waste={days.body.total} /> : !days.problem && <Tiles />)}
      </Loaded>
      <div class="columns">
        <div>
          <Panel title="Cancellations by cause" aside={<a href={linkTo('cancellations')}>See all</a>}>
            <Loaded report={days}>
              {(body) => (body.groups > 0 ? <CauseChart days={body} /> : <Nothing>Nothing was cancelled</Nothing>)}
            </Loaded>
          </Panel>
          <Findings />
        </div>
        <div>
          <Incidents />
          <Unverified branch={(otherBranches.length === 0 && onlyBranch) || undefined} />
        </div>
      </div>
    </>
  );
}
