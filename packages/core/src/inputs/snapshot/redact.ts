import { isMap } from '../../store/Fields';
import type { Kinds } from '../../store/Kinds';
import type { ObjectRecord, RawObject } from '../../store/record';
import { maskSecrets } from '../../util/mask';
import { textAt } from '../json';
import { fieldsThatAreRead } from './readFields';

/** An object with nothing secret in it, which trims to the same record but for its digests. */
export function redact(kinds: Kinds, raw: RawObject, record: ObjectRecord): RawObject {
  const object = masked(fieldsThatAreRead(kinds, raw, record), JSON.stringify(record)) as RawObject;
  if (!record.unreadable) kinds.spec(record).standIn?.(object, record.data);
  const { name, namespace } = record;
  const resourceVersion = textAt(raw, 'metadata', 'resourceVersion') || undefined;
  return {
    ...object,
    apiVersion: raw.apiVersion,
    kind: raw.kind,
    metadata: {
      ...(object.metadata as object),
      name,
      namespace: namespace || undefined,
      resourceVersion,
    },
  };
}

/** `shown` is the record as JSON. What it holds word for word is a name, such as `shop/auth:1.2`. */
function masked(value: unknown, shown: string): unknown {
  if (typeof value === 'string') {
    const safe = maskSecrets(value);
    return safe === value || shown.includes(JSON.stringify(value)) ? value : safe;
  }
  if (Array.isArray(value)) return value.flatMap(item => [masked(item, shown)]);
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      key,
      key === 'args' ? featureGates(field) : masked(field, shown),
    ]),
  );
}

/** All of a container's arguments are searched, and only these are used. */
function featureGates(args: unknown): string[] | undefined {
  const gates = [args].flat().filter(arg => /^--feature-gates=[\w=,]+$/.test(String(arg)));
  return gates.length > 0 ? (gates as string[]) : undefined;
}
