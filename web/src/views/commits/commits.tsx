import { useReport } from '../../api/report.ts';
import type { Commit, List } from '../../api/types.ts';
import { Chips, Field, Menu, Switch } from '../../parts/filters.tsx';
import { Heading, Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { pick } from '../../state/address.ts';
import { useParameters, useSetting } from '../../state/navigation.ts';
import { Grid, Legend } from './grid.tsx';

const chipped = ['missing', 'commit', 'workflow', 'workflow_id', 'event', 'pull_request'];

export function Commits() {
  const parameters = useParameters();
  const { scope, sources } = useSetting();
  const filters = pick(parameters, ['branch', 'verdict', 'cursor', ...chipped]);
  const report = useReport<List<Commit>>('commits', { ...scope, ...filters, limit: 50 });
  const defaults = [...new Set(sources.flatMap((source) => source.default_branch ?? []))].slice(0, 2);
  return (
    <>
      <Heading title="Commits">
        {defaults.length > 0 && (
          <Switch
            name="Branches"
            parameter="branch"
            options={[['', 'All branches'], ...defaults.map((name): [string, string] => [name, name])]}
          />
        )}
        <Field parameter="branch" />
        <Menu parameter="verdict" words={['failed', 'pending', 'unverified', 'passed']} />
        <Switch
          name="Columns"
          parameter="columns"
          options={[
            ['all', 'All workflows'],
            ['troubled', 'Hide all-green'],
          ]}
        />
      </Heading>
      <Chips parameters={chipped} />
      <Panel title="Results by workflow" aside={<Legend />}>
        <Listed report={report} nothing="No commits match" paged>
          {(commits) => (
            <Grid key={JSON.stringify(parameters)} commits={commits} hideGreen={parameters.columns === 'troubled'} />
          )}
        </Listed>
      </Panel>
    </>
  );
}
