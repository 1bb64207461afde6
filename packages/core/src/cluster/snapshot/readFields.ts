import { kindSpec } from '../../kinds';
import { recordOf } from '../../kinds/toRecord';
import { Fields } from '../../store/Fields';
import type { ObjectRecord, RawObject } from '../../store/record';
import { isObject } from '../json';
import { TracedFields, Tracer } from './TracedFields';

/**
 * Copies the leaves that trimming reads by name, and no others. So a snapshot keeps by an allow-list
 * that cannot fall behind the table of kinds, and a secret in a field that nobody foresaw stays out.
 */
export function fieldsThatAreRead(raw: RawObject, record: ObjectRecord): RawObject {
  const copy: RawObject = {};
  const read = (object: Fields): string => JSON.stringify(recordOf(record.cluster, object, record));
  const tracer = new Tracer(raw, copy, !kindSpec(record).standIn);
  read(new TracedFields(raw, [], tracer));

  // A custom resource's status is searched, so most of what was looked at there is not used.
  const { status } = copy;
  if (isObject(status) && tracer.searched.has(raw.status)) {
    const whole = read(new Fields(copy));
    for (const [key, value] of Object.entries(status)) {
      delete status[key];
      if (read(new Fields(copy)) !== whole) status[key] = value;
    }
  }
  return copy;
}
