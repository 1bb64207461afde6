import yaml from 'js-yaml';
import { recordOf } from '../../kinds/toRecord';
import { Fields, isMap } from '../../store/Fields';
import type { Kinds } from '../../store/Kinds';
import type { ObjectRecord, RawObject } from '../../store/record';
import { MASK } from '../../util/mask';
import { TracedFields, Tracer } from './TracedFields';

/**
 * Copies the leaves that trimming reads by name, and no others. So a snapshot keeps by an allow-list
 * that cannot fall behind the table of kinds, and a secret in a field that nobody foresaw stays out.
 */
export function fieldsThatAreRead(kinds: Kinds, raw: RawObject, record: ObjectRecord): RawObject {
  const copy: RawObject = {};
  const read = (object: Fields): string =>
    JSON.stringify(recordOf({ name: record.cluster, kinds }, object, record));
  const tracer = new Tracer(raw, copy, !kinds.spec(record).standIn);
  read(new TracedFields(raw, [], tracer));

  /** Puts less in place of each field of a map, wherever the record stays the same. */
  const reduce = (map: unknown, less: (value: unknown) => unknown): void => {
    if (!isMap(map)) return;
    const whole = read(new Fields(copy));
    for (const [key, value] of Object.entries(map)) {
      map[key] = less(value);
      if (map[key] !== value && read(new Fields(copy)) !== whole) map[key] = value;
    }
  };
  // A custom resource's status is searched, so most of what was looked at there is not used.
  if (tracer.searched.has(raw.status)) reduce(copy.status, () => undefined);
  reduce(copy.data, value => (typeof value === 'string' ? onlyKeys(value) : value));
  return copy;
}

/** A ConfigMap's YAML, such as a table of Lua scripts, is often read only for its keys. */
function onlyKeys(text: string): string {
  const replacer = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? MASK : value;
  try {
    const document = yaml.load(text, { schema: yaml.FAILSAFE_SCHEMA });
    return typeof document === 'object' ? yaml.dump(document, { replacer }) : MASK;
  } catch {
    return MASK;
  }
}
