// What stands in for data: while it loads, when it is refused, and when there is none.
import type { ComponentChildren } from 'preact';
import { type Problem, token } from '../api/client.ts';
import { refreshNow, type Report } from '../api/report.ts';
import type { List } from '../api/types.ts';
import { linkWith, useParameters, useSetting } from '../state/navigation.ts';
import { Remarks } from './layout.tsx';

function TokenForm({ problem }: { problem: Problem }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    token.set(String(new FormData(event.target as HTMLFormElement).get('token')).trim());
  };
  return (
    <form class="token" onSubmit={submit}>
      <h2>This needs a token</h2>
      {token.value ? (
        <p role="alert">The token was not accepted. {problem.message}</p>
      ) : (
        <p>
          Enter the server’s <code>RUNDOWN_TOKEN</code>, or its <code>RUNDOWN_READ_TOKEN</code> if you only read. This
          browser remembers it.
        </p>
      )}
      <div class="controls">
        {/* A header can carry only printable ASCII. */}
        <input name="token" type="password" aria-label="Token" required pattern="[ -~]+" autocomplete="off" />
        <button class="primary">Use token</button>
      </div>
    </form>
  );
}

export function Refusal({ problem }: { problem: Problem }) {
  if (problem.status === 401 || (problem.status === 403 && token.value)) return <TokenForm problem={problem} />;
  return (
    <p class="refusal" role="alert">
      {problem.message}
      {(problem.status === 0 || problem.status >= 500) && <button onClick={refreshNow}>Try again</button>}
    </p>
  );
}

export function Loaded<Body>(props: { report: Report<Body>; children: (body: Body) => ComponentChildren }) {
  const { body, problem } = props.report;
  if (body) return <>{props.children(body)}</>;
  if (problem) return <Refusal problem={problem} />;
  return (
    <div class="skeleton" role="status" aria-label="Loading" aria-busy="true">
      <span />
      <span />
      <span />
    </div>
  );
}

/** Says that there is nothing, and offers to look further back if a period might be why. */
export function Nothing({ children }: { children: ComponentChildren }) {
  const { scope } = useSetting();
  if (!scope.since && !scope.until) return <p class="nothing">{children}.</p>;
  return (
    <p class="nothing">
      {children} in this period. <a href={linkWith({ since: 'all', until: null })}>Look at all time</a>
    </p>
  );
}

interface ListedProps<Item> {
  report: Report<List<Item>>;
  nothing: string;
  /** Whether this is the view's main list, whose page the address holds. */
  paged?: boolean;
  children: (items: Item[]) => ComponentChildren;
}

export function Listed<Item>({ report, nothing, paged, children }: ListedProps<Item>) {
  const { cursor } = useParameters();
  return (
    <Loaded report={report}>
      {({ items, next, remarks }) => (
        <>
          {items.length > 0 ? children(items) : <Nothing>{nothing}</Nothing>}
          <Remarks remarks={remarks} />
          {paged && (cursor || next) && (
            <nav class="pager" aria-label="Pages">
              {cursor && <a href={linkWith({})}>First page</a>}
              {next && <a href={linkWith({ cursor: next })}>Next page</a>}
            </nav>
          )}
        </>
      )}
    </Loaded>
  );
}
