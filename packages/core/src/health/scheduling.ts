import type { Pod } from '../kinds/pods';
import { conditionIs, findCondition } from '../store/record';
import { present } from '../util/collections';
import { gist, named, sinceWords } from '../util/words';
import { claimProblem } from './claims';
import { afterGrace, onlyAfterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { SCHEDULER } from './messages';
import { unusableNodes } from './nodes';
import { problemOf, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

const DEFAULT_SCHEDULER = 'default-scheduler';

/** The most telling first. `why` goes on from "because". */
const OBSTACLES: [pattern: RegExp, advice: string, why?: string][] = [
  [
    SCHEDULER.insufficient,
    'Lower the Pod’s requests, or add a node that has room. If you use a cluster autoscaler, check whether it has reached its maximum.',
  ],
  [
    SCHEDULER.volumeZone,
    'The Pod’s volume is in a zone where no node fits. Add a node in that zone.',
    'no node fits the node affinity of its volume',
  ],
  [
    SCHEDULER.hostPort,
    'Remove the Pod’s hostPort, or stop the Pod that already uses that port on the node.',
    'its hostPort is in use',
  ],
  [
    SCHEDULER.antiAffinity,
    'Relax the Pod’s anti-affinity, run fewer replicas, or add a node. A rolling update needs a node for its extra Pod.',
    'Pod anti-affinity rules out the nodes that it may use',
  ],
  [
    SCHEDULER.placementRules,
    'Correct the Pod’s nodeSelector, affinity or spread rules, or add a node that meets them.',
    'no node that it may use matches its nodeSelector, affinity or spread rules',
  ],
  [
    SCHEDULER.taint,
    'Give the Pod a toleration for the taint, or add a node without the taint.',
    'it does not tolerate the taints of the nodes',
  ],
];

export function scheduledAt(pod: Pod): number | undefined {
  return findCondition(pod, 'PodScheduled')?.at ?? pod.createdAt;
}

export function unschedulableProblem(judging: Judging, pod: Pod): Problem | undefined {
  if (pod.data.phase === 'Pending' && !pod.data.node && !findCondition(pod, 'PodScheduled'))
    return unattendedProblem(judging, pod);
  const condition = conditionIs(pod, 'PodScheduled', 'False');
  if (!condition || condition.reason === 'SchedulingGated') return undefined;
  const message = (condition.message ?? '').replace(SCHEDULER.preemption, '');

  const problem =
    (SCHEDULER.aboutVolumes.test(message) ? claimProblem(judging, pod, message) : undefined) ??
    noNodeProblem(judging, pod, message);
  const events = judging.view
    .warnings(pod)
    .filter(({ data }) => data.reason === 'FailedScheduling');
  return afterGrace(judging, {
    ...problem,
    since: condition.at ?? pod.createdAt,
    conditions: reported(pod, condition),
    events: [...(problem.events ?? []), ...events],
  });
}

function noNodeProblem({ view }: Judging, pod: Pod, message: string): Problem {
  const lacking = SCHEDULER.insufficient.exec(message)?.[1];
  const nodes = unusableNodes(view, pod.cluster, message);
  // Nobody should tolerate the taint of a dead or cordoned node.
  const [, advice, obstacle = 'no node fits it'] =
    OBSTACLES.find(
      ([pattern]) => pattern.test(message) && (pattern !== SCHEDULER.taint || nodes.length === 0),
    ) ?? [];
  const whys = present([
    lacking && `no node that it may use has enough ${lacking}`,
    ...nodes.map(({ why }) => why),
  ]);
  return problemOf(REASONS.Unschedulable, {
    summary: `${named(pod)} cannot be scheduled because ${whys.join(', and ') || obstacle} (${gist(message)}).`,
    advice:
      present([...nodes.map(each => each.advice), advice]).join(' ') ||
      REASONS.Unschedulable.advice,
    command: kubectl('describe', pod),
    path: [pod],
  });
}

/** The scheduler writes no condition while it waits for a volume to be created, nor when it is down. */
function unattendedProblem(judging: Judging, pod: Pod): Problem | undefined {
  const { scheduler = DEFAULT_SCHEDULER } = pod.data;
  const why =
    scheduler === DEFAULT_SCHEDULER
      ? 'kube-scheduler is probably not running'
      : `its schedulerName ${scheduler} probably names no running scheduler`;
  const problem =
    claimProblem(judging, pod) ??
    problemOf(REASONS.NotScheduled, {
      summary: `${named(pod)} has been Pending${sinceWords(pod.createdAt)} with no scheduling event, so ${why}.`,
      command: kubectl('describe', pod),
      path: [pod],
    });
  // A scheduler answers within seconds, unless the Pod has a volume to wait for.
  const isOverdue =
    pod.data.claims.length === 0 &&
    judging.view.passed((pod.createdAt ?? Infinity) + judging.grace.creation);
  return (isOverdue ? afterGrace : onlyAfterGrace)(judging, { ...problem, since: pod.createdAt });
}
