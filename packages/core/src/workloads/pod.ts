import type { Container, Pod } from '../kinds/pods';
import { compareStatus } from '../model';
import { conditionIs, findCondition } from '../store/record';
import { groupBy, latest, present, unique } from '../util/collections';
import { gist, named, sinceWords } from '../util/words';
import { containerName, crashProblem, describeRun, lastWords } from './crashes';
import { imageProblem } from './imagePull';
import { afterGrace, type Judging } from './Judging';
import { kubectl, logsCommand } from './kubectl';
import { configProblem, initProblem, setupProblem } from './podSetup';
import { inProgress, reported, WELL, type Health, type Problem } from './Problem';
import { deadNodeProblem, unschedulableProblem } from './scheduling';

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
    faults.push(setupProblem(judging, pod), initProblem(judging, pod), gateProblem(judging, pod));
  }
  return present(faults).sort((a, b) => compareStatus(a.status, b.status));
}

/** Forty Pods with one fault are one problem. The worst and oldest stands for them. */
export function podProblems(judging: Judging, pods: readonly Pod[]): Problem[] {
  const problems = pods
    .flatMap(pod => allProblems(judging, pod))
    .sort((a, b) => compareStatus(a.status, b.status) || (a.since ?? 0) - (b.since ?? 0));
  const alike = groupBy(problems, ({ reason, shared }) => `${reason}/${shared?.name}`);
  return [...alike.values()].map(same => ({
    ...same[0],
    affected: unique(same.map(({ path }) => path[0])).length,
  }));
}

/** A Pod that is caught between two crashes says that it is ready, but it does not serve. */
export function countServing(judging: Judging, pods: readonly Pod[]): number {
  return pods.filter(pod => isReady(pod) && podProblem(judging, pod)?.status !== 'failing').length;
}

function readinessProblem(judging: Judging, pod: Pod, container: Container): Problem | undefined {
  const { spec, ready, runningSince } = container;
  if (ready || runningSince === undefined || spec.role === 'init') return undefined;
  const condition = conditionIs(pod, 'Ready', 'False');
  const since = latest([runningSince + spec.readyWithin, condition?.at]) ?? runningSince;
  if (!judging.view.passed(since)) return undefined;
  const events = judging.view
    .warnings(pod, runningSince)
    .filter(({ data }) => data.reason === 'Unhealthy');
  const answer = events[0]?.data.message.replace(/^\w+ probe (failed|errored): /, '');
  return afterGrace(judging, 'startup', {
    status: 'failing',
    reason: 'ReadinessProbeFailing',
    summary: `${containerName(pod, container)} runs but fails its readiness probe${answer ? `: ${gist(answer)}` : ''}.`,
    advice:
      'Its log should say what it waits for. Check the probe’s port and path too, and if it is only slow, give it a startup probe.',
    command: logsCommand(pod, spec.name, false),
    path: [pod],
    since,
    events,
    conditions: reported(pod, condition),
    logs: [{ pod, container: spec.name, previous: false }],
  });
}

function gateProblem(judging: Judging, pod: Pod): Problem | undefined {
  const ready = findCondition(pod, 'Ready');
  if (ready?.reason !== 'ReadinessGatesNotReady') return undefined;
  return afterGrace(judging, 'scheduling', {
    status: 'failing',
    reason: 'ReadinessGateFailing',
    summary: `The containers of ${named(pod)} are ready, but a readiness gate is not: ${gist(ready.message)}.`,
    advice:
      'Check the controller that sets the gate, usually a load balancer’s, and its health check.',
    command: kubectl('describe', pod),
    path: [pod],
    since: latest([ready.at, ...pod.data.containers.map(container => container.runningSince)]),
    conditions: reported(pod, ready),
  });
}

// A Pod's deletionTimestamp is when its own grace period ends.
function terminationProblem(judging: Judging, pod: Pod, dueAt: number): Problem | undefined {
  if (!judging.view.passed(dueAt + judging.grace.deletion)) return undefined;
  const held =
    pod.finalizers.length > 0 ? `, held by the finalizer ${pod.finalizers.join(', ')}` : '';
  return {
    status: 'failing',
    reason: 'PodStuckTerminating',
    summary: `${named(pod)} has been terminating${sinceWords(dueAt)}${held}, and the rollout waits for it.`,
    advice: `Check the kubelet on node ${pod.data.node}. Force the deletion only once you know that its containers have stopped.`,
    command: kubectl('describe', pod),
    path: [pod],
    since: dueAt,
    grace: 'deletion',
    events: judging.view.warnings(pod),
  };
}

/** Why a Pod that runs to an end has failed. `what` names the Job or hook that it runs for. */
export function failedRunProblem({ view }: Judging, pod: Pod, what: string): Problem {
  const container = pod.data.containers.find(({ ended }) => ended?.exitCode);
  const run = container?.ended;
  const base = {
    status: 'failing' as const,
    reason: 'RunFailed',
    path: [pod],
    podCreatedAt: pod.createdAt,
    events: view.warnings(pod),
  };
  if (!container || !run) {
    return {
      ...base,
      summary: `${what} failed: ${gist(pod.data.message ?? pod.data.reason)}.`,
      command: kubectl('describe', pod),
    };
  }
  const outOfMemory = run.reason === 'OOMKilled';
  const how = outOfMemory
    ? 'ran out of memory (OOMKilled)'
    : `ended with exit code ${run.exitCode}`;
  return {
    ...base,
    summary: `${what} failed: container ${container.spec.name} ${how}.`,
    conditions: lastWords(pod, run),
    advice: outOfMemory
      ? describeRun(container, run).advice
      : 'Its log should say why. Mend that, and check what the run left half done before you run it again.',
    command: logsCommand(pod, container.spec.name, false),
    since: run.finishedAt,
    exitCode: run.exitCode,
    logs: [{ pod, container: container.spec.name, previous: false }],
  };
}

/** A Pod that a release applies itself. */
export function judgePod(judging: Judging, pod: Pod): Health {
  if (pod.data.phase === 'Succeeded') return WELL;
  if (pod.data.phase === 'Failed')
    return { problems: [failedRunProblem(judging, pod, named(pod))] };
  const problem = podProblem(judging, pod);
  const replicas = { ready: countServing(judging, [pod]), wanted: 1 };
  if (problem) return { problems: [problem], replicas };
  return {
    problems: isReady(pod) ? [] : [inProgress('Starting', `${named(pod)} is starting.`, [pod])],
    replicas,
  };
}
