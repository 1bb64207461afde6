// Thousands of objects repeat the same namespaces, images and label sets. Sharing one copy of each
// is most of what makes records compact. The pools are emptied when full, so they cannot leak.
const POOL_SIZE = 50_000;

const strings = new Map<string, string>();
const values = new Map<string, unknown>();

function pooled<T>(pool: Map<string, T>, key: string, value: T): T {
  const known = pool.get(key);
  if (known !== undefined) return known;
  if (pool.size >= POOL_SIZE) pool.clear();
  pool.set(key, value);
  return value;
}

export function intern(text: string): string {
  return pooled(strings, text, text);
}

/** For small JSON values that are never changed. */
export function internValue<T extends object>(value: T): T {
  return pooled(values, JSON.stringify(value), value) as T;
}
