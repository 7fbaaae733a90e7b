import { Fragment } from 'preact';
import type { Problem } from '../../api/client.ts';
import type { Ingested, Summarized } from '../../api/types.ts';
import { Glyph } from '../../parts/glyph.tsx';
import { Refusal } from '../../parts/loading.tsx';
import { Sentence } from '../../parts/text.tsx';
import { linkTo } from '../../state/navigation.ts';
import { count } from '../../wording.ts';
import { Diagnosis, Excerpt } from '../log/excerpt.tsx';

/** What became of one file, or of the pasted text. */
export interface Outcome {
  name: string;
  ingested?: Ingested;
  summarized?: Summarized;
  problem?: Problem;
}

export function Receipt({ outcome: { name, ingested, summarized, problem } }: { outcome: Outcome }) {
  const logs = summarized && (summarized.jobs ?? [{ ...summarized, job: '' }]);
  return (
    <div class="receipt">
      <p class="beside">
        <Glyph state={problem ? 'failure' : 'success'} />
        <b class="clipped">{name}</b>
        {ingested && (
          <span>
            {count(ingested.added)} added, {count(ingested.updated)} updated
            {ingested.passed_over > 0 && `, ${count(ingested.passed_over)} passed over`}.{' '}
            <a href={linkTo('cancellations', { since: 'all' })}>See the cancellations</a>
          </span>
        )}
      </p>
      {ingested?.remarks?.map((remark) => (
        <p key={remark} class="muted">
          <Sentence text={remark} />
        </p>
      ))}
      {problem && <Refusal problem={problem} />}
      {logs?.map((log, index) => (
        <Fragment key={index}>
          {log.job && <h3>{log.job}</h3>}
          <Diagnosis log={log} />
          <Excerpt log={log} />
        </Fragment>
      ))}
    </div>
  );
}
