import type { GateObservation } from '@gitops-health/core';
import type { Diagnosis } from '@gitops-health/core/model';

export type Sight = Pick<GateObservation, 'blind' | 'releases' | 'related' | 'hint'>;

/** Where a gate looks: into a cluster, or at the portal. Both throw an InputError for what no retry can mend. */
export interface GateView {
  /** How long to pause between looks. */
  readonly pauseMs: number;
  look(): Promise<Sight>;
  /** A look that owes nothing to what was seen before this call. */
  lookAfresh(): Promise<Sight>;
  /** A copy with the lines of each log that it names, or why there are none. */
  withLogs(diagnosis: Diagnosis): Promise<Diagnosis>;
}

export function blind(why: string): Sight {
  return { blind: why, releases: [] };
}

/** For a name that matches nothing. */
export function didYouMean(names: string[]): string | undefined {
  return names.length > 0 ? `Did you mean ${names.slice(0, 3).join(' or ')}?` : undefined;
}
