import { CLAIM, NODE, STORAGE_CLASS, type ClaimData } from '../kinds/infrastructure';
import type { Pod } from '../kinds/pods';
import { conditionIs, findCondition, idOf, type ObjectRecord } from '../store/record';
import { gist, named, sinceWords } from '../util/words';
import { afterGrace, onlyAfterGrace, type Judging } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { reported, type Problem } from './Problem';
import { REASONS } from './reasons';

const ADVICE: [RegExp, string][] = [
  [
    /Insufficient|Too many pods/,
    'Lower the Pod’s requests, or add a node that has room. If an autoscaler should have, check its limits.',
  ],
  [/volume node affinity/, 'Its volume is in a zone with no fitting node: add a node there.'],
  [
    /affinity|selector|topology spread/,
    'Correct the Pod’s nodeSelector, affinity or spread rules, or add a node that meets them.',
  ],
  [/taint/, 'Give the Pod a toleration for the taint, or add a node without it.'],
];

export function scheduledAt(pod: Pod): number | undefined {
  return findCondition(pod, 'PodScheduled')?.at ?? pod.createdAt;
}

export function unschedulableProblem(judging: Judging, pod: Pod): Problem | undefined {
  if (pod.data.phase === 'Pending' && !pod.data.node && !findCondition(pod, 'PodScheduled'))
    return unattendedProblem(judging, pod);
  const condition = conditionIs(pod, 'PodScheduled', 'False');
  if (!condition || condition.reason === 'SchedulingGated') return undefined;
  const message = (condition.message ?? '').replace(
    /\s*(no new claims to deallocate, )?preemption:.*/s,
    '',
  );
  const lacking = /Insufficient ([\w./-]*\w)/.exec(message)?.[1];
  const claim = /claim|volume/i.test(message)
    ? pod.data.claims.map(name => claimProblem(judging, pod, name, message)).find(Boolean)
    : undefined;
  const events = judging.view
    .warnings(pod)
    .filter(({ data }) => data.reason === 'FailedScheduling');
  return afterGrace(judging, {
    status: 'failing',
    reason: REASONS.Unschedulable,
    summary: `${named(pod)} cannot be scheduled because ${lacking ? `no node that it may use has enough ${lacking}` : 'no node fits it'} (${gist(message)}).`,
    advice:
      ADVICE.find(([pattern]) => pattern.test(message))?.[1] ??
      'Change the Pod or the nodes so that one fits.',
    command: kubectl('describe', pod),
    path: [pod],
    ...claim,
    since: condition.at ?? pod.createdAt,
    conditions: reported(pod, condition),
    events: [...(claim?.events ?? []), ...events],
    grace: 'scheduling',
  });
}

/** The scheduler writes no condition while it waits for a volume to be made, nor when it is down. */
function unattendedProblem(judging: Judging, pod: Pod): Problem | undefined {
  return onlyAfterGrace(judging, {
    status: 'failing',
    reason: REASONS.NotScheduled,
    summary: `No scheduler has looked at ${named(pod)}${sinceWords(pod.createdAt)}.`,
    advice: 'Check that the scheduler runs, and the Pod’s schedulerName.',
    command: kubectl('describe', pod),
    path: [pod],
    since: pod.createdAt,
    ...pod.data.claims.map(name => claimProblem(judging, pod, name, '')).find(Boolean),
    grace: 'scheduling',
  });
}

function claimProblem(
  judging: Judging,
  pod: Pod,
  name: string,
  message: string,
): Partial<Problem> | undefined {
  const id = idOf(CLAIM, pod.cluster, pod.namespace, name);
  const lookup = judging.view.find(id, CLAIM);
  const waits = `${named(pod)} cannot be scheduled because its claim ${name}`;
  if (
    lookup.state === 'missing' ||
    (lookup.state === 'unseen' && message.includes(`"${name}" not found`))
  ) {
    return {
      reason: REASONS.ClaimMissing,
      summary: `${waits} does not exist.`,
      advice: `Create ${named(id)}, or correct its name in the workload.`,
      command: kubectlIn(pod, 'get', 'persistentvolumeclaims'),
      path: [pod, id],
    };
  }
  if (lookup.state === 'unseen' || lookup.record.data.phase === 'Bound') return undefined;
  const { why, path, ...rest } = whyUnbound(judging, lookup.record);
  return { ...rest, summary: `${waits} ${why}.`, path: [pod, ...path] };
}

function whyUnbound(
  { view }: Judging,
  claim: ObjectRecord<ClaimData>,
): Pick<Problem, 'reason' | 'advice' | 'command' | 'path' | 'events'> & { why: string } {
  const events = view.warnings(claim);
  const className = claim.data.storageClass;
  const storageClass = idOf(STORAGE_CLASS, claim.cluster, '', className ?? '');
  if (className && view.find(storageClass).state === 'missing') {
    return {
      reason: REASONS.StorageClassMissing,
      why: `asks for the storage class ${className}, which does not exist`,
      advice: `Create that class, or delete the claim and apply it with one that exists: a claim’s class cannot be changed.`,
      command: kubectlIn({ cluster: claim.cluster }, 'get', 'storageclasses'),
      path: [claim, storageClass],
      events,
    };
  }
  return {
    reason: REASONS.ClaimUnbound,
    why: `has no volume${events[0] ? `: ${gist(events[0].data.message)}` : ' yet'}`,
    advice: className
      ? `Check the provisioner of the storage class ${className}, and its quota.`
      : 'The claim names no storage class: give it one, or make one the default.',
    command: kubectl('describe', claim),
    path: [claim],
    events,
  };
}

/** A Pod on a dead node keeps its last status, so its containers still say that they run. */
export function deadNodeProblem(judging: Judging, pod: Pod): Problem | undefined {
  const node = pod.data.node && judging.view.get(NODE, pod.cluster, '', pod.data.node);
  const ready = node ? findCondition(node, 'Ready') : undefined;
  if (!node || !ready || ready.status === 'True') return undefined;
  const state = ready.status === 'Unknown' ? 'unreachable' : 'not ready';
  return afterGrace(judging, {
    status: 'failing',
    reason: REASONS.NodeNotReady,
    summary: `Node ${node.name} has been ${state}${sinceWords(ready.at)}, so ${named(pod)} on it ${pod.deletedAt ? 'cannot be replaced' : 'does not serve'}.`,
    advice: `Bring node ${node.name} back, or delete the Node object if the machine is gone for good: its Pods are then removed.`,
    command: kubectl('describe', node),
    path: [pod, node],
    since: ready.at,
    shared: { type: 'node', name: node.name },
    conditions: reported(node, ready),
    grace: 'scheduling',
  });
}
