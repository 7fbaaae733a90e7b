import { useReport } from '../../api/report.ts';
import type { Commit, List } from '../../api/types.ts';
import { Chips, Field, Menu, Switch } from '../../parts/filters.tsx';
import { Heading, Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { omit } from '../../state/address.ts';
import { useBranches, useParameters, useSetting } from '../../state/navigation.ts';
import { Grid, Legend } from './grid.tsx';

export function Commits() {
  const parameters = useParameters();
  const { scope } = useSetting();
  const report = useReport<List<Commit>>('commits', { ...omit(parameters, ['columns']), ...scope, limit: 50 });
  const defaults = [...new Set(useBranches().flatMap(({ branch }) => branch ?? []))].slice(0, 2);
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
      <Chips besides={['branch', 'verdict', 'columns']} />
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
