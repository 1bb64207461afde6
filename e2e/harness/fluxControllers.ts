// Writes Flux's statuses step by step, as its controllers wrote those in testdata/cases/flux-recorded.
import { createHash } from 'node:crypto';
import type { Cluster } from './Cluster';
import { inventoryOf } from './flux';
import type { KubeObject } from './KubeApi';
import { timestamp } from './kubelet/containerState';
import { deployment } from './manifests';

const SOURCE_API = 'source.toolkit.fluxcd.io/v1';
const FIRST_INDEX = 'sha256:1111111';

const now = () => timestamp(Date.now());

export function condition(
  type: string,
  status: string,
  reason: string,
  message = '',
  observedGeneration = 1,
) {
  return { type, status, reason, message, lastTransitionTime: now(), observedGeneration };
}

function stored(revision: string, generation = 1) {
  return {
    observedGeneration: generation,
    conditions: ['Ready', 'ArtifactInStorage'].map(type =>
      condition(type, 'True', 'Succeeded', '', generation),
    ),
    artifact: {
      revision,
      digest: 'sha256:0',
      path: 'a.tgz',
      url: 'http://source-controller/a.tgz',
      lastUpdateTime: now(),
    },
  };
}

function inNamespace(namespace: string, objects: KubeObject[]) {
  return objects.map(each => ({ ...each, metadata: { ...each.metadata, namespace } }));
}

/** A GitRepository and a Kustomization with no `wait`, both `shop`. */
export async function playKustomization({ api }: Cluster, namespace: string) {
  const metadata = { name: 'shop', namespace };
  const ref = `Kustomization/${namespace}/shop`;
  let digest = '';
  let history: KubeObject[] = [];

  const fetch = (revision: string) =>
    api.patchStatus(`GitRepository/${namespace}/shop`, stored(revision));
  const run = (revision: string, step: string) =>
    api.patchStatus(ref, {
      lastAttemptedRevision: revision,
      conditions: [
        condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress'),
        condition('Reconciling', 'True', 'Progressing', `${step} for revision ${revision}`),
      ],
    });
  const apply = async (objects: KubeObject[]) => {
    const applied = inNamespace(namespace, objects);
    digest = `sha256:${createHash('sha256').update(JSON.stringify(applied)).digest('hex')}`;
    await api.apply(applied);
    await api.patchStatus(ref, { inventory: inventoryOf(applied) });
  };
  const finish = (revision: string) => {
    const entry = {
      digest,
      firstReconciled: history.find(each => each.digest === digest)?.firstReconciled ?? now(),
      lastReconciled: now(),
      lastReconciledDuration: '216.072581ms',
      lastReconciledStatus: 'ReconciliationSucceeded',
      metadata: { revision },
      totalReconciliations: 1,
    };
    history = [entry, ...history.filter(each => each.digest !== digest)];
    return api.patchStatus(ref, {
      observedGeneration: 1,
      lastAttemptedRevision: revision,
      lastAppliedRevision: revision,
      history,
      conditions: [condition('Ready', 'True', 'ReconciliationSucceeded')],
    });
  };
  const deploy = async (revision: string, objects: KubeObject[]) => {
    await fetch(revision);
    await apply(objects);
    await finish(revision);
  };

  await api.apply([
    {
      apiVersion: SOURCE_API,
      kind: 'GitRepository',
      metadata,
      spec: { interval: '1m', url: 'https://git.example.com/shop' },
    },
    {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata,
      spec: { interval: '10m', prune: true, sourceRef: { kind: 'GitRepository', name: 'shop' } },
    },
  ]);
  /** The event in which a run lists what it has changed. */
  const reportChanges = (...objects: string[]) =>
    api.apply({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: `shop.${history.length}`, namespace },
      involvedObject: {
        ...metadata,
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
      },
      type: 'Normal',
      reason: 'Progressing',
      message: objects.map(object => `${object} configured`).join('\n'),
      lastTimestamp: now(),
    });
  return { ref, fetch, run, apply, finish, deploy, reportChanges };
}

export interface HelmOptions {
  /** The chart lies in the GitRepository `shop`, and not in a HelmRepository. */
  inGit?: boolean;
  /** The name of a ConfigMap. */
  valuesFrom?: string;
}

