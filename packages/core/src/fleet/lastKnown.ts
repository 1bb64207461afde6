// A release that a stopped watcher knew must not seem gone, or smaller, because a list has failed.
import type { Problem } from '../health/Problem';
import { staleProblem, unseenProblem } from '../health/unseen';
import { isWorkload } from '../kinds/workloads';
import type { KindCoverage } from '../model';
import type { Release } from '../release/Release';
import type { ClusterState } from '../store/ClusterState';
import type { View } from '../store/View';
import type { Registry } from './Registry';

/** Undefined once it is known whether the release exists. */
export function whyNotReadAgain(
  registry: Registry,
  view: View,
  { info: { name }, listed }: ClusterState,
  ref: string,
): Problem | undefined {
  if (view.isUnreachable(name) || !listed) return staleProblem(view, name);
  const found = registry.resolve(ref);
  if (!found) return undefined;
  const coverage = (found.kind.shownBy ?? [found.kind])
    .map(kind => view.unseen(name, kind, found.id.namespace))
    .find(isAwaited);
  return coverage && unseenProblem(view, found.id, coverage);
}

/** Entities claim a release by the labels of its workloads, and would lose it. */
export function lacksWorkloads(view: View, release: Release | undefined): boolean {
  return (release?.members ?? []).some(
    member =>
      isWorkload(member) && isAwaited(view.unseen(member.cluster, member, member.namespace)),
  );
}

function isAwaited(coverage: KindCoverage | undefined): boolean {
  return coverage?.state === 'pending' || coverage?.state === 'stale';
}
