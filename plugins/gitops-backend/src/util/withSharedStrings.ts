// Emptied when full: what repeats often is back in at once, and the rest is not worth a place.
const POOL_SIZE = 5_000;
const pool = new Map<string, string>();
const EMPTY: readonly never[] = Object.freeze([]);

/**
 * Makes plain data smaller before it is kept: a parsed or cloned value has its own copy of each
 * string, and spare room in its arrays. It changes objects in place. Treat the result as read-only.
 */
export function withSharedStrings<T>(value: T): T {
  if (typeof value === 'string') return shared(value) as T;
  if (Array.isArray(value)) return (value.length > 0 ? value.map(withSharedStrings) : EMPTY) as T;
  if (typeof value === 'object' && value !== null) {
    for (const key of Object.keys(value) as (keyof T)[]) value[key] = withSharedStrings(value[key]);
  }
  return value;
}

function shared(text: string): string {
  const known = pool.get(text);
  if (known !== undefined) return known;
  if (pool.size >= POOL_SIZE) pool.clear();
  pool.set(text, text);
  return text;
}
