import { STATUSES, type Status } from '@gitops-health/plugin-gitops-common';

/** Has every status, also with 0. */
export function countByStatus(statuses: Status[]): Record<Status, number> {
  const counts = Object.fromEntries(STATUSES.map(status => [status, 0])) as Record<Status, number>;
  for (const status of statuses) counts[status] += 1;
  return counts;
}
