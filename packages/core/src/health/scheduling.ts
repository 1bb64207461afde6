import { NODE } from '../kinds/infrastructure';
import type { Pod } from '../kinds/pods';
import { conditionIs, findCondition } from '../store/record';
import { gist, named, sinceWords } from '../util/words';
import { claimProblem } from './claims';
import { afterGrace, onlyAfterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { SCHEDULER } from './messages';
import { problemOf, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

const ADVICE: [RegExp, string][] = [
  [
    SCHEDULER.insufficient,
    'Lower the Pod’s requests, or add a node that has room. If you use a cluster autoscaler, check whether it has reached its maximum.',
  ],
  [
    SCHEDULER.volumeZone,
    'The Pod’s volume is in a zone where no node fits. Add a node in that zone.',
  ],
  [
    SCHEDULER.placementRules,
    'Correct the Pod’s nodeSelector, affinity or spread rules, or add a node that meets them.',
  ],
  [SCHEDULER.taint, 'Give the Pod a toleration for the taint, or add a node without the taint.'],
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
  const lacking = SCHEDULER.insufficient.exec(message)?.[1];
  const problem =
    (SCHEDULER.aboutVolumes.test(message) ? claimProblem(judging, pod, message) : undefined) ??
    problemOf(REASONS.Unschedulable, {
      summary: `${named(pod)} cannot be scheduled because ${lacking ? `no node that it may use has enough ${lacking}` : 'no node fits it'} (${gist(message)}).`,
      advice:
        ADVICE.find(([pattern]) => pattern.test(message))?.[1] ?? REASONS.Unschedulable.advice,
      command: kubectl('describe', pod),
      path: [pod],
    });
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

/** The scheduler writes no condition while it waits for a volume to be created, nor when it is down. */
function unattendedProblem(judging: Judging, pod: Pod): Problem | undefined {
  const problem =
    claimProblem(judging, pod) ??
    problemOf(REASONS.NotScheduled, {
      summary: `No scheduler has tried to place ${named(pod)}${sinceWords(pod.createdAt)}.`,
      command: kubectl('describe', pod),
      path: [pod],
    });
  return onlyAfterGrace(judging, { ...problem, since: pod.createdAt });
}

/** A Pod on a dead node keeps its last status, so its containers still say that they run. */
export function deadNodeProblem(judging: Judging, pod: Pod): Problem | undefined {
  const node = pod.data.node && judging.view.get(NODE, pod.cluster, '', pod.data.node);
  const ready = node ? findCondition(node, 'Ready') : undefined;
  if (!node || !ready || ready.status === 'True') return undefined;
  const state = ready.status === 'Unknown' ? 'unreachable' : 'not ready';
  return afterGrace(
    judging,
    problemOf(REASONS.NodeNotReady, {
      summary: `Node ${node.name} has been ${state}${sinceWords(ready.at)}, so ${named(pod)} on it ${pod.deletedAt ? 'cannot be replaced' : 'does not serve'}.`,
      advice: `Bring node ${node.name} back, or delete the Node object if the machine is gone permanently. Its Pods are then removed.`,
      command: kubectl('describe', node),
      path: [pod, node],
      since: ready.at,
      shared: { type: 'node', name: node.name },
      conditions: reported(node, ready),
    }),
  );
}
