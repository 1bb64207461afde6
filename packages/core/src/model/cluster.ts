/**
 * What is known of one kind in one place.
 *
 * `current` and `not-served` (the cluster has no such kind) let absence be proven. With the others,
 * objects are unseen: `pending` before the first list, `stale` after a watch was lost, `forbidden`
 * by RBAC, and `not-read` when it is not in a dump or is switched off.
 *
 * @public
 */
export type CoverageState =
  'current' | 'not-served' | 'pending' | 'stale' | 'forbidden' | 'not-read';

/** @public */
export interface KindCoverage {
  group: string;
  kind: string;
  /** Absent for the whole cluster. */
  namespace?: string;
  state: CoverageState;
  message?: string;
}

/** A kind that cannot be seen, what that costs, and what mends it. @public */
export interface CoverageGap extends KindCoverage {
  cost: string;
  /** The RBAC rule to add, as YAML. */
  rule?: string;
}

/** @public */
export interface ClusterFreshness {
  name: string;
  environment?: string;
  /** `dump`: a saved state, judged at its own time. */
  state: 'connecting' | 'connected' | 'unreachable' | 'dump';
  /** The first list of every kind has ended, well or not. */
  synced: boolean;
  /** When the cluster last answered, or the time of the dump. */
  asOf?: string;
  message?: string;
  gaps: CoverageGap[];
}

/** What was found in a cluster, and what an operator should add. @public */
export interface ClusterReport extends ClusterFreshness {
  /** How many releases each tool has here. */
  releases: Record<string, number>;
  kinds: KindCoverage[];
  /** Clusters that releases deploy into and that are not watched, by the alias that would connect them. */
  unwatchedDestinations: { alias: string; releases: number }[];
  /** Objects that could not be read, by ref or file, with the reason. */
  skipped: { object: string; message: string }[];
}
