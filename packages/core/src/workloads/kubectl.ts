import type { ObjectName } from '../store/record';
import { shellCommand } from '../util/shell';

/** `kubectl -n shop describe deployment web` */
export function kubectl(verb: string, object: ObjectName, ...args: string[]): string {
  const kind = object.kind.toLowerCase();
  const resource = object.group.includes('.') ? `${kind}.${object.group}` : kind;
  return kubectlIn(object.namespace, verb, resource, object.name, ...args);
}

export function kubectlIn(namespace: string, ...args: (string | false)[]): string {
  return shellCommand('kubectl', ...(namespace ? ['-n', namespace] : []), ...args);
}

export function logsCommand(pod: ObjectName, container: string, previous: boolean): string {
  return kubectlIn(pod.namespace, 'logs', pod.name, '-c', container, previous && '--previous');
}
