// Thousands of objects repeat the same namespaces, images and label sets. Sharing one copy of each
// is most of what makes records compact. Alike objects are listed together, so small pools do, and
// they are emptied when full.
const POOL_SIZE = 4_000;

const strings = new Map<string, string>();
const values = new Map<string, object>();

function keep<T>(pool: Map<string, T>, key: string, value: T): T {
  if (pool.size >= POOL_SIZE) pool.clear();
  pool.set(key, value);
  return value;
}

/** The engine keeps one copy of each property name, for as long as anything uses it. */
export function onlyCopyOf(text: string): string {
  const holder = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0];
}

export function intern(text: string): string {
  return strings.get(text) ?? keep(strings, text, onlyCopyOf(text));
}

/** For small JSON values that are never changed. */
export function internValue<T extends object>(value: T): T {
  const key = JSON.stringify(value);
  return (values.get(key) ?? keep(values, key, value)) as T;
}
