import type { Fields } from '../store/Fields';
import { intern } from '../store/intern';
import type { ObjectName } from '../store/record';
import { present } from '../util/collections';

/** Reads `status.inventory`, as Flux and the tools that use its libraries write it. */
export function trimInventory(object: Fields): ObjectName[] | undefined {
  if (!object.has('status', 'inventory')) return undefined;
  const entries = object.list('status', 'inventory', 'entries');
  return present(entries.map(entry => parseInventoryId(entry.string('id') ?? '')));
}

/** Reads `<namespace>_<name>_<group>_<Kind>`. Only the name may hold underscores: `__` stands for `:`. */
export function parseInventoryId(id: string): ObjectName | undefined {
  const parts = id.split('_');
  const name = parts.slice(1, -2).join('_').replaceAll('__', ':');
  const [group, kind] = parts.slice(-2);
  if (!name || !kind) return undefined;
  return {
    group: intern(group),
    kind: intern(kind),
    namespace: intern(parts[0]),
    name: intern(name),
  };
}
