import type { Claimant } from '@gitops-health/plugin-gitops-common';

/** A release, or only some of its workloads. */
export interface Scope {
  /** Workload refs. Absent for the whole release. */
  slice?: string[];
}

/** What an entity holds of one release. */
export interface Holding extends Scope {
  ref: string;
}

/** An entity's hold on one release. */
export interface Claim extends Claimant, Scope {
  /** 0 where the entity matches the release itself, n where it holds its nth parent. */
  distance: number;
}

/** Gives the watched cluster that has this name or alias. */
export type ResolveCluster = (nameOrAlias: string) => string | undefined;
