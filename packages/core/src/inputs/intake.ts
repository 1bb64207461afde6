import { toRecord } from '../kinds/toRecord';
import { formatRef } from '../model';
import type { ClusterSink } from '../store/ClusterSink';
import type { GroupKind, ObjectName, ObjectRecord, RawObject } from '../store/record';
import { messageOf } from '../util/errors';
import { textAt } from './json';

export function nameOf(raw: RawObject, { group, kind }: GroupKind): ObjectName {
  const [namespace, name] = ['namespace', 'name'].map(key => textAt(raw, 'metadata', key));
  return { group, kind, namespace, name };
}

/** Trims an object. One that is malformed is reported and skipped. */
export function recordOf(
  sink: ClusterSink,
  raw: RawObject,
  kind: GroupKind,
): ObjectRecord | undefined {
  try {
    return toRecord(sink, raw, kind);
  } catch (error) {
    sink.skip(formatRef(nameOf(raw, kind)), messageOf(error));
    return undefined;
  }
}
