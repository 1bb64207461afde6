import { shellCommand, type Command } from '../../extension';
import type { HelmPlace } from './members';

/** `helm rollback web 4 -n shop` */
export function helmCommand(verb: string, release: HelmPlace, ...args: string[]): Command {
  const { cluster, namespace, name } = release;
  const line = shellCommand('helm', verb, name, ...args, '-n', namespace);
  return { line, cluster, contextFlag: '--kube-context' };
}
