import type { Fields } from '../store/Fields';
import { internValue } from '../store/intern';
import type { KindSpec } from '../store/KindSpec';
import type { Labels } from '../store/record';

export interface ClaimData {
  phase?: string;
  storageClass?: string;
  /** Kept while it is Pending. */
  wants?: {
    volume?: string;
    size?: string;
    accessModes: string[];
    labels: Labels;
    /** The scheduler has chosen a node, and waits for the volume. */
    hasNode: boolean;
    /** Kubernetes has asked a provisioner to create the volume. */
    hasProvisioner: boolean;
  };
}

export interface VolumeData {
  phase?: string;
  storageClass: string;
  size?: string;
  accessModes: string[];
  /** `namespace/name` */
  claim?: string;
  /** A person created it, for any claim that fits. */
  isStatic: boolean;
}

export function staticVolumesKey(cluster: string, storageClass: string): string {
  return `static-volumes:${cluster}/${storageClass}`;
}

export const CLAIM: KindSpec<ClaimData> = {
  group: '',
  kind: 'PersistentVolumeClaim',
  plural: 'persistentvolumeclaims',
  namespaced: true,
  role: 'base',
  cost: 'A Pod that waits for a volume is not traced to its claim.',
  trim(claim) {
    const phase = claim.word('status', 'phase');
    return {
      phase,
      storageClass: claim.word('spec', 'storageClassName'),
      wants: phase === 'Pending' ? wantedVolume(claim) : undefined,
    };
  },
};

function wantedVolume(claim: Fields): ClaimData['wants'] {
  return {
    volume: claim.string('spec', 'volumeName'),
    size: claim.word('spec', 'resources', 'requests', 'storage'),
    accessModes: claim.words('spec', 'accessModes'),
    labels: claim.labels(['spec', 'selector', 'matchLabels']),
    hasNode: claim.has('metadata', 'annotations', 'volume.kubernetes.io/selected-node'),
    hasProvisioner: claim.has(
      'metadata',
      'annotations',
      'volume.kubernetes.io/storage-provisioner',
    ),
  };
}

export const VOLUME: KindSpec<VolumeData> = {
  group: '',
  kind: 'PersistentVolume',
  plural: 'persistentvolumes',
  namespaced: false,
  role: 'base',
  optional: true,
  cost: 'A Pending claim is not traced to a volume that is taken or does not fit.',
  trim(volume) {
    const claim = volume.at('spec', 'claimRef');
    return {
      phase: volume.word('status', 'phase'),
      storageClass: volume.word('spec', 'storageClassName') ?? '',
      size: volume.word('spec', 'capacity', 'storage'),
      accessModes: volume.words('spec', 'accessModes'),
      claim: claim.has() ? `${claim.string('namespace')}/${claim.string('name')}` : undefined,
      isStatic: !volume.has('metadata', 'annotations', 'pv.kubernetes.io/provisioned-by'),
    };
  },
  indexKeys: ({ cluster, data }) =>
    data.isStatic ? [staticVolumesKey(cluster, data.storageClass)] : [],
};

export const STORAGE_CLASS: KindSpec<{ provisions: boolean }> = {
  group: 'storage.k8s.io',
  kind: 'StorageClass',
  plural: 'storageclasses',
  namespaced: false,
  role: 'base',
  cost: 'A claim is not traced to a storage class that does not exist.',
  trim: storageClass =>
    internValue({
      provisions: storageClass.string('provisioner') !== 'kubernetes.io/no-provisioner',
    }),
};
