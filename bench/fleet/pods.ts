import type { KubeObject } from '../../e2e/harness';
import {
  DEPLOYED_AT,
  type Fault,
  hex,
  type Service,
  SERVICES_PER_NODE,
  timestamp,
} from './services';
import { ownedBy, stored, uidOf } from './stored';

export type PodState = 'ready' | 'unready' | Fault;

const SETTINGS = ['DATABASE_HOST', 'QUEUE_HOST', 'CACHE_HOST', 'TRACING_HOST', 'FLAGS_HOST'];

export function podLabels({ name, entity, team }: Service): Record<string, string> {
  return {
    'app.kubernetes.io/name': name,
    'app.kubernetes.io/part-of': team,
    'backstage.io/kubernetes-id': entity,
  };
}

export function templateHash(service: Service): string {
  return hex(service.image, 10);
}

export function podTemplate(service: Service, labels = podLabels(service)): KubeObject {
  const probe = (path: string): KubeObject => ({
    httpGet: { path, port: 'http', scheme: 'HTTP' },
    timeoutSeconds: 1,
    periodSeconds: 10,
    successThreshold: 1,
    failureThreshold: 3,
  });
  const container = {
    name: 'app',
    image: service.image,
    imagePullPolicy: 'IfNotPresent',
    ports: [{ name: 'http', containerPort: 8080, protocol: 'TCP' }],
    env: SETTINGS.map(name => ({ name, value: `${hex(name, 8)}.${service.namespace}.svc` })),
    resources: { limits: { memory: '512Mi' }, requests: { cpu: '100m', memory: '256Mi' } },
    volumeMounts: [{ name: 'scratch', mountPath: '/tmp' }],
    livenessProbe: probe('/healthz'),
    readinessProbe: probe('/readyz'),
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true },
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
  };
  return {
    metadata: { labels, annotations: { 'prometheus.io/scrape': 'true' } },
    spec: {
      containers: [container],
      volumes: [{ name: 'scratch', emptyDir: {} }],
      serviceAccountName: service.name,
      securityContext: { runAsNonRoot: true },
      restartPolicy: 'Always',
      dnsPolicy: 'ClusterFirst',
      schedulerName: 'default-scheduler',
      terminationGracePeriodSeconds: 30,
    },
  };
}

/** `serial` counts a service's Pods from 0, replacements included. */
export function podName(service: Service, serial: number): string {
  return `${service.name}-${templateHash(service)}-${hex(`${service.name}/${serial}`, 5)}`;
}

export function pod(service: Service, serial: number): KubeObject {
  const replicaSet = `${service.name}-${templateHash(service)}`;
  const labels = { ...podLabels(service), 'pod-template-hash': templateHash(service) };
  const { metadata, spec } = podTemplate(service, labels);
  const [container] = spec.containers;
  const token = {
    name: `kube-api-access-${hex(podName(service, serial), 5)}`,
    projected: {
      sources: [
        { serviceAccountToken: { expirationSeconds: 3607, path: 'token' } },
        { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
      ],
    },
  };
  const mountPath = '/var/run/secrets/kubernetes.io/serviceaccount';
  container.volumeMounts.push({ name: token.name, readOnly: true, mountPath });
  const object = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      ...metadata,
      name: podName(service, serial),
      generateName: `${replicaSet}-`,
      namespace: service.namespace,
      ownerReferences: ownedBy('apps/v1', 'ReplicaSet', replicaSet),
    },
    spec: {
      ...spec,
      volumes: [...spec.volumes, token],
      nodeName: nodeName(Math.floor(service.index / SERVICES_PER_NODE)),
      tolerations: ['not-ready', 'unreachable'].map(taint => ({
        key: `node.kubernetes.io/${taint}`,
        operator: 'Exists',
        effect: 'NoExecute',
        tolerationSeconds: 300,
      })),
    },
    status: podStatus(service, service.fault ?? 'ready', DEPLOYED_AT),
  };
  return stored(object, 'kube-controller-manager', 'kubelet');
}

export function nodeName(index: number): string {
  return `node-${index}`;
}

export function podStatus(service: Service, state: PodState, since = timestamp()): KubeObject {
  const ready = state === 'ready';
  const condition = (type: string, isTrue = true): KubeObject => ({
    type,
    status: isTrue ? 'True' : 'False',
    reason: isTrue ? undefined : 'ContainersNotReady',
    lastTransitionTime: since,
  });
  const podIP = `10.1.${(service.index >> 8) % 256}.${service.index % 256}`;
  const status = {
    name: 'app',
    image: service.image,
    imageID: `${service.image.split(':')[0]}@sha256:${hex(service.image, 64)}`,
    containerID: `containerd://${hex(service.name + since, 64)}`,
    ready,
    started: ready,
    restartCount: 0,
    ...containerState(service, state, since),
  };
  return {
    phase: state === 'image-missing' ? 'Pending' : 'Running',
    conditions: [
      ...['PodReadyToStartContainers', 'Initialized', 'PodScheduled'].map(type => condition(type)),
      ...['Ready', 'ContainersReady'].map(type => condition(type, ready)),
    ],
    podIP,
    podIPs: [{ ip: podIP }],
    startTime: DEPLOYED_AT,
    containerStatuses: [status],
    qosClass: 'Burstable',
  };
}

function containerState(service: Service, state: PodState, since: string): KubeObject {
  if (state === 'crash-loop') {
    const terminated = { exitCode: 1, reason: 'Error', startedAt: since, finishedAt: since };
    const waiting = { reason: 'CrashLoopBackOff', message: 'back-off restarting failed container' };
    return { restartCount: 6, state: { waiting }, lastState: { terminated } };
  }
  if (state === 'image-missing') {
    const message = `failed to resolve reference "${service.image}": ${service.image}: not found`;
    return { state: { waiting: { reason: 'ErrImagePull', message } } };
  }
  return { state: { running: { startedAt: since } } };
}

export function podEvent(
  service: Service,
  serial: number,
  [type, reason, message]: [type: 'Normal' | 'Warning', reason: string, message: string],
): KubeObject {
  const { namespace } = service;
  const name = podName(service, serial);
  const object = {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: `${name}.${hex(name + reason, 16)}`, namespace },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid: uidOf('Pod', name) },
    type,
    reason,
    message,
    count: 1,
    firstTimestamp: DEPLOYED_AT,
    lastTimestamp: timestamp(),
    source: { component: 'kubelet' },
  };
  return stored(object, 'kubelet');
}
