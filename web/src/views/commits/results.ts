import type { Commit, Result } from '../../api/types.ts';
import { workflowName } from '../../wording.ts';

const worstFirst = ['failure', 'missing', 'running', 'queued', 'retried', 'success', 'cancelled', 'unknown', 'skipped'];

export function stateOf({ missing, retried, outcome }: Result): string {
  if (missing) return 'missing';
  return retried && outcome === 'success' ? 'retried' : outcome;
}

export const columnOf = (result: Result): string => workflowName(result.workflow ?? result.name);

export const resultsIn = (commit: Commit, column: string): Result[] =>
  commit.results.filter((result) => columnOf(result) === column);

/** The result that a cell shows for a workflow: the worst of those that bear on the verdict, else of all. */
export function leadingResult(results: Result[]): Result | undefined {
  const bearing = results.filter(({ decides, missing }) => decides || missing);
  const rank = (result: Result) => worstFirst.indexOf(stateOf(result));
  return (bearing.length > 0 ? bearing : results).toSorted((a, b) => rank(a) - rank(b))[0];
}

export function isAllGreen(commits: Commit[], column: string): boolean {
  const results = commits.flatMap((commit) => leadingResult(resultsIn(commit, column)) ?? []);
  return results.every((result) => ['success', 'skipped'].includes(stateOf(result)));
}
