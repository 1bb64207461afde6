// The fields that all of Flux's objects share.
import { MINUTE, type Fields } from '../../../extension';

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

export const FLUX_KIND = { namespaced: true, role: 'base', managers: true } as const;

export function ownNamespace(object: Fields): string {
  return object.word('metadata', 'namespace') ?? '';
}

export function reconciled(object: Fields, timeout: (interval: number) => number): ReconciledData {
  const interval = object.duration('spec', 'interval') ?? MINUTE;
  return {
    interval,
    timeout: object.duration('spec', 'timeout') ?? timeout(interval),
    suspended: object.isTrue('spec', 'suspend'),
    handledRequest: object.string('status', 'lastHandledReconcileAt'),
  };
}
