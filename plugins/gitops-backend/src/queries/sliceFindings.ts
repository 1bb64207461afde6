import type { Fleet } from '@gitops-health/core';
import type { Finding } from '@gitops-health/plugin-gitops-common';
import type { Holding } from '../claims/types';

/** The findings on some holdings, without those that are only about a neighbour's workloads. */
export function findingsOn(fleet: Fleet, holdings: Holding[]): Finding[] {
  const slices = new Map(holdings.map(({ ref, slice }) => [ref, slice]));
  const concerns = (finding: Finding, ref: string): boolean => {
    if (!slices.has(ref)) return false;
    const slice = slices.get(ref);
    if (!slice) return true;
    const workloads = workloadsNamed(fleet, ref, [finding.subject, ...finding.related]);
    return workloads.length === 0 || workloads.some(workload => slice.includes(workload));
  };
  return fleet
    .findings(slices.keys())
    .filter(finding => finding.releases.some(ref => concerns(finding, ref)));
}

function workloadsNamed(fleet: Fleet, release: string, refs: string[]): string[] {
  const named = new Set(refs.map(ref => fleet.workloadOfPod(release, ref) ?? ref));
  return (fleet.identity(release)?.objects ?? [])
    .filter(object => object.workload && named.has(object.ref))
    .map(object => object.ref);
}
