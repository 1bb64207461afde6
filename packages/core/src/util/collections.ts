/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** An array that was grown item by item has room for sixteen more. This copy has none. */
export function compact<T>(values: readonly T[]): T[] {
  return values.slice();
}

export function present<T>(values: readonly (T | undefined | false)[]): T[] {
  return compact(values.filter((value): value is T => value !== undefined && value !== false));
}

/** As `flatMap`, which takes several times as long. */
export function concat<T, R>(values: readonly T[], listOf: (value: T) => readonly R[]): R[] {
  const all: R[] = [];
  for (const value of values) for (const item of listOf(value)) all.push(item);
  return compact(all);
}

export function uniqueBy<T>(values: readonly T[], key: (value: T) => string): T[] {
  return [...groupBy(values, key).values()].map(([first]) => first);
}

export function groupBy<T, Key>(values: Iterable<T>, key: (value: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const value of values) {
    const name = key(value);
    const group = groups.get(name);
    if (group) group.push(value);
    else groups.set(name, [value]);
  }
  return groups;
}

/** The first of those with the highest score. */
export function maxBy<T>(
  values: Iterable<T>,
  score: (value: T) => number | undefined,
): T | undefined {
  let best: T | undefined;
  let bestScore = -Infinity;
  for (const value of values) {
    const own = score(value) ?? -Infinity;
    if (best === undefined || own > bestScore) [best, bestScore] = [value, own];
  }
  return best;
}

export function latest(times: readonly (number | undefined)[]): number | undefined {
  return maxBy(present(times), time => time);
}

export function earliest(times: readonly (number | undefined)[]): number | undefined {
  return maxBy(present(times), time => -time);
}

/** Remembers what was derived from a record for as long as the record lives. @public */
export function memoize<Key extends object, Value>(
  derive: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return key => {
    if (!known.has(key)) known.set(key, derive(key));
    return known.get(key) as Value;
  };
}
