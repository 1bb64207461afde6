import { ownMembers, recordsOf } from '../diagnosis/changes';
import { POD, type Pod } from '../kinds/pods';
import { JOB, mayRunPods } from '../kinds/workloads';
import type { UnprobedPod } from '../model';
import type { Member } from '../release/Release';
import { isKind, refOf, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { latest, maxBy, present } from '../util/collections';
import { isoTime } from '../util/words';
import { isReady } from '../health/pod';

/** Enough for an operator's resource, a Deployment of its own and that one's ReplicaSet. */
const MAX_DEPTH = 4;

/** Of the ready Pods under these members that have no readiness or startup probe, the last to start. */
export function newestUnprobedPod(view: View, members: readonly Member[]): UnprobedPod | undefined {
  const pod = view.derive(members, {
    name: 'unprobed',
    each: (partView, part) => present([maxBy(unprobedPods(partView, part), runningSince)]),
    finish: pods => maxBy(pods, runningSince),
  });
  const since = pod && runningSince(pod);
  if (!pod || since === undefined) return undefined;
  const restarted = pod.data.containers.some(
    each => each.runningSince === since && each.restarts > 0,
  );
  return { pod: refOf(pod), runningSince: isoTime(since), restarted };
}

function unprobedPods(view: View, members: readonly Member[]): Pod[] {
  const runners = ownMembers(members).filter(member => mayRunPods(view.kinds, member));
  return recordsOf(view, runners)
    .flatMap(object => servingPods(view, object, MAX_DEPTH))
    .filter(pod =>
      pod.data.containers.every(({ spec }) => !spec.probes.startup && !spec.probes.readiness),
    );
}

function servingPods(view: View, object: ObjectRecord, depth: number): Pod[] {
  if (isKind(object, POD)) return isReady(object as Pod) ? [object as Pod] : [];
  if (depth === 0 || isKind(object, JOB)) return [];
  return view.owned(object).flatMap(each => servingPods(view, each, depth - 1));
}

function runningSince({ data }: Pod): number | undefined {
  return latest(data.containers.map(container => container.runningSince));
}
