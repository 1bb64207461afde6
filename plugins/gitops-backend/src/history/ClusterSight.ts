import { type ClusterFreshness, parseRef } from '@gitops-health/plugin-gitops-common';
import type { Subject } from './stored';

// A release with no object of its own, and a slice, exist by their workloads and Helm's records.
const STAND_INS = ['Secret', 'Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'];
const OWN_OBJECT_KINDS = ['Kustomization', 'HelmRelease', 'Application'];

/** What this replica can vouch for at one moment. Nothing is recorded from a view that has gone stale. */
export class ClusterSight {
  private readonly clusters: Map<string, ClusterFreshness>;

  constructor(freshness: ClusterFreshness[]) {
    const current = freshness.filter(
      ({ state, synced }) => synced && (state === 'connected' || state === 'dump'),
    );
    this.clusters = new Map(current.map(cluster => [cluster.name, cluster]));
  }

  names(): string[] {
    return [...this.clusters.keys()];
  }

  sees(cluster: string): boolean {
    return this.clusters.has(cluster);
  }

  /** The time of a dump. */
  frozenAt(name: string): string | undefined {
    const cluster = this.clusters.get(name);
    return cluster?.state === 'dump' ? cluster.asOf : undefined;
  }

  /** Whether a subject that is not found is gone, rather than unseen. */
  provesAbsence({ ref, entityRef }: Subject): boolean {
    const { cluster = '', kind = '', namespace } = parseRef(ref) ?? {};
    const gaps = this.clusters.get(cluster)?.gaps;
    const kinds = entityRef || !OWN_OBJECT_KINDS.includes(kind) ? [kind, ...STAND_INS] : [kind];
    return (
      gaps !== undefined &&
      !gaps.some(
        gap =>
          kinds.includes(gap.kind) &&
          (entityRef !== undefined || !gap.namespace || gap.namespace === namespace),
      )
    );
  }
}
