// Who wrote to an object and when, by its `managedFields`.
import { Fields } from '../store/Fields';
import type { FieldManager, RawObject } from '../store/record';
import { latest } from '../util/collections';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** The object as the last client-side apply sent it. */
export function lastApplied(object: Fields): Fields | undefined {
  const text = object.document('metadata', 'annotations', LAST_APPLIED);
  try {
    return text ? new Fields(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}

/** The annotation may have secrets, so a snapshot gets only the part that is used. */
export function saveLastApplied(copy: RawObject, part: object): void {
  const annotations = new Fields(copy).raw('metadata', 'annotations');
  Object.assign(annotations ?? {}, { [LAST_APPLIED]: JSON.stringify(part) });
}

export function trimManagers(object: Fields): FieldManager[] {
  return object.list('metadata', 'managedFields').map(entry => ({
    manager: entry.word('manager') ?? '',
    at: entry.time('time'),
    subresource: entry.word('subresource'),
  }));
}

export function lastStatusAt(managers: readonly FieldManager[]): number | undefined {
  return latest(managers.filter(({ subresource }) => subresource === 'status').map(({ at }) => at));
}

/** Undefined where it cannot be told: a write through `/scale`, as an autoscaler's, bears no time. */
export function lastEditAt(managers: readonly FieldManager[]): number | undefined {
  const times = managers.filter(({ subresource }) => subresource !== 'status').map(({ at }) => at);
  return times.includes(undefined) ? undefined : latest(times);
}
