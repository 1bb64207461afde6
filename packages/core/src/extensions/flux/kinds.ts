import {
  groupOf,
  internValue,
  isConfig,
  isKind,
  lenientList,
  MINUTE,
  removedConfig,
  SECOND,
  trimIgnoredFields,
  trimInventory,
  type Fields,
  type GroupKind,
  type IgnoredField,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
  type RemovedConfig,
} from '../../extension';
import { helmClaimKey } from '../helm';
import { helmReleaseName } from './helmReleaseName';
import { MESSAGES } from './messages';

export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';

export const FLUX_ANNOTATIONS = {
  requestedAt: 'reconcile.fluxcd.io/requestedAt',
  prune: 'kustomize.toolkit.fluxcd.io/prune',
  reconcile: 'kustomize.toolkit.fluxcd.io/reconcile',
  ssa: 'kustomize.toolkit.fluxcd.io/ssa',
  driftDetection: 'helm.toolkit.fluxcd.io/driftDetection',
};

export interface ReconciledData {
  interval: number;
  timeout: number;
  suspended: boolean;
  handledRequest?: string;
}

export interface SourceData extends ReconciledData {
  url?: string;
  ref?: string;
  /** An OCI Helm repository is never reconciled. */
  isStatic: boolean;
  artifact?: { revision: string; at?: number; originRevision?: string; originUrl?: string };
  /** Of a HelmChart. */
  chart?: { name: string; version?: string; source: ObjectName; valuesFiles: string[] };
  /** Of a HelmChart: the revision of its own source that it last looked at. */
  upstreamRevision?: string;
}

export interface Dependency {
  namespace: string;
  name: string;
  hasReadyExpr: boolean;
}

export interface FluxReleaseData extends ReconciledData {
  dependsOn: Dependency[];
  /** The Secret or ConfigMap with the kubeconfig of another cluster. */
  kubeConfig?: string;
  inventory?: ObjectName[];
  removedConfig?: RemovedConfig[];
  /** Kinds whose health the user has defined for Flux. An empty kind stands for its whole group. */
  ownHealthKinds: { group: string; kind: string }[];
  appliedRevision?: string;
  attemptedRevision?: string;
}

export interface KustomizationData extends FluxReleaseData {
  source: ObjectName;
  path?: string;
  components: string[];
  wait: boolean;
  healthChecks: ObjectName[];
  prunes: boolean;
  /** Those that are not optional. */
  substituteFrom: ObjectName[];
  prunesOnDelete: boolean;
  /** When its Ready condition last changed, which each run does. */
  ranAt?: number;
  appliedOriginRevision?: string;
  /** Newest first. */
  history: KustomizationRun[];
}

/** The runs that built the same manifests, with the same result. */
export interface KustomizationRun {
  revision?: string;
  originRevision?: string;
  /** Of the manifests. */
  digest?: string;
  result?: string;
  firstAt?: number;
  lastAt?: number;
  lastDuration?: number;
}

export interface HelmSnapshot {
  version: number;
  status?: string;
  action?: string;
  chart?: string;
  chartVersion?: string;
  at?: number;
}

export interface HelmReleaseData extends FluxReleaseData {
  /** Its own HelmChart, or what `chartRef` names. */
  source: ObjectName;
  /** Present where Flux makes the HelmChart. */
  chart?: SourceData['chart'];
  releaseName: string;
  targetNamespace: string;
  storageNamespace: string;
  valuesFrom: ObjectName[];
  /** Its last install or upgrade left out the chart's `crds/` folder. */
  skipsCrds: boolean;
  waits: boolean;
  /** `enabled` corrects drift, and `warn` only reports it. */
  driftDetection: string;
  ignored: IgnoredField[];
  /** How often a failed upgrade is tried again before it stalls. */
  retries: number;
  failedAttempts: number;
  attemptedGeneration?: number;
  attemptedDigest?: string;
  /** Newest first. */
  history: HelmSnapshot[];
}

