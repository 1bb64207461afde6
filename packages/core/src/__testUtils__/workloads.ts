// Objects as Kubernetes writes them, in the namespace "shop". `rest` is merged in deeply.
import { ago } from './time';

export function merge(base: any, ...others: any[]): any {
  const isMap = value => value && typeof value === 'object' && !Array.isArray(value);
  return others.reduce((sum, other) => {
    if (!isMap(sum) || !isMap(other)) return other;
    const merged = Object.entries(other).map(([key, value]) => [key, merge(sum[key], value)]);
    return { ...sum, ...Object.fromEntries(merged) };
  }, base);
}

export const object = (apiVersion, kind, name, rest = {}) =>
  merge(
    { apiVersion, kind, metadata: { name, namespace: 'shop', creationTimestamp: ago('1h') } },
    rest,
  );

export const clusterObject = (apiVersion, kind, name, rest = {}) =>
  object(apiVersion, kind, name, merge({ metadata: { namespace: undefined } }, rest));

export const condition = (type, status, reason?, message?, since = '1h') => ({
  type,
  status,
  reason,
  message,
  lastTransitionTime: ago(since),
});

export const ownedBy = ({ apiVersion, kind, metadata }) => ({
  metadata: { ownerReferences: [{ apiVersion, kind, name: metadata.name, controller: true }] },
});

export const warning = (target, reason, message, since = '10m', rest = {}) =>
  object('v1', 'Event', `${target.metadata.name}.${reason}.${since}`, {
    type: 'Warning',
    involvedObject: {
      kind: target.kind,
      namespace: target.metadata.namespace,
      name: target.metadata.name,
    },
    reason,
    message,
    firstTimestamp: ago(since),
    lastTimestamp: ago(since),
    ...rest,
  });

const ended = (exitCode, reason, startedAt, finishedAt) => ({
  terminated: { exitCode, reason, startedAt: ago(startedAt), finishedAt: ago(finishedAt) },
});

/** Container statuses. */
export const states = {
  ready: { ready: true, state: { running: { startedAt: ago('1h') } } },
  unready: since => ({ state: { running: { startedAt: ago(since) } } }),
  waiting: (reason, message?) => ({ state: { waiting: { reason, message } } }),
  crashing: (restartCount = 4, exitCode = 1, reason = 'Error') => ({
    restartCount,
    state: { waiting: { reason: 'CrashLoopBackOff' } },
    lastState: ended(exitCode, reason, '40s', '30s'),
  }),
  restarted: (restartCount, runningFor, lastStarted) => ({
    ready: true,
    restartCount,
    state: { running: { startedAt: ago(runningFor) } },
    lastState: ended(1, 'Error', lastStarted, runningFor),
  }),
  exited: exitCode => ({ state: ended(exitCode, exitCode ? 'Error' : 'Completed', '2m', '1m') }),
};

export const template = (image = 'registry.example.com/web:2') => ({
  spec: { containers: [{ name: 'app', image, readinessProbe: { periodSeconds: 10 } }] },
});

export function pod(
  name,
  state: any = states.ready,
  { age = '1h', image = undefined, ...rest }: any = {},
) {
  const exitCode = state.state.terminated?.exitCode;
  const phases = { undefined: 'Running', 0: 'Succeeded' };
  return object(
    'v1',
    'Pod',
    name,
    merge(
      template(image),
      {
        metadata: { creationTimestamp: ago(age) },
        spec: { nodeName: 'node-a' },
        status: {
          phase: phases[exitCode] ?? 'Failed',
          conditions: [
            condition('Ready', state.ready ? 'True' : 'False', undefined, undefined, age),
          ],
          containerStatuses: [{ name: 'app', ...state }],
        },
      },
      rest,
    ),
  );
}

const readyCount = pods =>
  pods.filter(each => each.status.conditions?.[0]?.status === 'True').length;
const revision = number => ({
  metadata: { annotations: { 'deployment.kubernetes.io/revision': `${number}` } },
});

/** A Deployment, then its ReplicaSets and Pods. `old` are Pods of the revision before. */
export function deployment(
  name,
  pods = [pod(`${name}-new-a`)],
  { old = [], set = {}, apiVersion = 'apps/v1', kind = 'Deployment', ...rest }: any = {},
) {
  const all = [...pods, ...old];
  const replicas = rest.spec?.replicas ?? Math.max(pods.length, 1);
  const status = {
    observedGeneration: 1,
    replicas: all.length,
    updatedReplicas: pods.length,
    availableReplicas: readyCount(all),
  };
  const top = object(
    apiVersion,
    kind,
    name,
    merge(
      revision(2),
      { metadata: { generation: 1 }, spec: { replicas, template: template() }, status },
      rest,
    ),
  );
  const replicaSet = (hash, number, own, more) => {
    const made = object(
      'apps/v1',
      'ReplicaSet',
      `${name}-${hash}`,
      merge(ownedBy(top), revision(number), more),
    );
    return [made, ...own.map(each => merge(each, ownedBy(made)))];
  };
  return [
    top,
    ...replicaSet('new', 2, pods, merge({ spec: { replicas, template: top.spec.template } }, set)),
    ...replicaSet('old', 1, old, {
      metadata: { creationTimestamp: ago('48h') },
      spec: { replicas: old.length, template: template('registry.example.com/web:1') },
    }),
  ];
}

/** A workload that owns its Pods itself, then those. */
export function owner(apiVersion, kind, name, pods, rest = {}) {
  const counts = {
    observedGeneration: 1,
    replicas: pods.length,
    updatedReplicas: pods.length,
    availableReplicas: readyCount(pods),
  };
  const top = object(
    apiVersion,
    kind,
    name,
    merge(
      {
        metadata: { generation: 1 },
        spec: { replicas: pods.length, template: template() },
        status: counts,
      },
      rest,
    ),
  );
  return [top, ...pods.map(each => merge(each, ownedBy(top)))];
}

export const job = (name, pods, rest = {}) => owner('batch/v1', 'Job', name, pods, rest);

export const FAILED_JOB = {
  status: {
    conditions: [
      condition(
        'Failed',
        'True',
        'BackoffLimitExceeded',
        'Job has reached the specified backoff limit',
        '1m',
      ),
    ],
  },
};

export const node = (name, ready = 'True', since = '1h') =>
  clusterObject('v1', 'Node', name, {
    status: { conditions: [condition('Ready', ready, undefined, undefined, since)] },
  });
