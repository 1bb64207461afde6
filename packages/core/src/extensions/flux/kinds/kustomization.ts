import {
  groupOf,
  isConfig,
  lenientList,
  SECOND,
  type Fields,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
} from '../../../extension';
import { FLUX_KIND, ownNamespace } from './common';
import { conditionOf, release, withRemovedConfig, type FluxReleaseData } from './release';
import { sourceName } from './sources';

export interface KustomizationData extends FluxReleaseData {
  source: ObjectName;
  path?: string;
  components: string[];
  wait: boolean;
  healthChecks: ObjectName[];
  prunes: boolean;
  substituteFrom: (ObjectName & { optional: boolean })[];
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

export type Kustomization = ObjectRecord<KustomizationData>;

/** The Kustomizations that depend on a release or name it in `healthChecks`. */
export function awaitedKey(
  cluster: string,
  { kind, namespace, name }: Omit<ObjectName, 'group'>,
): string {
  return `flux-awaited:${cluster}/${kind}/${namespace}/${name}`;
}

/** The Kustomizations that apply this ConfigMap or Secret. */
export function valuesApplierKey(cluster: string, { kind, namespace, name }: ObjectName): string {
  return `flux-values:${cluster}/${kind}/${namespace}/${name}`;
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
      substituteFrom: substitutionInputs(object, ownNamespace(object)),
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
    ...(data.inventory ?? []).filter(isConfig).map(object => valuesApplierKey(cluster, object)),
  ],
};
