import type { Cancellation, Causes } from '../api/types.ts';
import { linkTo } from '../state/navigation.ts';
import { causeMeanings, count, label } from '../wording.ts';
import { Sentence, Tag } from './text.tsx';

/** The causes that occur, in drawing order. */
export function presentCauses(causes: Causes): [cause: string, count: number][] {
  const order = new Set([...causeMeanings.keys(), ...Object.keys(causes)]);
  return [...order].map((cause): [string, number] => [cause, causes[cause] ?? 0]).filter(([, value]) => value > 0);
}

export function Cause({ cause }: { cause: string }) {
  return (
    <span class="cause" title={causeMeanings.get(cause)}>
      <span class="swatch" data-cause={cause} />
      {label(cause)}
    </span>
  );
}

/** Each cause with its count, as a link to what it counts. */
export function CauseCounts({ causes, linkOf }: { causes: Causes; linkOf: (cause: string) => string | undefined }) {
  return (
    <span class="cause-counts">
      {presentCauses(causes).map(([cause, value]) => (
        <a key={cause} href={linkOf(cause)}>
          <Cause cause={cause} /> <b>{count(value)}</b>
        </a>
      ))}
    </span>
  );
}

/** Why something was cancelled, how sure that is, and on what evidence. */
export function Why({ cancellation }: { cancellation: Cancellation }) {
  const { cause, certainty, evidence, superseded_by } = cancellation;
  return (
    <div class="why">
      <Cause cause={cause} /> {certainty !== 'unknown' && <Tag>{certainty}</Tag>}{' '}
      <span class="muted">
        <Sentence text={evidence} />
      </span>{' '}
      {superseded_by && <a href={linkTo(`runs/${superseded_by}`)}>See the newer run</a>}
    </div>
  );
}
