import {
  MINUTE,
  type Fields,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
} from '../../../extension';
import { FLUX_KIND, ownNamespace, reconciled, type ReconciledData } from './common';

export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';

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

export type Source = ObjectRecord<SourceData>;

export function sourceName(reference: Fields, namespace: string): ObjectName {
  return {
    group: SOURCE_GROUP,
    kind: reference.word('kind') ?? 'GitRepository',
    namespace: reference.word('namespace') ?? namespace,
    name: reference.word('name') ?? '',
  };
}

export function chartOf(spec: Fields, namespace: string): SourceData['chart'] {
  const name = spec.word('chart');
  if (!name) return undefined;
  return {
    name,
    version: spec.word('version'),
    valuesFiles: spec.words('valuesFiles'),
    source: sourceName(spec.at('sourceRef'), namespace),
  };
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

export const SOURCE_KINDS: readonly KindSpec[] = [
  sourceKind('GitRepository', 'gitrepositories'),
  sourceKind('OCIRepository', 'ocirepositories'),
  sourceKind('Bucket', 'buckets'),
  sourceKind('HelmRepository', 'helmrepositories'),
  sourceKind('HelmChart', 'helmcharts'),
  sourceKind('ExternalArtifact', 'externalartifacts'),
];
