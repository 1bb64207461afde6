import { kubectl, shellCommand, type Command, type ObjectId } from '../../extension';

const NOUNS = new Map([
  ['Kustomization', ['kustomization']],
  ['HelmRelease', ['helmrelease']],
  ['GitRepository', ['source', 'git']],
  ['OCIRepository', ['source', 'oci']],
  ['Bucket', ['source', 'bucket']],
  ['HelmRepository', ['source', 'helm']],
  ['HelmChart', ['source', 'chart']],
]);

/** `flux reconcile source git fleet -n flux-system` */
export function fluxCommand(verb: string, object: ObjectId, ...flags: string[]): Command {
  const noun = NOUNS.get(object.kind);
  if (!noun) return kubectl('describe', object);
  return flux(object, verb, ...noun, object.name, '-n', object.namespace, ...flags);
}

export function fluxLogsCommand(object: ObjectId): Command {
  return flux(
    object,
    'logs',
    `--kind=${object.kind}`,
    `--name=${object.name}`,
    '-n',
    object.namespace,
  );
}

function flux({ cluster }: ObjectId, ...args: string[]): Command {
  return { line: shellCommand('flux', ...args), cluster, contextFlag: '--context' };
}
