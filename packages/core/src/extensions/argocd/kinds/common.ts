import { internValue, type Fields, type ObjectName } from '../../../extension';

export const ARGOCD_ANNOTATIONS = {
  syncOptions: 'argocd.argoproj.io/sync-options',
  skipReconcile: 'argocd.argoproj.io/skip-reconcile',
  trackingId: 'argocd.argoproj.io/tracking-id',
};

export function resourceName(resource: Fields): ObjectName {
  return {
    group: resource.word('group') ?? '',
    kind: resource.word('kind') ?? '',
    namespace: resource.word('namespace') ?? '',
    name: resource.word('name') ?? '',
  };
}

// With several sources, the singular fields are empty filler.
export function readRevisions(holder: Fields): string[] {
  const several = holder.words('revisions');
  const single = holder.word('revision');
  return several.length > 0 || !single ? several : internValue([single]);
}

export const ARGOCD_KIND = { group: 'argoproj.io', namespaced: true, role: 'base' } as const;
