import { POD } from '../kinds/pods';
import type { KindCoverage } from '../model';
import type { ObjectId } from '../store/record';
import type { View } from '../store/View';
import { gist } from '../util/words';
import { problemOf, type Problem } from './Problem';
import type { Reason } from './Reason';
import { REASONS } from './reasons';

/** Says why a kind is not visible: the cluster, a permission, or the dump. */
export function unseenProblem(
  view: View,
  place: Pick<ObjectId, 'cluster' | 'namespace'>,
  coverage: KindCoverage,
): Problem {
  const { cluster, namespace } = place;
  const { group, kind, state, message } = coverage;
  const resource = [view.kinds.spec(coverage).plural || kind.toLowerCase(), group]
    .filter(Boolean)
    .join('.');
  const where = namespace ? `namespace ${namespace} of cluster ${cluster}` : `cluster ${cluster}`;
  const unknown = (reason: Reason, summary: string, advice = reason.advice): Problem =>
    problemOf(reason, { summary, advice, shared: { type: 'cluster', name: cluster } });

  if (view.isUnreachable(cluster)) {
    return unknown(
      REASONS.ClusterUnreachable,
      `Cluster ${cluster} does not answer, so the state of its objects is unknown: ${gist(message)}.`,
    );
  }
  if (state === 'forbidden') {
    return unknown(
      REASONS.Forbidden,
      `There is no permission to list ${resource} in ${where}, so their state is unknown.`,
      `Grant list and watch on ${resource}. "gitops doctor" prints the rule.`,
    );
  }
  if (state === 'stale') {
    return unknown(
      REASONS.WatchLost,
      `The watch on ${resource} in cluster ${cluster} is broken, so their state may be out of date: ${gist(message)}.`,
    );
  }
  if (state === 'pending') {
    return unknown(
      REASONS.NotReadYet,
      `The ${resource} of cluster ${cluster} are still being read.`,
    );
  }
  if (message) return unknown(REASONS.NotRead, `A ${kind} cannot be read: ${gist(message)}.`);
  const partial = !view.unseen(cluster, coverage, namespace) && view.whyPartial(cluster, namespace);
  if (partial) {
    return unknown(
      REASONS.NotInDump,
      `${partial}, so the state of its ${resource} is unknown.`,
      'Save a complete dump with "gitops snapshot FOLDER".',
    );
  }
  return view.isDump(cluster)
    ? unknown(
        REASONS.NotInDump,
        `The dump has no ${resource}, so their state is unknown.`,
        `Add ${resource} to the dump, or save a complete one with "gitops snapshot FOLDER".`,
      )
    : unknown(
        REASONS.NotRead,
        `The ${resource} in ${where} are not watched, so their state is unknown.`,
      );
}

/** For every release of a cluster, from when its watcher stops until another has read it. */
export function staleProblem(view: View, cluster: string): Problem {
  const coverage = view.isUnreachable(cluster) && view.unseen(cluster, POD, '');
  if (coverage) return unseenProblem(view, { cluster, namespace: '' }, coverage);
  return problemOf(REASONS.WatcherLost, {
    summary: `What is known of cluster ${cluster} is stale: its watcher has stopped, and it has not been read again yet.`,
    shared: { type: 'cluster', name: cluster },
  });
}
