import type { Kinds } from '../store/Kinds';
import type { ObjectRecord } from '../store/record';

const KUBERNETES_OWN = /^(orphan|foregroundDeletion|kubernetes)$|(^|\.)(kubernetes|k8s)\.io(\/|$)/;

/** The finalizers of operators. Those of Kubernetes and of the tools only wait for other objects. */
export function foreignFinalizers(kinds: Kinds, { finalizers }: ObjectRecord): string[] {
  return finalizers.filter(name => !KUBERNETES_OWN.test(name) && !kinds.isToolFinalizer(name));
}
