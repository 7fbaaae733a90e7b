import type { Group, Parameters } from '../../api/types.ts';
import { pick } from '../../state/address.ts';
import { linkTo, useParameters, useRepositoryFilter, useSetting } from '../../state/navigation.ts';
import { listOf, membersOf } from './groups.ts';

export const filterNames = ['cause', 'branch', 'workflow', 'workflow_id', 'commit', 'event', 'pull_request'];

/** The view's filters as the API takes them. */
export function useFilters(): Parameters {
  return { ...useSetting().scope, ...pick(useParameters(), filterNames) };
}

/** Makes the link behind one of a group's numbers. */
export function useMembersLink() {
  const filters = pick(useParameters(), [...filterNames, 'since', 'until']);
  const within = useRepositoryFilter();
  return (group: Group, narrower: Parameters = {}, list: string = listOf(group)) => {
    const members = membersOf(group);
    return members && linkTo(list, { ...filters, ...within(group.repository), ...members, ...narrower });
  };
}
