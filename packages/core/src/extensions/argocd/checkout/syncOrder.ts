// When a sync applies an object: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
import type { Manifest } from '../../../extension';

const PHASES = ['PreSync', 'Sync', 'PostSync'];
const HELM_HOOKS: Record<string, string> = {
  'pre-install': 'PreSync',
  'pre-upgrade': 'PreSync',
  'post-install': 'PostSync',
  'post-upgrade': 'PostSync',
};

export interface SyncOrder {
  isHook: boolean;
  /** The first in which it is applied. Absent if no ordinary sync applies it. */
  phase?: string;
  wave: number;
}

/** What an ApplicationSet makes comes with the set, whatever its own annotations say. */
export function syncOrderOf(manifest: Manifest): SyncOrder {
  const annotations = (manifest.madeBy ?? manifest).object.at('metadata', 'annotations');
  const list = (key: string): string[] | undefined =>
    annotations
      .string(key)
      ?.split(',')
      .map(each => each.trim());
  const hooks =
    list('argocd.argoproj.io/hook') ??
    list('helm.sh/hook')
      ?.filter(hook => hook !== 'crd-install')
      .map(hook => HELM_HOOKS[hook] ?? hook) ??
    [];
  const wave =
    annotations.number('argocd.argoproj.io/sync-wave') ?? annotations.number('helm.sh/hook-weight');
  return {
    isHook: hooks.length > 0,
    phase: hooks.length > 0 ? PHASES.find(phase => hooks.includes(phase)) : 'Sync',
    wave: wave ?? 0,
  };
}

export function isEarlier(a: SyncOrder, b: SyncOrder): boolean {
  return (PHASES.indexOf(a.phase ?? '') - PHASES.indexOf(b.phase ?? '') || a.wave - b.wave) < 0;
}

/** `wave 1`, or `the PreSync phase` */
export function orderInWords({ phase, wave }: SyncOrder): string {
  if (phase === 'Sync') return `wave ${wave}`;
  return wave === 0 ? `the ${phase} phase` : `wave ${wave} of the ${phase} phase`;
}
