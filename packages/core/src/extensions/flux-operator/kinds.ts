import {
  groupOf,
  trimInventory,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
} from '../../extension';

const GROUP = 'fluxcd.controlplane.io';

export const ANNOTATIONS = {
  reconcile: `${GROUP}/reconcile`,
  prune: `${GROUP}/prune`,
};

export interface Dependency extends ObjectName {
  /** Otherwise it only has to exist. */
  mustBeReady: boolean;
  hasReadyExpr: boolean;
}

// Inputs and templates may hold secrets, and are not read.
export interface ResourceSetData {
  wait: boolean;
  dependsOn: Dependency[];
  inventory: ObjectName[];
  /** A digest of the objects that it rendered. It has no source, and so no commit. */
  appliedRevision?: string;
  /** Newest first. */
  history: { digest: string; result?: string; firstAt?: number; lastAt?: number }[];
}

export type ResourceSet = ObjectRecord<ResourceSetData>;

export const RESOURCE_SET: KindSpec<ResourceSetData> = {
  group: GROUP,
  kind: 'ResourceSet',
  plural: 'resourcesets',
  namespaced: true,
  role: 'base',
  managers: true,
  cost: 'Flux Operator’s ResourceSets are not shown.',
  trim: object => ({
    wait: object.isTrue('spec', 'wait'),
    dependsOn: object.list('spec', 'dependsOn').map(dependency => ({
      group: groupOf(dependency.string('apiVersion') ?? ''),
      kind: dependency.word('kind') ?? '',
      namespace: dependency.word('namespace') ?? '',
      name: dependency.word('name') ?? '',
      mustBeReady: dependency.isTrue('ready'),
      hasReadyExpr: dependency.has('readyExpr'),
    })),
    inventory: trimInventory(object) ?? [],
    appliedRevision: object.word('status', 'lastAppliedRevision'),
    history: object.list('status', 'history').map(run => ({
      digest: run.word('digest') ?? '',
      result: run.word('lastReconciledStatus'),
      firstAt: run.time('firstReconciled'),
      lastAt: run.time('lastReconciled'),
    })),
  }),
};

export const SUCCEEDED = 'ReconciliationSucceeded';

export function isDisabled(annotation: string | undefined): boolean {
  return annotation?.toLowerCase() === 'disabled';
}
