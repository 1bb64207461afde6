import { toRecord } from '../../kinds/toRecord';
import type { ObjectRecord, RawObject } from '../../store/record';
import { isObject } from '../json';

type Container = Record<string, unknown>;

/**
 * Copies the fields that trimming reads, and no others. So a snapshot keeps by an allow-list that
 * cannot fall behind the table of kinds, and a secret in a field that nobody foresaw stays out.
 */
export function fieldsThatAreRead(raw: RawObject, record: ObjectRecord): RawObject {
  const copy: RawObject = {};
  const searched = new Set<unknown>();
  const read = (object: RawObject): string =>
    JSON.stringify(toRecord(record.cluster, object, record));
  read(tracing(raw, copy, searched));

  // A custom resource's status is searched, so most of what was looked at there is not used.
  const { status } = copy;
  if (isObject(status) && searched.has(raw.status)) {
    const whole = read(copy);
    for (const [key, value] of Object.entries(status)) {
      delete status[key];
      if (read(copy) !== whole) status[key] = value;
    }
  }
  return copy;
}

function tracing(source: Container, copy: Container, searched: Set<unknown>, name = ''): Container {
  return new Proxy(source, {
    ownKeys(target) {
      searched.add(target);
      // A Pod template is hashed whole, environment and all. Only what is asked for by name counts.
      return name === 'template' ? [] : Reflect.ownKeys(target);
    },
    get(target, key) {
      const value = Reflect.get(target, key);
      const isField = typeof key === 'string' && key !== '__proto__' && Object.hasOwn(target, key);
      if (!isField || (Array.isArray(target) && key === 'length')) return value;
      if (typeof value !== 'object' || value === null) {
        copy[key] = value;
        return value;
      }
      if (!Object.hasOwn(copy, key)) copy[key] = Array.isArray(value) ? [] : {};
      return tracing(value as Container, copy[key] as Container, searched, key);
    },
  });
}
