import type { GateObservation, ReleaseOrigin } from '@gitops-health/core';
import type { Diagnosis } from '@gitops-health/core/model';

export type Reading = Pick<GateObservation, 'notVisible' | 'releases' | 'related' | 'hint'>;

/** Where a gate looks: into a cluster, or at the portal. Both throw an InputError for what a retry cannot fix. */
export interface GateView {
  /** How long to pause between looks. */
  readonly pauseMs: number;
  look(): Promise<Reading>;
  /** Reads everything again, without using the watches. */
  readAgain(): Promise<Reading>;
  /** A copy with the lines of each log that it names, or why there are none. */
  withLogs(diagnosis: Diagnosis): Promise<Diagnosis>;
  /** Absent for the portal, which names the suspect commits itself. */
  origin?(ref: string): ReleaseOrigin | undefined;
}

export function notVisible(why: string): Reading {
  return { notVisible: why, releases: [] };
}
