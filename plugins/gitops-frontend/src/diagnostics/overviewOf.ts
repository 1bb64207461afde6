import type { CauseOverview, PortalCause } from '@gitops-health/plugin-gitops-common';
import { affectsUsers } from '../common/words';

/** Saved evidence has no overview, and stands for its own release alone. */
export function overviewOf(cause: PortalCause): CauseOverview {
  const { status, impact, replicas } = cause;
  return (
    cause.overview ?? {
      status,
      impact,
      // Otherwise the count is of the previous version's Pods, and would say that all was ready.
      replicas: replicas && affectsUsers(impact) ? { ...replicas, previous: 0 } : undefined,
      clusters: [],
      count: 1,
      waiting: { count: 0, releases: [] },
    }
  );
}
