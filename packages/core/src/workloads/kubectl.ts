import type { GroupKind, ObjectName } from '../store/record';
import { shellCommand } from '../util/shell';

function resourceOf({ group, kind }: GroupKind): string {
  return group.includes('.') ? `${kind.toLowerCase()}.${group}` : kind.toLowerCase();
}

/** `kubectl -n shop describe deployment web` */
export function kubectl(verb: string, object: ObjectName, ...args: string[]): string {
  return kubectlIn(object.namespace, verb, resourceOf(object), object.name, ...args);
}

/** Lists a kind in every namespace. */
export function listCommand(kind: GroupKind): string {
  return kubectlIn('', 'get', resourceOf(kind), '--all-namespaces');
}

export function kubectlIn(namespace: string, ...args: (string | false)[]): string {
  return shellCommand('kubectl', ...(namespace ? ['-n', namespace] : []), ...args);
}

export function logsCommand(pod: ObjectName, container: string, previous: boolean): string {
  return kubectlIn(pod.namespace, 'logs', pod.name, '-c', container, previous && '--previous');
}
