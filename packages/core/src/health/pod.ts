import type { Pod } from '../kinds/pods';
import { compareStatus } from '../model';
import { conditionIs } from '../store/record';
import { groupBy, present, unique } from '../util/collections';
import { named, sinceWords } from '../util/words';
import { crashProblem } from './crashes';
import { failedRunProblem } from './failedRun';
import { imageProblem } from './imagePull';
import type { Judging } from './Judging';
import { kubectl } from './kubectl';
import { deadNodeProblem } from './nodes';
import { configProblem, initProblem, setupProblem } from './podSetup';
import { inProgress, NO_PROBLEMS, problemOf, type Health, type Problem } from './Problem';
import { gateProblem, markedUnreadyProblem, readinessProblem } from './readiness';
import { REASONS } from './reasons';
import { unschedulableProblem } from './scheduling';

/** Evicted and finished Pods stay behind, and say nothing of the workload now. */
export function hasEnded(pod: Pod): boolean {
  return pod.data.phase === 'Failed' || pod.data.phase === 'Succeeded';
}

export function isLive(pod: Pod): boolean {
  return !hasEnded(pod) && pod.deletedAt === undefined;
}

export function isReady(pod: Pod): boolean {
  return isLive(pod) && conditionIs(pod, 'Ready', 'True') !== undefined;
}

/** What is wrong with a Pod that should be running. One that is merely starting has no problem. */
function podProblem(judging: Judging, pod: Pod): Problem | undefined {
  return allProblems(judging, pod)[0];
}

/** The worst, and the failures of its other containers. */
function allProblems(judging: Judging, pod: Pod): Problem[] {
  return findProblems(judging, pod)
    .filter((problem, index) => index === 0 || problem.status === 'failing')
    .map(problem => ({ ...problem, podCreatedAt: pod.createdAt }));
}

function findProblems(judging: Judging, pod: Pod): Problem[] {
  if (hasEnded(pod)) return [];
  const placement = isReady(pod)
    ? undefined
    : (deadNodeProblem(judging, pod) ?? unschedulableProblem(judging, pod));
  if (placement) return [placement];
  if (pod.deletedAt !== undefined)
    return present([terminationProblem(judging, pod, pod.deletedAt)]);

  const { containers } = pod.data;
  const faults = containers.flatMap(container =>
    [imageProblem, configProblem, crashProblem].map(judge => judge(judging, pod, container)),
  );
  if (!isReady(pod)) {
    faults.push(...containers.map(container => readinessProblem(judging, pod, container)));
    faults.push(
      ...[setupProblem, initProblem, gateProblem, markedUnreadyProblem].map(judge =>
        judge(judging, pod),
      ),
    );
  }
  return present(faults).sort((a, b) => compareStatus(a.status, b.status));
}

/** Forty Pods with one fault are one problem. The worst and oldest stands for them. */
export function podProblems(judging: Judging, pods: readonly Pod[]): Problem[] {
  const problems = pods
    .flatMap(pod => allProblems(judging, pod))
    .sort((a, b) => compareStatus(a.status, b.status) || (a.since ?? 0) - (b.since ?? 0));
  const alike = groupBy(problems, ({ reason, shared }) => `${reason.code}/${shared?.name}`);
  return [...alike.values()].map(same => ({
    ...same[0],
    affected: unique(same.map(({ path }) => path[0])).length,
  }));
}

/** A Pod that is caught between two crashes says that it is ready, but it does not serve. */
export function countServing(judging: Judging, pods: readonly Pod[]): number {
  return pods.filter(pod => isReady(pod) && podProblem(judging, pod)?.status !== 'failing').length;
}

// A Pod's deletionTimestamp is when its own grace period ends.
function terminationProblem(judging: Judging, pod: Pod, dueAt: number): Problem | undefined {
  if (!judging.view.passed(dueAt + judging.grace.deletion)) return undefined;
  const blocked =
    pod.finalizers.length > 0 ? `, blocked by the finalizer ${pod.finalizers.join(', ')}` : '';
  return problemOf(REASONS.PodStuckTerminating, {
    summary: `${named(pod)} has been terminating${sinceWords(dueAt)}${blocked}, and the rollout waits for it.`,
    advice: `Check the kubelet on node ${pod.data.node}. Force the deletion only once you know that its containers have stopped.`,
    command: kubectl('describe', pod),
    path: [pod],
    since: dueAt,
    events: judging.view.warnings(pod),
  });
}

/** A Pod that a release applies itself. */
export function judgePod(judging: Judging, pod: Pod): Health {
  if (pod.data.phase === 'Succeeded') return NO_PROBLEMS;
  if (pod.data.phase === 'Failed')
    return { problems: [failedRunProblem(judging, pod, named(pod))] };
  const problem = podProblem(judging, pod);
  const replicas = { ready: countServing(judging, [pod]), wanted: 1 };
  if (problem) return { problems: [problem], replicas };
  return {
    problems: isReady(pod)
      ? []
      : [inProgress(REASONS.Starting, `${named(pod)} is starting.`, [pod])],
    replicas,
  };
}
