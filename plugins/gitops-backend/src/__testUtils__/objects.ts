// Kubernetes objects, with just the fields that their controllers would have written.
export type Raw = Record<string, any>;
type Strings = Record<string, string>;

export const NOW = '2026-06-10T12:00:00Z';
export const COMMIT = '0f98b1f7eda33a4e9cfaab09506aa8094044085f';
const EARLIER = '2026-06-10T11:00:00Z';
const REVISION = `main@sha1:${COMMIT}`;

interface Meta {
  labels?: Strings;
  annotations?: Strings;
}

function object(apiVersion: string, kind: string, path: string, meta: Raw, rest: Raw): Raw {
  const [name, place] = path.split('/').reverse();
  const metadata = { name, namespace: place, uid: `${kind}/${path}`, generation: 1, ...meta };
  return { apiVersion, kind, metadata: { creationTimestamp: EARLIER, ...metadata }, ...rest };
}

function ownedBy({ apiVersion, kind, metadata: { name, uid } }: Raw): Raw {
  return { ownerReferences: [{ apiVersion, kind, name, uid, controller: true }] };
}

function condition(type: string, isTrue: boolean, reason: string, message = ''): Raw {
  const status = isTrue ? 'True' : 'False';
  return { type, status, reason, message, lastTransitionTime: EARLIER, observedGeneration: 1 };
}

export function namespace(name: string, annotations: Strings = {}): Raw {
  return object('v1', 'Namespace', name, { annotations }, {});
}

/** A Deployment at `namespace/name`, its ReplicaSet, its Pod `name-5d8f7-x1`, and an event if it crashes. */
export function workload(
  path: string,
  { labels = {}, annotations, crashes = false }: Meta & { crashes?: boolean } = {},
): Raw[] {
  const name = path.split('/')[1];
  const ready = crashes ? 0 : 1;
  const containers = [{ name: 'app', image: `registry.example.com/${name}-image:1` }];
  const podLabels = { app: name, ...labels };
  const spec = {
    replicas: 1,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: podLabels }, spec: { containers } },
  };
  const counts = { replicas: 1, readyReplicas: ready, availableReplicas: ready };
  const status = { ...counts, updatedReplicas: 1, observedGeneration: 1 };
  const meta = {
    labels,
    annotations: { 'deployment.kubernetes.io/revision': '1', ...annotations },
  };
  const deployment = object('apps/v1', 'Deployment', path, meta, { spec, status });
  const setMeta = { ...meta, ...ownedBy(deployment) };
  const set = object('apps/v1', 'ReplicaSet', `${path}-5d8f7`, setMeta, { spec, status });

  const crashed = { exitCode: 1, reason: 'Error', startedAt: EARLIER, finishedAt: EARLIER };
  const container = crashes
    ? {
        restartCount: 5,
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: { terminated: crashed },
      }
    : { restartCount: 0, state: { running: { startedAt: EARLIER } } };
  const podMeta = { labels: podLabels, ...ownedBy(set) };
  const pod = object('v1', 'Pod', `${path}-5d8f7-x1`, podMeta, {
    spec: { containers, restartPolicy: 'Always', nodeName: 'node-1' },
    status: {
      phase: 'Running',
      conditions: [condition('Ready', !crashes, '')],
      containerStatuses: [{ ...containers[0], ready: !crashes, ...container }],
    },
  });
  return crashes ? [deployment, set, pod, backOff(pod)] : [deployment, set, pod];
}

function backOff({ metadata: { name, namespace: inNamespace, uid } }: Raw): Raw {
  const event = {
    type: 'Warning',
    reason: 'BackOff',
    message: `Back-off restarting failed container app (event of ${name})`,
    involvedObject: { apiVersion: 'v1', kind: 'Pod', name, namespace: inNamespace, uid },
    count: 5,
    lastTimestamp: NOW,
  };
  return object('v1', 'Event', `${inNamespace}/${name}.1`, {}, event);
}

function applied(objects: Raw[]): Raw[] {
  return objects
    .filter(({ kind }) => ['Deployment', 'Kustomization', 'Application'].includes(kind))
    .map(({ apiVersion, kind, metadata }) => {
      const [group, version] = apiVersion.split('/');
      return { group, version, kind, namespace: metadata.namespace, name: metadata.name };
    });
}

export function gitRepository(): Raw {
  const spec = { interval: '1m', url: 'https://git.example.com/fleet', ref: { branch: 'main' } };
  const status = {
    observedGeneration: 1,
    artifact: { revision: REVISION, lastUpdateTime: EARLIER },
    conditions: [condition('Ready', true, 'Succeeded')],
  };
  const apiVersion = 'source.toolkit.fluxcd.io/v1';
  return object(apiVersion, 'GitRepository', 'flux-system/fleet', {}, { spec, status });
}

/** A Kustomization in `flux-system`. With `waitsFor` it is claimed up, and with `unhealthy` its checks fail. */
export function kustomization(
  name: string,
  applies: Raw[],
  { waitsFor, unhealthy, ...meta }: Meta & { waitsFor?: string; unhealthy?: boolean } = {},
): Raw {
  let ready = condition('Ready', true, 'ReconciliationSucceeded');
  if (unhealthy) ready = condition('Ready', false, 'HealthCheckFailed', 'health check failed');
  if (waitsFor) {
    const message = `dependency 'flux-system/${waitsFor}' is not ready`;
    ready = condition('Ready', false, 'DependencyNotReady', message);
  }
  const entries = applied(applies).map(entry => ({
    id: [entry.namespace, entry.name, entry.group, entry.kind].join('_'),
    v: entry.version,
  }));
  return object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', `flux-system/${name}`, meta, {
    spec: {
      interval: '10m',
      sourceRef: { kind: 'GitRepository', name: 'fleet' },
      wait: unhealthy,
      dependsOn: waitsFor && [{ name: waitsFor }],
    },
    status: {
      observedGeneration: 1,
      conditions: [ready],
      inventory: { entries },
      lastAppliedRevision: REVISION,
      lastAttemptedRevision: REVISION,
    },
  });
}

/** A synced Application, in `argocd` unless its name is `namespace/name`. */
export function application(
  name: string,
  applies: Raw[],
  { project = 'default', into, ...meta }: Meta & { project?: string; into?: string } = {},
): Raw {
  const source = { repoURL: 'https://git.example.com/apps', path: name, targetRevision: 'main' };
  const destination = into ? { name: into } : { server: 'https://kubernetes.default.svc' };
  const path = name.includes('/') ? name : `argocd/${name}`;
  return object('argoproj.io/v1alpha1', 'Application', path, meta, {
    spec: { project, source, destination, syncPolicy: { automated: {} } },
    status: {
      sync: { status: 'Synced', revision: COMMIT, comparedTo: { source, destination } },
      health: { status: 'Healthy' },
      reconciledAt: NOW,
      controllerNamespace: 'argocd',
      resources: applied(applies).map(resource => ({ ...resource, status: 'Synced' })),
      history: [{ id: 0, revision: COMMIT, deployedAt: EARLIER }],
    },
  });
}
