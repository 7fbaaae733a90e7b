import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { BranchStatus, Parameters, Service } from '../api/types.ts';
import { formatAddress, parseAddress } from './address.ts';
import { periods } from './period.ts';
import { Store, useStore } from './store.ts';

export const address = new Store(parseAddress(location.hash));

addEventListener('hashchange', () => {
  const before = address.value;
  address.set(parseAddress(location.hash));
  // An entry that was visited before has state, and the browser restores its scroll position.
  const { path, parameters } = address.value;
  if (!history.state && (path !== before.path || parameters.cursor !== before.parameters.cursor)) scrollTo(0, 0);
  history.replaceState('visited', '');
});
history.replaceState('visited', '');

/** The address of another view, which keeps the chosen repository and period. */
export function linkTo(path: string, parameters: Parameters = {}): string {
  const { repo, since = '' } = address.value.parameters;
  return formatAddress(path, { repo, since: periods.has(since) ? since : undefined, ...parameters });
}

/** The address of this view with some parameters changed, on its first page. */
export function linkWith(changes: Parameters): string {
  return formatAddress(address.value.path, { ...address.value.parameters, cursor: undefined, ...changes });
}

export function change(changes: Parameters): void {
  location.hash = linkWith(changes);
}

export const useParameters = () => useStore(address).parameters;

/** What every view starts from. */
export interface Setting {
  service: Service;
  /** The default branch of every repository. */
  branches: BranchStatus[];
  isEmpty: boolean;
  /** The repository and period, as the API takes them. */
  scope: { repo?: string; since?: string; until?: string };
}

export const SettingContext = createContext<Setting | null>(null);
export const useSetting = (): Setting => useContext(SettingContext)!;

/** The default branches of the chosen repository, or of all. */
export function useBranches(): BranchStatus[] {
  const { scope, branches } = useSetting();
  const wanted = scope.repo?.toLowerCase();
  const namesOf = ({ host, repository }: BranchStatus) => [repository, `${host}/${repository}`];
  return branches.filter((branch) => !wanted || namesOf(branch).some((name) => name.toLowerCase() === wanted));
}

/** Whether rows need to say which repository they belong to. */
export function useManyRepositories(): boolean {
  const { scope, branches } = useSetting();
  return !scope.repo && branches.length > 1;
}

/** Names a repository in a link only where that is needed, so that a link does not narrow the other views. */
export function useRepositoryFilter(): (repository: string | undefined) => Parameters {
  const many = useManyRepositories();
  return (repo) => (many && repo ? { repo } : {});
}
