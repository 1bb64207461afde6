import { shellCommand, type Command, type ObjectId } from '../../extension';

export function operatorCommand(verb: string, { cluster, namespace, name }: ObjectId): Command {
  const line = shellCommand('flux-operator', verb, 'resourceset', name, '-n', namespace);
  return { line, cluster, contextFlag: '--kube-context' };
}
