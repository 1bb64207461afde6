import type { ObjectName } from '../../extension';

/** Reads `<namespace>_<name>_<group>_<Kind>`. Only the name may hold underscores: `__` stands for `:`. */
export function parseInventoryId(id: string): ObjectName | undefined {
  const parts = id.split('_');
  const name = parts.slice(1, -2).join('_').replaceAll('__', ':');
  const [group, kind] = parts.slice(-2);
  return name && kind ? { group, kind, namespace: parts[0], name } : undefined;
}
