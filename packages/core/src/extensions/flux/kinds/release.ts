// The fields that Kustomizations and HelmReleases share.
import {
  groupOf,
  removedConfig,
  trimInventory,
  type Fields,
  type ObjectName,
  type RemovedConfig,
} from '../../../extension';
import { MESSAGES } from '../messages';
import { ownNamespace, reconciled, type ReconciledData } from './common';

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

export function release(object: Fields, timeout: (interval: number) => number): FluxReleaseData {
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

// A run names its revision here before it sets `lastAttemptedRevision`, which a missing path prevents.
function revisionBeingFetched(object: Fields): string | undefined {
  const running = conditionOf(object, 'Reconciling');
  return MESSAGES.fetchingRevision.exec(running?.message('message') ?? '')?.[1];
}

export function conditionOf(object: Fields, type: string): Fields | undefined {
  return object.list('status', 'conditions').find(condition => condition.string('type') === type);
}

export function withRemovedConfig<Data extends FluxReleaseData>(
  data: Data,
  before: FluxReleaseData,
  at?: number,
): Data {
  const removed = removedConfig(before.removedConfig, before.inventory, data.inventory, at);
  return removed ? { ...data, removedConfig: removed } : data;
}
