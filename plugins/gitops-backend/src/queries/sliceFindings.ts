import type { Finding } from '@gitops-health/plugin-gitops-common';
import type { Holding } from '../claims/types';
import type { Sources } from './types';

type Test = (finding: Finding) => boolean;

/** The findings on some holdings, without those that are only about a neighbour's workloads. */
export function findingsOn(sources: Sources, holdings: Holding[]): Finding[] {
  const tests = new Map(holdings.map(holding => [holding.ref, concerns(sources, holding)]));
  return sources.fleet
    .findings(tests.keys())
    .filter(finding => finding.releases.some(ref => tests.get(ref)?.(finding)));
}

function concerns({ fleet, claims }: Sources, { ref: release, slice }: Holding): Test {
  if (!slice) return () => true;
  const own = new Set(slice);
  return ({ subject, related }) => {
    // Custom resources too, since labels select them as they do workloads.
    const holdable = claims.objectsOf(release);
    const named = [subject, ...related]
      .map(ref => fleet.workloadOfPod(release, ref) ?? ref)
      .filter(ref => holdable.has(ref));
    return named.length === 0 || named.some(ref => own.has(ref));
  };
}
