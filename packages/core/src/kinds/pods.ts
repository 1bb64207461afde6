import type { Fields } from '../store/Fields';
import { namespaceKey } from '../store/indexKeys';
import { internValue } from '../store/intern';
import type { KindSpec } from '../store/KindSpec';
import { parseObjectKey, type ObjectRecord } from '../store/record';
import { compact } from '../util/collections';
import { trimPodPorts, type PodPort } from './ports';
import { trimProbe, type Probe, type ProbeType } from './probes';

export interface Run {
  exitCode: number;
  reason?: string;
  message?: string;
  startedAt?: number;
  finishedAt?: number;
}

export interface ContainerSpec {
  name: string;
  image: string;
  role: 'init' | 'sidecar' | 'main';
  probes: Partial<Record<ProbeType, Probe>>;
  memoryLimit?: string;
}

export interface Container {
  spec: ContainerSpec;
  ready: boolean;
  restarts: number;
  waiting?: { reason?: string; message?: string };
  runningSince?: number;
  ended?: Run;
  previous?: Run;
}

export interface PodData {
  phase?: string;
  reason?: string;
  message?: string;
  node?: string;
  scheduler?: string;
  restartPolicy: string;
  containers: Container[];
  claims: string[];
  ports: PodPort[];
}

export type Pod = ObjectRecord<PodData>;

/** The Pods of a Deployment or Rollout, for a dump that has no ReplicaSets to lead to them. */
export function replicaPodsKey(cluster: string, namespace: string, workload: string): string {
  return `replica-pods:${cluster}/${namespace}/${workload}`;
}

export const POD: KindSpec<PodData> = {
  group: '',
  kind: 'Pod',
  plural: 'pods',
  namespaced: true,
  role: 'base',
  workload: true,
  dropsFieldOwners: true,
  cost: 'Every release that runs Pods is unknown.',
  conditions: ['Ready', 'PodScheduled', 'PodReadyToStartContainers'],
  // The others explain a container that has not started.
  conditionsFor: data => (hasStarted(data) ? ['Ready'] : undefined),
  trim: pod => ({
    phase: pod.word('status', 'phase'),
    reason: pod.word('status', 'reason'),
    message: pod.message('status', 'message'),
    node: pod.word('spec', 'nodeName'),
    scheduler: pod.word('spec', 'schedulerName'),
    restartPolicy: pod.word('spec', 'restartPolicy') ?? 'Always',
    containers: compact([
      ...containers(pod, 'initContainers', 'initContainerStatuses'),
      ...containers(pod, 'containers', 'containerStatuses'),
    ]),
    ports: trimPodPorts(pod),
    claims: internValue(
      pod
        .list('spec', 'volumes')
        .flatMap(volume => volume.string('persistentVolumeClaim', 'claimName') ?? []),
    ),
  }),
  indexKeys({ cluster, namespace, owner }) {
    const parent = owner ? parseObjectKey(owner) : undefined;
    const keys = [namespaceKey(cluster, namespace)];
    if (parent?.kind !== 'ReplicaSet') return keys;
    return [...keys, replicaPodsKey(cluster, namespace, parent.name.replace(/-[^-]*$/, ''))];
  },
};

function hasStarted({ node, containers: all }: PodData): boolean {
  return Boolean(node) && all.some(each => each.runningSince) && !all.some(each => each.waiting);
}

function containers(pod: Fields, specField: string, statusField: string): Container[] {
  const statuses = pod.list('status', statusField);
  return pod.list('spec', specField).map(container => {
    const name = container.word('name') ?? '';
    const status = statuses.find(each => each.string('name') === name);
    const initRole = container.string('restartPolicy') === 'Always' ? 'sidecar' : 'init';
    return {
      spec: internValue<ContainerSpec>({
        name,
        image: container.word('image') ?? '',
        role: specField === 'containers' ? 'main' : initRole,
        probes: internValue({
          startup: trimProbe(container.at('startupProbe')),
          liveness: trimProbe(container.at('livenessProbe')),
          readiness: trimProbe(container.at('readinessProbe')),
        }),
        memoryLimit: container.word('resources', 'limits', 'memory'),
      }),
      ready: status?.isTrue('ready') ?? false,
      restarts: status?.number('restartCount') ?? 0,
      waiting: status?.has('state', 'waiting')
        ? {
            reason: status.word('state', 'waiting', 'reason'),
            message: status.message('state', 'waiting', 'message'),
          }
        : undefined,
      runningSince: status?.time('state', 'running', 'startedAt'),
      ended: run(status?.at('state', 'terminated')),
      previous: run(status?.at('lastState', 'terminated')),
    };
  });
}

function run(terminated: Fields | undefined): Run | undefined {
  if (!terminated?.has()) return undefined;
  return {
    exitCode: terminated.number('exitCode') ?? 0,
    reason: terminated.word('reason'),
    message: terminated.message('message'),
    startedAt: terminated.time('startedAt'),
    finishedAt: terminated.time('finishedAt'),
  };
}

export function staysRunning({ data }: Pod): boolean {
  return data.restartPolicy === 'Always';
}
