import { useReport } from '../../api/report.ts';
import type { FailureGroup, List, SearchHit } from '../../api/types.ts';
import { Field } from '../../parts/filters.tsx';
import { Heading, Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { Table } from '../../parts/table.tsx';
import { Ago, CommitLink, Count, Facts, Tag } from '../../parts/text.tsx';
import { linkTo, useManyRepositories, useParameters, useRepositoryFilter, useSetting } from '../../state/navigation.ts';
import { count, day, jobName, someOf, splitStamp } from '../../wording.ts';

function Groups() {
  const { cursor } = useParameters();
  const report = useReport<List<FailureGroup>>('failures', { ...useSetting().scope, cursor, limit: 50 });
  const many = useManyRepositories();
  const within = useRepositoryFilter();
  const describe = (group: FailureGroup) => (
    <>
      <a class="headline clipped" href={linkTo(`jobs/${group.job_id}`)} title={group.headline ?? undefined}>
        {group.headline ?? `Failure ${group.fingerprint}`}
      </a>
      <div class="tags">
        <Tag>{group.category}</Tag>
        {Date.now() - Date.parse(group.first_seen) < day && <Tag tone="busy">new</Tag>}
        {group.on_default_branch && <Tag tone="bad">on the default branch</Tag>}
        {group.flaky && <Tag tone="warn">flaky</Tag>}
        <Facts>
          {many && group.repository}
          {someOf(group.job_names, 3)}
        </Facts>
      </div>
    </>
  );
  const jobsOf = ({ repository, fingerprint }: FailureGroup) =>
    linkTo('jobs', { ...within(repository), fingerprint, attempts: 'all' });
  return (
    <Panel
      title="Grouped by what the log says"
      aside={
        <div class="links">
          <a href={linkTo('runs', { outcome: 'failure' })}>Failed runs</a>
          <a href={linkTo('jobs', { outcome: 'failure' })}>Failed jobs</a>
        </div>
      }
    >
      <Listed report={report} nothing="No failure has a stored log" paged>
        {(groups) => (
          <Table
            rows={groups}
            identify={(group) => `${group.repository} ${group.fingerprint}`}
            columns={[
              { heading: 'Failure', kind: 'wide', cell: describe },
              { heading: 'Jobs', kind: 'number', cell: (group) => <Count value={group.jobs} href={jobsOf(group)} /> },
              { heading: 'Commits', kind: 'number', minor: true, cell: (group) => count(group.commits) },
              { heading: 'First seen', kind: 'number', minor: true, cell: (group) => <Ago time={group.first_seen} /> },
              { heading: 'Last seen', kind: 'number', cell: (group) => <Ago time={group.last_seen} /> },
            ]}
          />
        )}
      </Listed>
      {report.body?.items.length === 0 && (
        <p class="remarks">
          Logs arrive with <code>rundown sync OWNER/NAME</code>, or one at a time with{' '}
          <code>rundown ingest --job ID FILE</code>. To read one without storing it, drop it under{' '}
          <a href={linkTo('sources')}>Sources</a>.
        </p>
      )}
    </Panel>
  );
}

function Highlighted({ text, sought }: { text: string; sought: string }) {
  const at = text.toLowerCase().indexOf(sought.toLowerCase());
  if (at < 0) return <>{text}</>;
  const from = Math.max(0, at - 60);
  return (
    <>
      {from > 0 && '…'}
      {text.slice(from, at)}
      <mark>{text.slice(at, at + sought.length)}</mark>
      {text.slice(at + sought.length, at + 400)}
    </>
  );
}

function Search({ q }: { q: string }) {
  const { cursor } = useParameters();
  const report = useReport<List<SearchHit>>('search', { ...useSetting().scope, q, cursor, limit: 50 });
  const many = useManyRepositories();
  const describe = (hit: SearchHit) => (
    <>
      <a class="headline clipped" href={linkTo(`jobs/${hit.job_id}`, { line: hit.line })}>
        <Highlighted text={splitStamp(hit.text).text} sought={q} />
      </a>
      <Facts>
        {many && hit.repository}
        {jobName(hit)}
        {`line ${count(hit.line)}`}
      </Facts>
    </>
  );
  return (
    <Panel title="Matching logs">
      <Listed report={report} nothing="No stored log has that text" paged>
        {(hits) => (
          <Table
            rows={hits}
            identify={(hit) => hit.job_id}
            columns={[
              { heading: 'First match', kind: 'wide', cell: describe },
              { heading: 'Matches', kind: 'number', minor: true, cell: (hit) => count(hit.matches) },
              { heading: 'Commit', minor: true, cell: (hit) => <CommitLink {...hit} /> },
              { heading: 'Created', kind: 'number', cell: (hit) => <Ago time={hit.created_at} /> },
            ]}
          />
        )}
      </Listed>
    </Panel>
  );
}

export function Failures() {
  const { q } = useParameters();
  return (
    <>
      <Heading title="Failures">
        <Field parameter="q" name="Search the logs" />
      </Heading>
      {q ? <Search q={q} /> : <Groups />}
    </>
  );
}
