import type { ObjectName } from '../../store/record';
import { shellCommand } from '../../util/shell';
import { kubectl } from '../../workloads/kubectl';

const NOUNS: Record<string, string[] | undefined> = {
  Kustomization: ['kustomization'],
  HelmRelease: ['helmrelease'],
  GitRepository: ['source', 'git'],
  OCIRepository: ['source', 'oci'],
  Bucket: ['source', 'bucket'],
  HelmRepository: ['source', 'helm'],
  HelmChart: ['source', 'chart'],
};

/** `flux reconcile source git fleet -n flux-system` */
export function fluxCommand(verb: string, object: ObjectName, ...flags: string[]): string {
  const noun = NOUNS[object.kind];
  if (!noun) return kubectl('describe', object);
  return shellCommand('flux', verb, ...noun, object.name, '-n', object.namespace, ...flags);
}
