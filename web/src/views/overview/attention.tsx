// The overview's three short lists of what may need a person.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useReport } from '../../api/report.ts';
import type { Commit, Finding, Incident, List, Parameters } from '../../api/types.ts';
import { Glyph } from '../../parts/glyph.tsx';
import { Panel } from '../../parts/layout.tsx';
import { Listed } from '../../parts/loading.tsx';
import { Ago, Clipped, CommitLink, Facts, Sentence, Tag } from '../../parts/text.tsx';
import { linkTo, useManyRepositories, useRepositoryFilter, useSetting } from '../../state/navigation.ts';
import { duration, plural, secondsBetween, someOf } from '../../wording.ts';

function FirstFew({ shown, children }: { shown: number; children: ComponentChildren[] }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ul class="rows">{isOpen ? children : children.slice(0, shown)}</ul>
      {children.length > shown && (
        <button class="plain more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : `Show ${children.length - shown} more`}
        </button>
      )}
    </>
  );
}

/** The link to what lies behind an incident or a finding. */
function useFilterLink() {
  const within = useRepositoryFilter();
  return (list: string, { repo, ...filter }: Parameters) => linkTo(list, { ...within(repo?.toString()), ...filter });
}

export function Findings() {
  const report = useReport<List<Finding>>('findings', { ...useSetting().scope, limit: 30 });
  const many = useManyRepositories();
  const linkOf = useFilterLink();
  const row = ({ kind, repository, title, evidence, seconds, fix, yaml, ...finding }: Finding) => (
    <li key={`${kind} ${repository} ${title}`} class="finding">
      <div class="spread">
        <h3>{title}</h3>
        <a class="unbroken" href={linkOf(finding.report, finding.filter)}>
          {plural(finding.count, finding.unit)}
          {!!seconds && `, ${duration(seconds)}`}
        </a>
      </div>
      <p class="muted">
        {many && `${repository}: `}
        <Sentence text={evidence} />
      </p>
      <details>
        <summary>How to fix it</summary>
        <p>
          <Sentence text={fix} />
        </p>
        {yaml && <pre>{yaml}</pre>}
      </details>
    </li>
  );
  return (
    <Panel title="What to change">
      <Listed report={report} nothing="Nothing stands out">
        {(findings) => <FirstFew shown={3}>{findings.map(row)}</FirstFew>}
      </Listed>
    </Panel>
  );
}

export function Incidents() {
  const report = useReport<List<Incident>>('incidents', { ...useSetting().scope, limit: 30 });
  const many = useManyRepositories();
  const linkOf = useFilterLink();
  const row = (incident: Incident) => {
    const lasted = secondsBetween(incident.started_at, incident.ended_at);
    return (
      <li key={incident.id} class="marked">
        <Glyph state={incident.kind === 'failures' ? 'failure' : 'cancelled'} />
        <div>
          <a class="strong" href={linkOf(incident.jobs > 0 ? 'jobs' : 'runs', incident.filter)}>
            {incident.title}
          </a>
          <Facts>
            {many && incident.repository}
            <Ago time={incident.started_at} />
            {!!lasted && `over ${duration(lasted)}`}
          </Facts>
          {incident.headline && <code class="why clipped">{incident.headline}</code>}
        </div>
      </li>
    );
  };
  return (
    <Panel title="Incidents">
      <Listed report={report} nothing="No incidents">
        {(incidents) => <FirstFew shown={3}>{incidents.map(row)}</FirstFew>}
      </Listed>
    </Panel>
  );
}

/** On the default branch if there is just one: a pull request's outdated commits need nobody. */
export function Unverified({ branch }: { branch?: string }) {
  const filter = { verdict: 'unverified', branch };
  const report = useReport<List<Commit>>('commits', { ...useSetting().scope, ...filter, limit: 5 });
  const many = useManyRepositories();
  const row = (commit: Commit) => (
    <li key={`${commit.repository} ${commit.commit}`} class="marked">
      <Glyph state="unverified" />
      <div>
        <div class="beside">
          <CommitLink commit={commit.commit} repository={commit.repository} />
          <Clipped text={commit.title ?? commit.author ?? ''} />
          {commit.covered && <Tag>covered later</Tag>}
        </div>
        <Facts>
          {many && commit.repository}
          <Ago time={commit.created_at} />
          {`no result from ${someOf(commit.missing, 2)}`}
        </Facts>
      </div>
    </li>
  );
  return (
    <Panel
      title={branch ? `Unverified commits on ${branch}` : 'Unverified commits'}
      aside={<a href={linkTo('commits', filter)}>See all</a>}
    >
      <Listed report={report} nothing="No commit was left without a result">
        {(commits) => <ul class="rows">{commits.map(row)}</ul>}
      </Listed>
    </Panel>
  );
}
