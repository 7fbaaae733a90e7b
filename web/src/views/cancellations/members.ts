import type { Group, Parameters } from '../../api/types.ts';
import { omit } from '../../state/address.ts';
import { linkTo, useParameters, useRepositoryFilter, useSetting } from '../../state/navigation.ts';
import { listOf, membersOf } from './groups.ts';

const useOwnFilters = () => omit(useParameters(), ['by', 'cursor']);

/** The view's filters as the API takes them. */
export function useFilters(): Parameters {
  return { ...useOwnFilters(), ...useSetting().scope };
}

/** Makes the link behind one of a group's numbers. */
export function useMembersLink() {
  const filters = useOwnFilters();
  const within = useRepositoryFilter();
  return (group: Group, narrower: Parameters = {}, list: string = listOf(group)) => {
    const members = membersOf(group);
    return members && linkTo(list, { ...filters, ...within(group.repository), ...members, ...narrower });
  };
}
