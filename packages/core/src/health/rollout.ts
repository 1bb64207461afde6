// What Deployments, StatefulSets, DaemonSets and Rollouts have in common.
import { POD, replicaPodsKey, type Pod } from '../kinds/pods';
import {
  REPLICA_SET,
  revisionNumber,
  type Counts,
  type ReplicaSetData,
  type ReplicatedData,
} from '../kinds/workloads';
import type { ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { maxBy, present } from '../util/collections';
import { named } from '../util/words';
import { creationProblem, evictionProblem } from './creation';
import type { Judging } from './Judging';
import { countServing, isLive, isReady, podProblems } from './pod';
import { inProgress, under, type Health, type Problem } from './Problem';
import { REASONS } from './reasons';
import { shortageProblem, unobservedProblem } from './shortage';
import { unseenProblem } from './unseen';

export type Replicated = ObjectRecord<ReplicatedData>;

/** A workload's Pods, sorted by what they mean for its present revision. */
export interface PodSets {
  all: Pod[];
  /** Those that must become ready. */
  current: Pod[];
  /** Older or terminating ones that the rollout cannot go past. */
  awaited: Pod[];
  /** What creates the current ones, where that is not the workload itself. */
  maker?: ObjectRecord;
  /** How many it should have now. */
  toMake: number;
  /** Every Pod that is to be replaced has been. */
  replaced: boolean;
  /** It is paused or has given up, and says so itself, so that a lack of Pods is no surprise. */
  halted?: boolean;
}

/** Until the controller has seen a new spec, its status and its Pods describe the old one. */
export function isUnobserved({ generation, observedGeneration }: ObjectRecord): boolean {
  return generation !== undefined && (observedGeneration ?? 0) < generation;
}

export function judgeRollout(
  judging: Judging,
  workload: ObjectRecord<Counts>,
  pods: PodSets,
): Health {
  const { view } = judging;
  const { wanted, available } = workload.data;
  const hidden = view.unseen(workload.cluster, POD, workload.namespace);
  const replicas = { ready: hidden ? available : countServing(judging, pods.all), wanted };
  if (isUnobserved(workload)) {
    const summary = `${named(workload)} has just been changed, and its rollout is about to begin.`;
    const problem =
      unobservedProblem(judging, workload, pods.all) ?? inProgress(REASONS.RollingOut, summary);
    return { problems: under(workload, [problem]), replicas };
  }

  const current = hidden ? [] : pods.current;
  const live = current.filter(isLive);
  const ready = live.filter(isReady).length;
  const lacking = live.length < pods.toMake;
  const faults = present([
    ...podProblems(judging, live).map(problem => withRollbackAdvice(judging, problem, pods)),
    lacking && creationProblem(judging, workload, pods.maker ?? workload, current),
    ready < pods.toMake && evictionProblem(judging, current),
  ]);
  const unexplained = lacking && faults.length === 0 && !hidden && !pods.halted;
  const shortage = unexplained ? shortageProblem(judging, workload, pods.all) : undefined;
  const done =
    pods.replaced && available >= wanted && (hidden !== undefined || replicas.ready >= wanted);
  const problems: Problem[] = [
    ...(pods.maker ? under(pods.maker, faults) : faults),
    ...(done || hidden ? [] : podProblems(judging, pods.awaited)),
  ];
  if (shortage) problems.push(shortage);
  if (hidden && wanted > 0) problems.push(unseenProblem(view, workload, hidden));
  // Its own status counts Pods that a dump does not have.
  const someLeftOut = view.whyPartial(workload.cluster, workload.namespace)
    ? pods.all.length < workload.data.total
    : view.isDump(workload.cluster) && pods.all.length === 0 && available > 0;
  if (!done && problems.length === 0 && someLeftOut) {
    problems.push(unseenProblem(view, workload, { ...POD, state: 'not-read' }));
  }
  if (!done && problems.length === 0) {
    const summary =
      ready < wanted
        ? `${named(workload)} is rolling out, with ${ready} of ${wanted} Pods up to date and ready.`
        : `${named(workload)} has all the new Pods that it wants, and is finishing its rollout.`;
    problems.push(inProgress(REASONS.RollingOut, summary));
  }
  return { problems: under(workload, problems), replicas };
}

/** A workload's ReplicaSets, and the one of its present template if that has been seen. */
function replicaSetsOf(
  view: View,
  workload: ObjectRecord,
): { sets: ObjectRecord<ReplicaSetData>[]; current?: ObjectRecord<ReplicaSetData> } {
  const sets = view.owned(workload, REPLICA_SET);
  const numbered = sets.some(set => set.data.revision > 0);
  const newest = maxBy(sets, set => (numbered ? set.data.revision : set.createdAt));
  const behind =
    numbered && (newest?.data.revision ?? 0) < (revisionNumber(workload.annotations) ?? 0);
  return { sets, current: behind ? undefined : newest };
}

/** The Pods of a workload that creates them through ReplicaSets. */
export function replicaSetPods(view: View, workload: Replicated): PodSets {
  const { sets, current: maker } = replicaSetsOf(view, workload);
  const { cluster, namespace, name, data } = workload;
  const all =
    sets.length > 0
      ? sets.flatMap(set => view.owned(set, POD))
      : view.list(replicaPodsKey(cluster, namespace, name), POD);
  const owner = sets.length > 0 ? maker?.key : maxBy(all, pod => pod.createdAt)?.owner;
  return {
    all,
    current: all.filter(pod => pod.owner === owner),
    awaited: data.strategy === 'Recreate' ? all.filter(pod => pod.deletedAt !== undefined) : [],
    maker,
    toMake: maker?.data.wanted ?? data.wanted,
    replaced: data.updated >= data.wanted && data.total <= data.updated,
  };
}

export function hasFailure(health: Health): boolean {
  return health.problems.some(problem => problem.status === 'failing');
}

/** Older Pods that still serve prove that the new template is at fault, and that the old one runs. */
function withRollbackAdvice(
  judging: Judging,
  problem: Problem,
  { all, current }: PodSets,
): Problem {
  const container = problem.logs?.[0]?.container;
  const older =
    container && all.find(pod => !current.includes(pod) && countServing(judging, [pod]) > 0);
  if (!older) return problem;
  const imageIn = (pod: Pod): string | undefined =>
    pod.data.containers.find(({ spec }) => spec.name === container)?.spec.image;
  const before = imageIn(older);
  const back =
    before && before !== imageIn(current[0])
      ? `go back to ${before}`
      : 'revert the change to the Pod template';
  return {
    ...problem,
    advice: `${problem.advice} The Pods of the previous version are still serving. If the fix will take time, ${back}.`,
  };
}
