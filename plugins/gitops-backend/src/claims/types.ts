import type { Claimant } from '@gitops-health/plugin-gitops-common';

export type { ReleaseScope } from '@gitops-health/core';

/** A release, or only some of its workloads. */
export interface Scope {
  /** Workload refs. Absent for the whole release. */
  slice?: string[];
}

/** An entity's claim on one release. */
export interface Claim extends Claimant, Scope {
  /** 0 where the entity matches the release itself, n where it claims its nth parent. */
  distance: number;
}

/** Gives the watched cluster that has this name or alias. */
export type ResolveCluster = (nameOrAlias: string) => string | undefined;
