import type { FleetService, KnownTools } from '@gitops-health/core';
import { type ClusterFreshness, parseRef } from '@gitops-health/plugin-gitops-common';
import type { Subject } from './records';

/** After this, a kind that stays stale is like one that is forbidden, and stops the history no longer. */
const MAX_STALE_WAIT_MS = 5 * 60_000;

const WORKLOAD_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'];

/** The clusters whose verdicts this replica can trust. Nothing is recorded from a partial view. */
export class VisibleClusters {
  private watched = new Set<string>();
  private visible = new Map<string, ClusterFreshness>();
  private staleSince = new Map<string, number>();
  private readonly firstVisible = new Map<string, number>();

  constructor(
    private readonly fleet: Pick<FleetService, 'freshness' | 'settle'>,
    private readonly releaseKinds: KnownTools['releaseKinds'],
  ) {}

  /** Gives whether a cluster has become visible. */
  async renew(): Promise<boolean> {
    const before = this.whole(await this.fleet.freshness());
    // When the last watch is back, the verdicts are still those of the partial view.
    await this.fleet.settle();
    const whole = [...this.whole(await this.fleet.freshness())].filter(([name]) =>
      before.has(name),
    );
    const gained = whole.some(([name]) => !this.visible.has(name));
    this.visible = new Map(whole);
    for (const [name] of whole) this.firstVisible.set(name, this.watchedSince(name));
    return gained;
  }

  /** Call it with each answer of the fleet. Only `renew` takes a cluster back. */
  dropLost(freshness: ClusterFreshness[]): void {
    this.visible = new Map([...this.whole(freshness)].filter(([name]) => this.visible.has(name)));
  }

  sees(cluster: string): boolean {
    return this.visible.has(cluster);
  }

  watches(cluster: string): boolean {
    return this.watched.has(cluster);
  }

  /** Not visible, and not because it is no longer watched. */
  awaits(cluster: string): boolean {
    return this.watched.has(cluster) && !this.sees(cluster);
  }

  watchedSince(cluster: string): number {
    return this.firstVisible.get(cluster) ?? Date.now();
  }

  /** The time of a dump. */
  frozenAt(name: string): number | undefined {
    const { state, asOf } = this.visible.get(name) ?? {};
    return state === 'dump' && asOf ? Date.parse(asOf) : undefined;
  }

  /** Whether a subject that is not found is gone, rather than not visible. */
  provesAbsence({ ref, entityRef }: Subject): boolean {
    const { cluster = '', kind = '', namespace } = parseRef(ref) ?? {};
    const gaps = this.visible.get(cluster)?.gaps;
    const { isObject, recordKinds = [] } = this.releaseKinds.find(each => each.kind === kind) ?? {};
    // A slice, and a release with no object of its own, exist by their workloads and records.
    const kinds = entityRef || !isObject ? [kind, ...recordKinds, ...WORKLOAD_KINDS] : [kind];
    return (
      gaps !== undefined &&
      !gaps.some(
        gap =>
          kinds.includes(gap.kind) &&
          (entityRef !== undefined || !gap.namespace || gap.namespace === namespace),
      )
    );
  }

  /** The clusters that answer, and none of whose kinds is about to be listed again. */
  private whole(freshness: ClusterFreshness[]): Map<string, ClusterFreshness> {
    const now = Date.now();
    const staleSince = new Map<string, number>();
    const whole = new Map<string, ClusterFreshness>();
    for (const cluster of freshness) {
      const { name, state, synced, gaps } = cluster;
      let isWhole = synced && (state === 'connected' || state === 'dump');
      for (const gap of state === 'connected' ? gaps : []) {
        if (gap.state !== 'stale') continue;
        const key = [name, gap.group, gap.kind, gap.namespace].join('/');
        const since = this.staleSince.get(key) ?? now;
        staleSince.set(key, since);
        if (now - since < MAX_STALE_WAIT_MS) isWhole = false;
      }
      if (isWhole) whole.set(name, cluster);
    }
    this.staleSince = staleSince;
    this.watched = new Set(freshness.map(({ name }) => name));
    return whole;
  }
}
