import type { KindCoverage } from '../model';
import type { ObjectId } from '../store/record';
import type { View } from '../store/View';
import { gist } from '../util/words';
import type { Problem } from './Problem';
import type { Reason } from './Reason';
import { REASONS } from './reasons';

/** Says what keeps a kind from being seen: the cluster, a permission, or the dump. */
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
  const unknown = (reason: Reason, summary: string, advice?: string): Problem => ({
    status: 'unknown',
    reason,
    summary,
    advice,
    path: [],
    shared: { type: 'cluster', name: cluster },
  });

  if (view.isUnreachable(cluster)) {
    return unknown(
      REASONS.ClusterUnreachable,
      `Cluster ${cluster} does not answer, so nothing can be said of what runs there: ${gist(message)}.`,
      'Check the API server, and the network and credentials that lead to it. It is tried again by itself.',
    );
  }
  if (state === 'forbidden') {
    return unknown(
      REASONS.Forbidden,
      `Permission to list ${resource} in ${where} is lacking, so its state cannot be told.`,
      `Grant list and watch on ${resource}. "gitops doctor" prints the rule.`,
    );
  }
  if (state === 'stale') {
    return unknown(
      REASONS.WatchLost,
      `The watch on ${resource} in cluster ${cluster} is lost, so what was seen may be old: ${gist(message)}.`,
      'It is tried again by itself. If this lasts, check the API server.',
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
      'Save a whole dump with "gitops snapshot FOLDER".',
    );
  }
  return view.isDump(cluster)
    ? unknown(
        REASONS.NotInDump,
        `The dump has no ${resource}, so its state cannot be told.`,
        `Add ${resource} to the dump, or save a whole one with "gitops snapshot FOLDER".`,
      )
    : unknown(
        REASONS.NotRead,
        `The ${resource} in ${where} are not watched, so its state cannot be told.`,
      );
}
