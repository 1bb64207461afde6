// Flux HelmReleases, all of one chart from a Helm repository.
import type { KubeObject } from '../../e2e/harness';
import { condition, inventoryOf, NAMESPACE, source } from './flux';
import { CHART, helmRecordsOf } from './helm';
import { DEPLOYED_AT, hex, type Service } from './services';
import { stored } from './stored';

const sourceRef = { kind: 'HelmRepository', name: 'charts' };
const chart = { chart: CHART.name, version: CHART.version, reconcileStrategy: 'ChartVersion' };
const INDEX_REVISION = `sha256:${hex('index', 64)}`;

export function helmRepository(): KubeObject {
  const spec = { url: 'https://charts.example.com' };
  return source(sourceRef.kind, sourceRef.name, spec, INDEX_REVISION);
}

/** The HelmRelease, its HelmChart, and the two records that Helm keeps of it. */
export function helmReleaseObjects(service: Service): KubeObject[] {
  const { name, namespace, image } = service;
  const chartName = `${namespace}-${name}`;
  const upgraded = `Helm upgrade succeeded for release ${namespace}/${name}.v2 with chart ${CHART.name}@${CHART.version}`;
  const snapshot = (version: number, status: string): KubeObject => ({
    name,
    namespace,
    version,
    status,
    chartName: CHART.name,
    chartVersion: CHART.version,
    digest: `sha256:${hex(`${name}/${version}`, 64)}`,
    configDigest: `sha256:${hex(`${image}/${version}`, 64)}`,
    firstDeployed: DEPLOYED_AT,
    lastDeployed: DEPLOYED_AT,
  });
  const release = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name, namespace, finalizers: ['finalizers.fluxcd.io'] },
    spec: {
      interval: '10m',
      chart: { spec: { ...chart, sourceRef: { ...sourceRef, namespace: NAMESPACE } } },
      values: { image },
    },
    status: {
      observedGeneration: 1,
      conditions: ['Ready', 'Released'].map(type =>
        condition(type, ['True', 'UpgradeSucceeded', upgraded]),
      ),
      helmChart: `${NAMESPACE}/${chartName}`,
      storageNamespace: namespace,
      history: [snapshot(2, 'deployed'), snapshot(1, 'superseded')],
      inventory: inventoryOf([service]),
      lastAttemptedGeneration: 1,
      lastAttemptedReleaseAction: 'upgrade',
      lastAttemptedRevision: CHART.version,
    },
  };
  const built = { observedSourceArtifactRevision: INDEX_REVISION };
  return [
    stored(release, 'kustomize-controller', 'helm-controller'),
    source('HelmChart', chartName, { ...chart, sourceRef }, CHART.version, built),
    ...helmRecordsOf(service, 1).slice(-2),
  ];
}
