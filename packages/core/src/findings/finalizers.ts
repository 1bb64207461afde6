import type { ObjectRecord } from '../store/record';
import { TOOLS } from '../tools';

const KUBERNETES_OWN = /^(orphan|foregroundDeletion|kubernetes)$|(^|\.)(kubernetes|k8s)\.io(\/|$)/;

/** The finalizers of operators. Those of Kubernetes and of the tools only wait for other objects. */
export function foreignFinalizers({ finalizers }: ObjectRecord): string[] {
  return finalizers.filter(
    name => !KUBERNETES_OWN.test(name) && !TOOLS.some(tool => tool.finalizers?.test(name)),
  );
}
