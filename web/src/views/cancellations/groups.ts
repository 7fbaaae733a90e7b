import type { Group, Parameters } from '../../api/types.ts';

/** The filters that pick out a group's members, or undefined where the API has no way to say it. */
export function membersOf(group: Group): Parameters | undefined {
  if (group.branch === null) return undefined;
  return {
    ...(group.workflow_id !== undefined && { workflow_id: group.workflow_id ?? 'none' }),
    ...(group.commit !== undefined && { commit: group.commit ?? 'none' }),
    ...(group.cause && { cause: group.cause }),
    ...(group.branch && { branch: group.branch }),
    outcome: 'cancelled',
    attempts: 'all',
  };
}

/** Cancelled jobs, and cancelled runs whose jobs are unknown. */
export const sizeOf = (group: Pick<Group, 'causes'>): number => Object.values(group.causes).reduce((a, b) => a + b, 0);

/** The list that holds most of a group's cancellations. */
export const listOf = (group: Pick<Group, 'jobs' | 'causes'>) => (2 * group.jobs >= sizeOf(group) ? 'jobs' : 'runs');
