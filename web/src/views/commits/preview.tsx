import { useLayoutEffect, useRef } from 'preact/hooks';
import { useReport } from '../../api/report.ts';
import type { Commit, Job, List, Result } from '../../api/types.ts';
import { Glyph, State } from '../../parts/glyph.tsx';
import { Loaded } from '../../parts/loading.tsx';
import { Clipped, CommitLink, Facts } from '../../parts/text.tsx';
import { linkTo } from '../../state/navigation.ts';
import { duration, label, shortSha } from '../../wording.ts';
import { leadingResult, resultsIn, stateOf } from './results.ts';

export interface Cell {
  commit: Commit;
  column: string;
  button: HTMLElement;
}

function JobsOf({ commit, result }: { commit: Commit; result: Result }) {
  const standIns = { repo: commit.repository, commit: commit.commit ?? 'none' };
  const named = result.workflow === null ? { name: result.name } : { workflow: result.workflow };
  const report = useReport<List<Job>>('jobs', result.run_id ? { run: result.run_id } : { ...standIns, ...named });
  return (
    <Loaded report={report}>
      {({ items }) => (
        <ul class="preview-jobs">
          {items.map((job) => (
            <li key={job.id} class="beside">
              <Glyph state={job.outcome} />
              <Clipped text={job.name} href={linkTo(`jobs/${job.id}`)} />
              <span class="muted unbroken">
                {job.cancellation ? label(job.cancellation.cause) : duration(job.run_seconds)}
              </span>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

/** A card beside a cell of the grid. Only a pinned one asks the server for the jobs. */
export function Preview({ cell: { commit, column, button }, pinned }: { cell: Cell; pinned: boolean }) {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { style, offsetWidth, offsetParent } = card.current!;
    const frame = offsetParent!.getBoundingClientRect();
    const { left, bottom } = button.getBoundingClientRect();
    style.left = `${Math.max(0, Math.min(left - frame.left, frame.width) - offsetWidth)}px`;
    style.top = `${bottom - frame.top}px`;
    if (pinned) card.current!.focus();
  }, [button, pinned]);

  const results = resultsIn(commit, column);
  const leading = leadingResult(results)!;
  return (
    <div ref={card} class="preview" role={pinned ? 'dialog' : 'tooltip'} aria-label={column} tabIndex={-1}>
      <h3>
        {column} <span class="muted">on {shortSha(commit.commit ?? '')}</span>
      </h3>
      {results.map((result, index) => (
        <Facts key={index}>
          <State state={stateOf(result)} />
          {result.event}
          {!result.decides && !result.missing && 'does not decide'}
          {result.covered_by && (
            <>
              covered by <CommitLink commit={result.covered_by} repository={commit.repository} />
            </>
          )}
          {pinned && result.run_id && <a href={linkTo(`runs/${result.run_id}`)}>Open the run</a>}
        </Facts>
      ))}
      {pinned && <JobsOf commit={commit} result={leading} />}
      <p class="hint">{pinned ? 'Escape closes this' : 'Click to see its jobs'}</p>
    </div>
  );
}