export type Source = ObjectRecord<SourceData>;
export type Kustomization = ObjectRecord<KustomizationData>;
export type HelmRelease = ObjectRecord<HelmReleaseData>;
export type FluxRelease = Kustomization | HelmRelease;

/** The Kustomizations that depend on a release or name it in `healthChecks`. */
export function awaitedKey(
  cluster: string,
  { kind, namespace, name }: Omit<ObjectName, 'group'>,
): string {
  return `flux-awaited:${cluster}/${kind}/${namespace}/${name}`;
}

/** The Kustomizations that apply this ConfigMap or Secret along with a HelmRelease. */
export function valuesApplierKey(cluster: string, { kind, namespace, name }: ObjectName): string {
  return `flux-values:${cluster}/${kind}/${namespace}/${name}`;
}

function possibleValues(inventory: ObjectName[] = []): ObjectName[] {
  if (!inventory.some(({ kind }) => kind === 'HelmRelease')) return [];
  return inventory.filter(isConfig);
}

// A run names its revision here before it sets `lastAttemptedRevision`, which a missing path prevents.
function revisionBeingFetched(object: Fields): string | undefined {
  const running = conditionOf(object, 'Reconciling');
  return MESSAGES.fetchingRevision.exec(running?.message('message') ?? '')?.[1];
}

function conditionOf(object: Fields, type: string): Fields | undefined {
  return object.list('status', 'conditions').find(condition => condition.string('type') === type);
}

function withRemovedConfig<Data extends FluxReleaseData>(
  data: Data,
  before: FluxReleaseData,
  at?: number,
): Data {
  const removed = removedConfig(before.removedConfig, before.inventory, data.inventory, at);
  return removed ? { ...data, removedConfig: removed } : data;
}

function ownNamespace(object: Fields): string {
  return object.word('metadata', 'namespace') ?? '';
}

function reconciled(object: Fields, timeout: (interval: number) => number): ReconciledData {
  const interval = object.duration('spec', 'interval') ?? MINUTE;
  return {
    interval,
    timeout: object.duration('spec', 'timeout') ?? timeout(interval),
    suspended: object.isTrue('spec', 'suspend'),
    handledRequest: object.string('status', 'lastHandledReconcileAt'),
  };
}

function sourceName(reference: Fields, namespace: string): ObjectName {
  return {
    group: SOURCE_GROUP,
    kind: reference.word('kind') ?? 'GitRepository',
    namespace: reference.word('namespace') ?? namespace,
    name: reference.word('name') ?? '',
  };
}

function chartOf(spec: Fields, namespace: string): SourceData['chart'] {
  const name = spec.word('chart');
  if (!name) return undefined;
  return {
    name,
    version: spec.word('version'),
    valuesFiles: spec.words('valuesFiles'),
    source: sourceName(spec.at('sourceRef'), namespace),
  };
}

function release(object: Fields, timeout: (interval: number) => number): FluxReleaseData {
  const kubeConfig = object.at('spec', 'kubeConfig');
  return {
    ...reconciled(object, timeout),
    dependsOn: object.list('spec', 'dependsOn').map(dependency => ({
      namespace: dependency.word('namespace') ?? ownNamespace(object),
      name: dependency.word('name') ?? '',
      hasReadyExpr: dependency.has('readyExpr'),
    })),
    kubeConfig: kubeConfig.word('secretRef', 'name') ?? kubeConfig.word('configMapRef', 'name'),
    inventory: trimInventory(object),
    ownHealthKinds: object.list('spec', 'healthCheckExprs').map(check => ({
      group: groupOf(check.string('apiVersion') ?? ''),
      kind: check.string('kind') ?? '',
    })),
    appliedRevision: object.word('status', 'lastAppliedRevision'),
    attemptedRevision:
      revisionBeingFetched(object) ?? object.word('status', 'lastAttemptedRevision'),
  };
}

