// Releases that say that all is well, until `rest` says otherwise.
import { gzipSync } from 'node:zlib';
import { groupOf } from '../store/record';
import { ago } from './time';
import { condition, merge, object } from './workloads';

export const OLD = `main@sha1:${'a'.repeat(40)}`;
export const NEW = `main@sha1:${'b'.repeat(40)}`;

export const fluxCondition = (...args: Parameters<typeof condition>) => ({
  ...condition(...args),
  observedGeneration: 1,
});

export const fluxStatus = (...conditions) => ({ status: { conditions } });

export const notReady = (reason, message, since?) =>
  fluxStatus(fluxCondition('Ready', 'False', reason, message, since));

export const WAITING = notReady('DependencyNotReady', 'dependency is not ready');

const applied = objects =>
  objects.filter(each => each.kind !== 'Event' && !each.metadata.ownerReferences);

const flux = (apiVersion, kind, name, ...rest) =>
  object(
    apiVersion,
    kind,
    name,
    merge(
      {
        metadata: { generation: 1 },
        spec: { interval: '1m' },
        status: { observedGeneration: 1, conditions: [fluxCondition('Ready', 'True')] },
      },
      ...rest,
    ),
  );

const inventory = objects => ({
  entries: applied(objects).map(({ apiVersion, kind, metadata }) => ({
    id: [metadata.namespace ?? '', metadata.name, groupOf(apiVersion), kind].join('_'),
  })),
});

export const source = (kind, name, revision, rest = {}) =>
  flux(
    'source.toolkit.fluxcd.io/v1',
    kind,
    name,
    {
      spec: { url: 'https://git.example.com/fleet' },
      status: { artifact: { revision, lastUpdateTime: ago('10s') } },
    },
    rest,
  );

export const gitRepository = (revision = OLD, rest = {}) =>
  source('GitRepository', 'fleet', revision, rest);

export const kustomization = (name, objects: any[] = [], ...rest) =>
  flux(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    name,
    {
      spec: { interval: '10m', prune: true, sourceRef: { kind: 'GitRepository', name: 'fleet' } },
      status: {
        inventory: inventory(objects),
        lastAppliedRevision: OLD,
        lastAttemptedRevision: OLD,
      },
    },
    ...rest,
  );

export const dependsOn = (...names) => ({ spec: { dependsOn: names.map(name => ({ name })) } });

/** A HelmRelease, then its HelmChart and HelmRepository. */
export function helmRelease(name, objects: any[] = [], ...rest) {
  const chart = {
    chart: name,
    version: '1.0.0',
    sourceRef: { kind: 'HelmRepository', name: 'charts' },
  };
  const status = {
    inventory: inventory(objects),
    lastAttemptedRevision: '1.0.0',
    history: [{ version: 1, status: 'deployed', chartVersion: '1.0.0', lastDeployed: ago('1h') }],
  };
  return [
    flux(
      'helm.toolkit.fluxcd.io/v2',
      'HelmRelease',
      name,
      { spec: { chart: { spec: chart } }, status },
      ...rest,
    ),
    source('HelmChart', `shop-${name}`, '1.0.0', { spec: chart }),
    source('HelmRepository', 'charts', 'sha256:1234567'),
  ];
}

export const resource = ({ apiVersion, kind, metadata }, rest = {}) => ({
  group: groupOf(apiVersion),
  kind,
  namespace: metadata.namespace,
  name: metadata.name,
  status: 'Synced',
  syncWave: Number(metadata.annotations?.['argocd.argoproj.io/sync-wave'] ?? 0),
  ...rest,
});

export const inWave = wave => ({
  metadata: { annotations: { 'argocd.argoproj.io/sync-wave': `${wave}` } },
});

export const application = (name, objects: any[] = [], ...rest) =>
  object(
    'argoproj.io/v1alpha1',
    'Application',
    name,
    merge(
      {
        metadata: { finalizers: ['resources-finalizer.argocd.argoproj.io'] },
        spec: {
          source: { repoURL: 'https://git.example.com/fleet', path: name },
          destination: { name: 'in-cluster', namespace: 'shop' },
          syncPolicy: { automated: {} },
        },
        status: {
          sync: { status: 'Synced', revision: 'a'.repeat(40) },
          health: { status: 'Healthy' },
          reconciledAt: ago('1m'),
          history: [{ revision: 'a'.repeat(40), deployedAt: ago('1h') }],
          resources: applied(objects).map(each => resource(each)),
        },
      },
      ...rest,
    ),
  );

export const OUT_OF_SYNC = { status: { sync: { status: 'OutOfSync', revision: 'b'.repeat(40) } } };

export const syncing = (message, resources, since = '1h') => ({
  operation: {},
  status: {
    operationState: {
      phase: 'Running',
      message,
      startedAt: ago(since),
      syncResult: { revision: 'a'.repeat(40), resources },
    },
  },
});

export const argoConfig = (checksApplications: boolean) =>
  object('v1', 'ConfigMap', 'argocd-cm', {
    data: checksApplications
      ? { 'resource.customizations.health.argoproj.io_Application': 'return {}' }
      : {},
  });

export function helmRecord(
  name,
  version,
  status,
  objects: any[] = [],
  { age = '1h', ...rest }: any = {},
) {
  const manifest = applied(objects)
    .map(each => `---\n${JSON.stringify(each)}`)
    .join('\n');
  const packed = gzipSync(
    JSON.stringify(merge({ info: { last_deployed: ago(age) }, manifest }, rest)),
  );
  return object('v1', 'Secret', `sh.helm.release.v1.${name}.v${version}`, {
    metadata: {
      creationTimestamp: ago(age),
      labels: { owner: 'helm', name, version: `${version}`, status },
    },
    data: { release: Buffer.from(packed.toString('base64')).toString('base64') },
  });
}

export const ofHelmRelease = name => ({
  metadata: {
    annotations: { 'meta.helm.sh/release-name': name, 'meta.helm.sh/release-namespace': 'shop' },
  },
});
