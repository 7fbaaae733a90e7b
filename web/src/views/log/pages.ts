import { useEffect, useState } from 'preact/hooks';
import { apiUrl, Problem, request, token } from '../../api/client.ts';
import type { List, LogLine } from '../../api/types.ts';
import { useStore } from '../../state/store.ts';

const pageSize = 500;
const pagesKept = 40;
/** Dragging the scroll bar passes many pages that nobody will read. */
const settleTime = 40;
const retryTime = 5000;

const pageOf = (line: number) => Math.floor((line - 1) / pageSize);

/** Fetches the pages of a job's log that hold the lines from `first` to `last`, and keeps the latest few. */
export function useLogLines(job: number, first: number, last: number) {
  const [pages, setPages] = useState(new Map<number, Map<number, string>>());
  const [problem, setProblem] = useState<Problem>();
  const currentToken = useStore(token);
  const wanted = [pageOf(first), pageOf(last)].find((page) => !pages.has(page));

  useEffect(() => {
    if (wanted === undefined) return undefined;
    const asking = new AbortController();
    const ask = async () => {
      try {
        const url = apiUrl(`jobs/${job}/log`, { from: wanted * pageSize + 1, limit: pageSize });
        const { items } = await request<List<LogLine>>(url, { signal: asking.signal });
        const page = new Map(items.map(({ line, text }) => [line, text]));
        setPages((kept) => new Map([...kept].slice(1 - pagesKept)).set(wanted, page));
        setProblem(undefined);
      } catch (refusal) {
        if (!(refusal instanceof Problem)) return;
        if (refusal.status === 0) timer = setTimeout(ask, retryTime);
        else setProblem(refusal);
      }
    };
    let timer = setTimeout(ask, settleTime);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [job, wanted, currentToken]);

  return { textOf: (line: number) => pages.get(pageOf(line))?.get(line), isLoading: wanted !== undefined, problem };
}