function retriesOf(action: Fields): number {
  const retries = action.number('remediation', 'retries') ?? 0;
  return retries < 0 || action.string('strategy', 'name') === 'RetryOnFailure' ? Infinity : retries;
}

/** By default an install creates them, and an upgrade does not. */
function skipsCrds(spec: Fields, version: number): boolean {
  if (version > 1) return (spec.string('upgrade', 'crds') ?? 'Skip') === 'Skip';
  return spec.string('install', 'crds') === 'Skip' || spec.isTrue('install', 'skipCRDs');
}

export function substitutionInputs(
  kustomization: Fields,
  namespace: string,
): (ObjectName & { optional: boolean })[] {
  return lenientList(kustomization, 'spec', 'postBuild', 'substituteFrom').map(input => ({
    group: '',
    kind: input.word('kind') ?? '',
    namespace,
    name: input.word('name') ?? '',
    optional: input.isTrue('optional'),
  }));
}

const FLUX_KIND = { namespaced: true, role: 'base', managers: true } as const;

export const KUSTOMIZATION: KindSpec<KustomizationData> = {
  ...FLUX_KIND,
  group: 'kustomize.toolkit.fluxcd.io',
  kind: 'Kustomization',
  plural: 'kustomizations',
  cost: 'Flux’s Kustomizations are not shown.',
  trim(object) {
    const policy = object.string('spec', 'deletionPolicy') ?? 'MirrorPrune';
    return {
      ...release(object, interval => Math.max(interval - 30 * SECOND, 30 * SECOND)),
      source: sourceName(object.at('spec', 'sourceRef'), ownNamespace(object)),
      path: object.message('spec', 'path'),
      components: object.words('spec', 'components'),
      wait: object.isTrue('spec', 'wait'),
      healthChecks: object.list('spec', 'healthChecks').map(check => ({
        group: groupOf(check.string('apiVersion') ?? 'apps/v1'),
        kind: check.word('kind') ?? '',
        namespace: check.word('namespace') ?? '',
        name: check.word('name') ?? '',
      })),
      prunes: object.isTrue('spec', 'prune'),
      ranAt: conditionOf(object, 'Ready')?.time('lastTransitionTime'),
      substituteFrom: substitutionInputs(object, ownNamespace(object)).filter(
        ({ optional }) => !optional,
      ),
      prunesOnDelete:
        policy === 'MirrorPrune' ? object.isTrue('spec', 'prune') : policy !== 'Orphan',
      appliedOriginRevision: object.word('status', 'lastAppliedOriginRevision'),
      history: object.list('status', 'history').map(entry => ({
        revision: entry.word('metadata', 'revision'),
        originRevision: entry.word('metadata', 'originRevision'),
        digest: entry.word('digest'),
        result: entry.word('lastReconciledStatus'),
        firstAt: entry.time('firstReconciled'),
        lastAt: entry.time('lastReconciled'),
        lastDuration: entry.duration('lastReconciledDuration'),
      })),
    };
  },
  remember: (data, before) => (data.prunes ? withRemovedConfig(data, before, data.ranAt) : data),
  indexKeys: ({ cluster, data }) => [
    ...[
      ...data.dependsOn.map(each => ({ ...each, kind: 'Kustomization' })),
      ...data.healthChecks,
    ].map(awaited => awaitedKey(cluster, awaited)),
    ...possibleValues(data.inventory).map(object => valuesApplierKey(cluster, object)),
  ],
};

