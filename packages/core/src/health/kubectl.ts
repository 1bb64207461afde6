import type { GroupKind, ObjectId } from '../store/record';
import { shellCommand, type Command } from '../util/shell';

function resourceOf({ group, kind }: GroupKind): string {
  return group.includes('.') ? `${kind.toLowerCase()}.${group}` : kind.toLowerCase();
}

/** `kubectl -n shop describe deployment web` */
export function kubectl(verb: string, object: ObjectId, ...args: string[]): Command {
  return kubectlIn(object, verb, resourceOf(object), object.name, ...args);
}

/** Lists an object's kind in every namespace. */
export function listCommand({ cluster, ...kind }: ObjectId): Command {
  return kubectlIn({ cluster }, 'get', resourceOf(kind), '--all-namespaces');
}

export function kubectlIn(
  { cluster, namespace }: { cluster: string; namespace?: string },
  ...args: (string | false)[]
): Command {
  const line = shellCommand('kubectl', ...(namespace ? ['-n', namespace] : []), ...args);
  return { line, cluster, contextFlag: '--context' };
}

/** Lists those of the objects that exist, with their finalizers. One command reaches one namespace. */
export function finalizersCommand(objects: ObjectId[]): Command {
  const place = objects.find(({ namespace }) => namespace) ?? objects[0];
  const names = objects
    .filter(({ namespace }) => !namespace || namespace === place.namespace)
    .map(object => `${resourceOf(object)}/${object.name}`);
  const columns = 'KIND:.kind,NAME:.metadata.name,FINALIZERS:.metadata.finalizers';
  return kubectlIn(place, 'get', ...names, '--ignore-not-found', '-o', `custom-columns=${columns}`);
}

export function logsCommand(pod: ObjectId, container: string, previous: boolean): Command {
  return kubectlIn(pod, 'logs', pod.name, '-c', container, previous && '--previous');
}
