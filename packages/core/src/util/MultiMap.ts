/** A map to sets. Most keys have one value, which is kept bare: a Set costs some 200 bytes. */
export class MultiMap<Value extends string | object> {
  private readonly entries = new Map<string, Value | Set<Value>>();

  add(key: string, value: Value): void {
    const held = this.entries.get(key);
    if (held === undefined) this.entries.set(key, value);
    else if (held instanceof Set) held.add(value);
    else if (held !== value) this.entries.set(key, new Set([held, value]));
  }

  delete(key: string, value: Value): void {
    const held = this.entries.get(key);
    if (held instanceof Set) held.delete(value);
    if (held === value || (held instanceof Set && held.size === 0)) this.entries.delete(key);
  }

  /** Files `value` under the keys `after` in place of the keys `before`. */
  move(value: Value, before: readonly string[], after: readonly string[]): void {
    if (before.length === after.length && before.every((key, at) => key === after[at])) return;
    for (const key of before) this.delete(key, value);
    for (const key of after) this.add(key, value);
  }

  get(key: string): Value[] {
    const held = this.entries.get(key);
    if (held === undefined) return [];
    return held instanceof Set ? [...held] : [held];
  }

  count(key: string): number {
    const held = this.entries.get(key);
    if (held === undefined) return 0;
    return held instanceof Set ? held.size : 1;
  }
}
