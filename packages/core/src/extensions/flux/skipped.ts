// A Kustomization lists an object that has `ssa: Ignore` or `reconcile: disabled`, and never creates it.
// https://github.com/fluxcd/pkg/blob/main/ssa/manager_apply.go
import { conditionIs, isWorkload, listed, named, type Member, type View } from '../../extension';
import { isFluxRelease, type Kustomization } from './kinds';

/** The listed objects whose absence is no fault. The annotation is only in Git, so it is inferred. */
export function skippedMembers(view: View, release: Kustomization, members: Member[]): Set<Member> {
  const ranAt = lastGoodRunStart(release);
  if (ranAt === undefined || release.data.suspended) return new Set();
  const isSkipped = (member: Member): boolean => {
    if (!member.cluster || !member.expected || member.foreign) return false;
    if (!view.kinds.isReadWhole(member) || view.stands(member)) return false;
    const lookup = view.find(member);
    if (lookup.state !== 'missing') return false;
    // A run that began after the deletion would have created it again.
    if (lookup.deletedAt !== undefined) return lookup.deletedAt < ranAt;
    // It may have been deleted before the watch began. What runs Pods is too costly to be wrong about.
    return !isWorkload(member) && !isFluxRelease(member);
  };
  return new Set(members.filter(isSkipped));
}

export function lastGoodRunStart(release: Kustomization): number | undefined {
  const run = release.data.history.find(({ result }) => result === 'ReconciliationSucceeded');
  if (run?.lastAt !== undefined) return run.lastAt - (run.lastDuration ?? 0);
  // Before Flux 2.7 only the end of a run is known.
  const endedAt = conditionIs(release, 'Ready', 'True')?.at;
  return endedAt && endedAt - release.data.timeout;
}

export function skippedNote(skipped: Set<Member>): string[] {
  if (skipped.size === 0) return [];
  return [
    `Listed by Flux but not in the cluster: ${listed([...skipped].map(named))}. Flux creates a deleted object again at its next run, unless Git marks it "ssa: Ignore" or "reconcile: disabled".`,
  ];
}
