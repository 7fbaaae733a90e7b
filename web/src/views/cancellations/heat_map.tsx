import { useReport } from '../../api/report.ts';
import type { Group, Groups } from '../../api/types.ts';
import { Panel } from '../../parts/layout.tsx';
import { Loaded } from '../../parts/loading.tsx';
import { byFrequency, Matrix } from '../../parts/matrix.tsx';
import { Clipped, CommitLink } from '../../parts/text.tsx';
import { count, plural, shortSha, workflowName } from '../../wording.ts';
import { sizeOf } from './groups.ts';
import { useFilters, useMembersLink } from './members.ts';

const shades = 4;
const commitOf = (group: Group) => `${group.repository} ${group.commit}`;

function Cells({ commits, cells }: { commits: Group[]; cells: Group[] }) {
  const linkOf = useMembersLink();
  // Two workflows may share a name, and each keeps a column of its own.
  const namesakes = Map.groupBy(cells, (cell) => `${cell.repository} ${cell.workflow}`);
  const columnOf = (cell: Group) => {
    const ids = new Set(namesakes.get(`${cell.repository} ${cell.workflow}`)?.map((other) => other.workflow_id));
    return workflowName(cell.workflow) + (ids.size > 1 ? ` (${cell.workflow_id})` : '');
  };
  const byPlace = new Map(cells.map((cell) => [`${commitOf(cell)} ${columnOf(cell)}`, cell]));
  const largest = Math.max(shades, ...cells.map(sizeOf));

  return (
    <Matrix
      corner="Commit"
      columns={byFrequency(cells.map(columnOf))}
      rows={commits}
      identify={commitOf}
      head={(commit) => (
        <>
          <CommitLink commit={commit.commit} repository={commit.repository} />
          <span class="matrix-title minor">{commit.title && <Clipped text={commit.title} />}</span>
          <a class="matrix-total" href={linkOf(commit)} title="In all workflows">
            {count(sizeOf(commit))}
          </a>
        </>
      )}
      cell={(commit, column) => {
        const cell = byPlace.get(`${commitOf(commit)} ${column}`);
        if (!cell) return null;
        const size = sizeOf(cell);
        const name = `${size} cancelled in ${column} on ${shortSha(cell.commit ?? '')}`;
        const shade = Math.ceil((size / largest) * shades);
        return (
          <a class="heat" data-shade={shade} href={linkOf(cell)} tabIndex={-1} aria-label={name} title={name}>
            {size}
          </a>
        );
      }}
    />
  );
}

/** The commits with the most cancellations, by workflow. */
export function HeatMap({ commits: { items, groups } }: { commits: Groups }) {
  const filters = useFilters();
  const commits = items.filter((group) => group.commit).toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const commit = commits.map((group) => group.commit).join(',');
  const cells = useReport<Groups>(commit ? 'cancellations' : null, {
    ...filters,
    commit,
    by: 'workflow,commit',
    limit: 1000,
  });
  if (!commit) return null;
  return (
    <Panel
      title="Heat map"
      aside={groups > commits.length && `The ${commits.length} hardest hit of ${plural(groups, 'commit')}`}
    >
      <div class="heat-map">
        <Loaded report={cells}>{(body) => <Cells commits={commits} cells={body.items} />}</Loaded>
      </div>
    </Panel>
  );
}