/** The HelmRelease `web`, with its HelmChart. Its chart has one Deployment, `web`. */
export function playHelmRelease(
  { api }: Cluster,
  namespace: string,
  { inGit, valuesFrom }: HelmOptions,
) {
  const ref = `HelmRelease/${namespace}/web`;
  const chartRef = `HelmChart/${namespace}/${namespace}-web`;
  const sourceRef = inGit
    ? { kind: 'GitRepository', name: 'shop' }
    : { kind: 'HelmRepository', name: 'charts' };
  const workloads = inNamespace(namespace, [deployment({ name: 'web', image: 'shop/web:1' })]);
  let history: KubeObject[] = [];
  let attempt = { generation: 1, chartVersion: '', lastDeployed: '' };

  const manifest = ({ version = '1.0.0', tag = '1' } = {}): KubeObject => ({
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name: 'web' },
    spec: {
      interval: '10m',
      chart: { spec: { chart: 'web', version, sourceRef } },
      values: { tag },
      valuesFrom: valuesFrom && [{ kind: 'ConfigMap', name: valuesFrom }],
    },
  });
  const apply = (objects: KubeObject[]) => api.apply(inNamespace(namespace, objects));
  const fetchIndex = (revision: string) =>
    api.patchStatus(`HelmRepository/${namespace}/charts`, stored(revision));

  /** Sets these conditions, for the generation that the release has now, and keeps those of the other types. */
  const mark = async (
    conditions: [string, string, string, string][],
    status: KubeObject = {},
    drop: string[] = [],
  ) => {
    const release = await api.get(ref);
    const replaced = [...drop, ...conditions.map(([type]) => type)];
    await api.patchStatus(ref, {
      ...status,
      conditions: [
        ...conditions.map(each => condition(...each, release.metadata.generation)),
        ...(release.status?.conditions ?? []).filter(({ type }) => !replaced.includes(type)),
      ],
    });
  };
  /** helm-controller takes up a new spec, and copies it to the HelmChart. */
  const notice = async () => {
    const { spec } = await api.get(ref);
    const metadata = { name: `${namespace}-web`, namespace };
    await api.apply({
      apiVersion: SOURCE_API,
      kind: 'HelmChart',
      metadata,
      spec: { ...spec.chart.spec, interval: '10m' },
    });
    await mark([['Reconciling', 'True', 'Progressing', 'Fulfilling prerequisites']]);
  };
  const buildChart = async (version: string, from: string) => {
    const { metadata } = await api.get(chartRef);
    await api.patchStatus(chartRef, {
      ...stored(version, metadata.generation),
      observedSourceArtifactRevision: from,
    });
  };
  const stallChart = async (message: string, from = FIRST_INDEX) => {
    const { metadata, status } = await api.get(chartRef);
    const failed = (type: string, state: string) =>
      condition(type, state, 'InvalidChartReference', message, metadata.generation);
    await api.patchStatus(chartRef, {
      observedGeneration: metadata.generation,
      observedSourceArtifactRevision: from,
      conditions: [
        failed('Stalled', 'True'),
        failed('Ready', 'False'),
        failed('FetchFailed', 'True'),
        status.conditions.find(({ type }) => type === 'ArtifactInStorage'),
      ],
    });
  };
  const begin = async (objects: KubeObject[]) => {
    const { generation } = (await api.get(ref)).metadata;
    const chartVersion = (await api.get(chartRef)).status.artifact.revision;
    attempt = { generation, chartVersion, lastDeployed: now() };
    const message = "Running 'upgrade' action with timeout of 5m0s";
    await mark(
      [
        ['Reconciling', 'True', 'Progressing', message],
        ['Ready', 'Unknown', 'Progressing', message],
      ],
      {
        lastAttemptedGeneration: generation,
        lastAttemptedRevision: chartVersion,
        upgradeFailures: null,
      },
      ['Stalled'],
    );
    await apply(objects);
  };
  const ended = (status: string) => {
    const { generation, chartVersion, lastDeployed } = attempt;
    const fixed = {
      name: 'web',
      namespace,
      chartName: 'web',
      digest: 'sha256:0',
      configDigest: 'sha256:0',
    };
    history = [
      {
        ...fixed,
        version: history.length + 1,
        status,
        chartVersion,
        lastDeployed,
        firstDeployed: lastDeployed,
      },
      ...history,
    ];
    return { observedGeneration: generation, history, inventory: inventoryOf(workloads) };
  };
  const succeed = () =>
    mark(
      [
        ['Ready', 'True', 'UpgradeSucceeded', 'Helm upgrade succeeded'],
        ['Released', 'True', 'UpgradeSucceeded', 'Helm upgrade succeeded'],
      ],
      ended('deployed'),
      ['Reconciling'],
    );
  const stall = (error: string) => {
    const message = `Helm upgrade failed for release ${namespace}/web with chart web@${attempt.chartVersion}: ${error}`;
    return mark(
      [
        ['Stalled', 'True', 'RetriesExceeded', 'Failed to upgrade after 1 attempt(s)'],
        ['Ready', 'False', 'UpgradeFailed', message],
        ['Released', 'False', 'UpgradeFailed', message],
      ],
      { ...ended('failed'), upgradeFailures: 1 },
      ['Reconciling'],
    );
  };
  const install = async (commit: string) => {
    if (!inGit) {
      const spec = { interval: '10m', url: 'https://charts.example.com' };
      await apply([
        { apiVersion: SOURCE_API, kind: 'HelmRepository', metadata: { name: 'charts' }, spec },
      ]);
      await fetchIndex(FIRST_INDEX);
    }
    await notice();
    await buildChart('1.0.0', inGit ? commit : FIRST_INDEX);
    await begin(workloads);
    await succeed();
  };
  return {
    ref,
    chartRef,
    manifest,
    install,
    notice,
    fetchIndex,
    buildChart,
    stallChart,
    begin,
    apply,
    succeed,
    stall,
  };
}
