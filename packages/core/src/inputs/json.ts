import type { RawObject } from '../store/record';

export function isObject(value: unknown): value is RawObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path in untrusted data. */
export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value);
}

/** The text at a path in untrusted data, or an empty string. */
export function textAt(value: unknown, ...path: string[]): string {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

/** The objects in the list at a path in untrusted data. */
export function objectsAt(value: unknown, ...path: string[]): RawObject[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found.filter(isObject) : [];
}