export const HELM_RELEASE: KindSpec<HelmReleaseData> = {
  ...FLUX_KIND,
  group: 'helm.toolkit.fluxcd.io',
  kind: 'HelmRelease',
  plural: 'helmreleases',
  cost: 'Flux’s HelmReleases are not shown.',
  trim(object) {
    const [spec, status] = [object.at('spec'), object.at('status')];
    const namespace = ownNamespace(object);
    const name = object.string('metadata', 'name') ?? '';
    const chart = chartOf(spec.at('chart', 'spec'), namespace);
    const target = spec.word('targetNamespace');
    return {
      ...release(object, () => 5 * MINUTE),
      source: chart
        ? { ...chart.source, kind: 'HelmChart', name: `${namespace}-${name}` }
        : sourceName(spec.at('chartRef'), namespace),
      chart,
      releaseName: helmReleaseName(name, spec.string('releaseName'), target),
      targetNamespace: target ?? namespace,
      storageNamespace: spec.word('storageNamespace') ?? namespace,
      valuesFrom: spec.list('valuesFrom').map(reference => ({
        group: '',
        kind: reference.word('kind') ?? '',
        namespace,
        name: reference.word('name') ?? '',
      })),
      skipsCrds: skipsCrds(spec, status.list('history')[0]?.number('version') ?? 1),
      waits: !spec.isTrue(status.has('history') ? 'upgrade' : 'install', 'disableWait'),
      driftDetection: spec.word('driftDetection', 'mode') ?? 'disabled',
      ignored: internValue(
        spec
          .list('driftDetection', 'ignore')
          .flatMap(rule => trimIgnoredFields(rule.list('paths'), rule.at('target'))),
      ),
      retries: retriesOf(spec.at(status.has('history') ? 'upgrade' : 'install')),
      failedAttempts:
        (status.number('installFailures') ?? 0) + (status.number('upgradeFailures') ?? 0),
      attemptedGeneration: status.number('lastAttemptedGeneration'),
      attemptedDigest: status.string('lastAttemptedRevisionDigest'),
      history: status.list('history').map(entry => ({
        version: entry.number('version') ?? 0,
        status: entry.word('status'),
        action: entry.word('action'),
        chart: entry.word('chartName'),
        chartVersion: entry.word('chartVersion'),
        at: entry.time('lastDeployed'),
      })),
    };
  },
  remember: (data, before) => withRemovedConfig(data, before, data.history[0]?.at),
  indexKeys: ({ data }) =>
    [...new Set([data.storageNamespace, data.targetNamespace])].map(namespace =>
      helmClaimKey(namespace, data.releaseName),
    ),
};

export function isFluxRelease(kind: GroupKind): boolean {
  return isKind(kind, KUSTOMIZATION) || isKind(kind, HELM_RELEASE);
}

function sourceKind(kind: string, plural: string): KindSpec<SourceData> {
  return {
    ...FLUX_KIND,
    group: SOURCE_GROUP,
    kind,
    plural,
    cost: `Releases whose source is of the kind ${kind} are unknown.`,
    trim(object) {
      const [spec, artifact] = [object.at('spec'), object.at('status', 'artifact')];
      const revision = artifact.word('revision');
      const refField = ['commit', 'digest', 'name', 'semver', 'tag', 'branch'].find(field =>
        spec.has('ref', field),
      );
      return {
        ...reconciled(object, () => MINUTE),
        url: spec.message('url') ?? spec.message('endpoint'),
        ref: refField && spec.word('ref', refField),
        isStatic: spec.string('type') === 'oci',
        artifact: revision
          ? {
              revision,
              at: artifact.time('lastUpdateTime'),
              originRevision: artifact.word('metadata', 'org.opencontainers.image.revision'),
              originUrl: artifact.message('metadata', 'org.opencontainers.image.source'),
            }
          : undefined,
        chart: chartOf(spec, ownNamespace(object)),
        upstreamRevision: object.word('status', 'observedSourceArtifactRevision'),
      };
    },
  };
}

export const FLUX_KINDS: readonly KindSpec[] = [
  KUSTOMIZATION,
  HELM_RELEASE,
  sourceKind('GitRepository', 'gitrepositories'),
  sourceKind('OCIRepository', 'ocirepositories'),
  sourceKind('Bucket', 'buckets'),
  sourceKind('HelmRepository', 'helmrepositories'),
  sourceKind('HelmChart', 'helmcharts'),
  sourceKind('ExternalArtifact', 'externalartifacts'),
];
