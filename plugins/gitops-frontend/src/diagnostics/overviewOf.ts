import type { CauseOverview, PortalCause } from '@gitops-health/plugin-gitops-common';

/** Saved evidence has no overview, and stands for its own release alone. */
export function overviewOf(cause: PortalCause): CauseOverview {
  const { status, impact, replicas } = cause;
  return (
    cause.overview ?? {
      status,
      impact,
      replicas: replicas && { ...replicas, previous: 0 },
      clusters: [],
      count: 1,
      waiting: { count: 0, releases: [] },
    }
  );
}
