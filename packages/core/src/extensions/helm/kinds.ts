import {
  isConfig,
  type Fields,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
} from '../../extension';
import { repack } from './repack';
import { unpackRecord, unpackRecordInSlices, type RecordContent } from './unpack';

/** The kind in a plain release's ref. No object has it. */
export const HELM_KIND = 'Helm';

export const HELM_ANNOTATIONS = {
  releaseName: 'meta.helm.sh/release-name',
  releaseNamespace: 'meta.helm.sh/release-namespace',
  resourcePolicy: 'helm.sh/resource-policy',
};

export interface HelmRecordData {
  release: string;
  version: number;
  status: string;
  /** Absent for a superseded revision, which is never unpacked. */
  content?: RecordContent;
  /** Of a superseded revision, the ConfigMaps and Secrets, if it was seen before that. */
  config?: ObjectName[];
  /** Why it could not be unpacked. Its labels still tell its status. */
  unpackError?: string;
}

export type HelmRecord = ObjectRecord<HelmRecordData>;

export function helmRecordsKey(cluster: string, namespace: string, release: string): string {
  return `helm-records:${cluster}/${namespace}/${release}`;
}

/** The objects that have a release's annotations. */
export function helmObjectsKey(cluster: string, namespace: string, release: string): string {
  return `helm-objects:${cluster}/${namespace}/${release}`;
}

/** The HelmReleases, in any cluster, that manage a Helm release of this name. */
export function helmClaimKey(namespace: string, release: string): string {
  return `helm-claim:${namespace}/${release}`;
}

type Unpacked = Pick<HelmRecordData, 'content' | 'unpackError'>;

/** By the Secret as it was parsed, from `prepare` until that is dropped. */
const prepared = new WeakMap<object, Unpacked>();

function isSuperseded(secret: Fields): boolean {
  return secret.word('metadata', 'labels', 'status') === 'superseded';
}

export const HELM_RECORD: KindSpec<HelmRecordData> = {
  group: '',
  kind: 'Secret',
  plural: 'secrets',
  namespaced: true,
  role: 'helm-records',
  labelSelector: 'owner=helm',
  large: true,
  cost: 'Plain Helm releases are checked by their workloads only. Failed hooks and stuck upgrades are not detected.',
  async prepare(secret) {
    if (secret.string('metadata', 'labels', 'owner') !== 'helm' || isSuperseded(secret)) return;
    const unpacked = await unpackRecordInSlices(secret.document('data', 'release')).then(
      content => ({ content }),
      (error: Error) => ({ unpackError: error.message }),
    );
    prepared.set(secret.value as object, unpacked);
  },
  trim(secret) {
    const labels = secret.at('metadata', 'labels');
    const [release, version] = [labels.word('name'), labels.number('version')];
    if (labels.string('owner') !== 'helm' || !release || version === undefined) return undefined;
    const known = { release, version, status: labels.word('status') ?? 'unknown' };
    if (isSuperseded(secret)) return known;
    const unpacked = prepared.get(secret.value as object);
    if (unpacked) return { ...known, ...unpacked };
    try {
      return { ...known, content: unpackRecord(secret.document('data', 'release')) };
    } catch (error) {
      return { ...known, unpackError: (error as Error).message };
    }
  },
  remember: (data, before) =>
    data.content
      ? data
      : { ...data, config: before.config ?? before.content?.objects.filter(isConfig) },
  standIn: (copy, data) => Object.assign(copy, { data: repack(data) }),
  indexKeys: ({ cluster, namespace, data }) => [helmRecordsKey(cluster, namespace, data.release)],
};
