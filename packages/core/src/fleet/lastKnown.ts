// A release that a stopped watcher knew must not seem gone, or smaller, because a list has failed.
import type { Assessment } from '../diagnosis/assess';
import type { Problem } from '../health/Problem';
import { staleProblem, unseenProblem } from '../health/unseen';
import { DEPLOYMENT, isWorkload, mayRunPods } from '../kinds/workloads';
import type { KindCoverage } from '../model';
import type { ClusterState } from '../store/ClusterState';
import type { KindSpec } from '../store/KindSpec';
import { idOf } from '../store/record';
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
  const coverage = (found.kind.shownBy ? view.kinds.all.filter(showsReleases) : [found.kind])
    .map(kind => view.unseen(name, kind, found.id.namespace))
    .find(isAwaited);
  return coverage && unseenProblem(view, found.id, coverage);
}

/** A release with no object of its own exists by these. */
export function showsReleases(kind: KindSpec): boolean {
  return isWorkload(kind) || kind.role === 'helm-records';
}

/** Entities claim a release by the labels of its workloads, and would lose it. */
export function lacksWorkloads(view: View, { release, problems }: Assessment): boolean {
  const { cluster, namespace = '' } = release.destination;
  const searched = release.discovered && cluster ? [idOf(DEPLOYMENT, cluster, namespace, '')] : [];
  // A custom kind may never be listed, and must not keep a fault elsewhere out of the history.
  const isFailing = problems.some(({ status }) => status === 'failing');
  return [...searched, ...release.members].some(
    member =>
      (isFailing ? isWorkload(member) : mayRunPods(view.kinds, member)) &&
      isAwaited(view.unseen(member.cluster, member, member.namespace)),
  );
}

function isAwaited(coverage: KindCoverage | undefined): boolean {
  return coverage?.state === 'pending' || coverage?.state === 'stale';
}
