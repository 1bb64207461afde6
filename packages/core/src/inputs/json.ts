import { isMap } from '../store/Fields';
import type { RawObject } from '../store/record';

/** The value at a path in untrusted data. */
export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (isMap(parent) ? parent[key] : undefined), value);
}

/** The text at a path in untrusted data, or an empty string. */
export function textAt(value: unknown, ...path: string[]): string {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

/** The objects in the list at a path in untrusted data. */
export function objectsAt(value: unknown, ...path: string[]): RawObject[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found.filter(isMap) : [];
}
