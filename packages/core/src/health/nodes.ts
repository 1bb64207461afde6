import { NODE, unusableNodesKey } from '../kinds/infrastructure';
import type { Pod } from '../kinds/pods';
import { findCondition, type Condition, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';
import { gist, lastClauses, listed, named, sinceWords } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { KUBELET, SCHEDULER } from './messages';
import { problemOf, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

/** What a node's Ready condition says is wrong, going on from "because", and what to do. */
function whyNotReady(
  node: ObjectRecord,
  { status, message = '' }: Condition,
): { why: string; advice: string } {
  const on = `on node ${node.name}`;
  if (status === 'Unknown') {
    return {
      why: 'its kubelet has stopped posting its status',
      advice: `Check the machine, the kubelet service and the network ${on}.`,
    };
  }
  if (KUBELET.runtimeDown.test(message)) {
    return {
      why: `its container runtime is not working (${gist(message)})`,
      advice: `Restart containerd or CRI-O ${on}, and read its log.`,
    };
  }
  if (KUBELET.networkDown.test(message)) {
    return {
      why: `its network plugin is not ready (${lastClauses(message)})`,
      advice: `Check the Pod of the network plugin (CNI) ${on}.`,
    };
  }
  return {
    why: `its kubelet reports a problem: ${gist(message)}`,
    advice: `Read the kubelet’s log ${on}.`,
  };
}

/** A Pod on a dead node keeps its last status, so its containers still say that they run. */
export function deadNodeProblem(judging: Judging, pod: Pod): Problem | undefined {
  const node = pod.data.node && judging.view.get(NODE, pod.cluster, '', pod.data.node);
  const ready = node ? findCondition(node, 'Ready') : undefined;
  if (!node || !ready || ready.status === 'True') return undefined;
  const state = ready.status === 'Unknown' ? 'unreachable' : 'not ready';
  const { why, advice } = whyNotReady(node, ready);
  return afterGrace(
    judging,
    problemOf(REASONS.NodeNotReady, {
      summary: `Node ${node.name} has been ${state}${sinceWords(ready.at)} because ${why}, so ${named(pod)} on it ${pod.deletedAt ? 'cannot be replaced' : 'does not serve'}.`,
      advice: `${advice} If the machine is gone permanently, delete the Node object, which removes its Pods.`,
      command: kubectl('describe', node),
      path: [pod, node],
      since: ready.at,
      shared: { type: 'node', name: node.name },
      conditions: reported(node, ready),
    }),
  );
}

/** The cordoned and the dead nodes that the scheduler's message counts. */
export function unusableNodes(
  view: View,
  cluster: string,
  message: string,
): { why: string; advice: string }[] {
  const nodes = view
    .list(unusableNodesKey(cluster), NODE)
    .sort((a, b) => a.name.localeCompare(b.name));
  const cordoned = nodes.filter(({ data }) => data.cordoned).map(({ name }) => name);
  const which = cordoned.length === 1 ? `node ${cordoned[0]} is` : `nodes ${listed(cordoned)} are`;
  const dead = nodes.flatMap(node => {
    const ready = findCondition(node, 'Ready');
    if (!ready || ready.status === 'True') return [];
    const { why, advice } = whyNotReady(node, ready);
    return { why: `node ${node.name} is not ready since ${why}`, advice };
  });
  return present([
    SCHEDULER.deadNodeTaint.test(message) && dead[0],
    SCHEDULER.cordoned.test(message) && {
      why: `${cordoned.length > 0 ? which : 'nodes are'} cordoned`,
      advice: 'If the maintenance is over, allow scheduling again with "kubectl uncordon".',
    },
  ]);
}
