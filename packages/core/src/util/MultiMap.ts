import { compact } from './collections';

const FEW = 8;

/** A map to sets. A Set costs 200 bytes or more, so one value is kept bare and a few in an array. No value may be either. @public */
export class MultiMap<Value extends string | object, Key = string> {
  private readonly entries = new Map<Key, Value | Value[] | Set<Value>>();

  add(key: Key, value: Value): void {
    const held = this.entries.get(key);
    if (held === undefined) this.entries.set(key, value);
    else if (held instanceof Set) held.add(value);
    else if (!this.get(key).includes(value)) this.keep(key, this.get(key).concat([value]));
  }

  delete(key: Key, value: Value): void {
    const held = this.entries.get(key);
    if (held instanceof Set && held.size > FEW + 1) held.delete(value);
    else this.keep(key, compact(this.get(key).filter(each => each !== value)));
  }

  /** Files `value` under the keys `after` in place of the keys `before`. */
  move(value: Value, before: readonly Key[], after: readonly Key[]): void {
    if (before.length === after.length && before.every((key, at) => key === after[at])) return;
    for (const key of before) this.delete(key, value);
    for (const key of after) this.add(key, value);
  }

  get(key: Key): Value[] {
    const held = this.entries.get(key);
    if (held === undefined) return [];
    return held instanceof Set || Array.isArray(held) ? [...held] : [held];
  }

  count(key: Key): number {
    const held = this.entries.get(key);
    if (held === undefined) return 0;
    if (Array.isArray(held)) return held.length;
    return held instanceof Set ? held.size : 1;
  }

  private keep(key: Key, values: Value[]): void {
    if (values.length === 0) this.entries.delete(key);
    else if (values.length === 1) this.entries.set(key, values[0]);
    else this.entries.set(key, values.length > FEW ? new Set(values) : values);
  }
}
