// Who wrote to an object and when, by its `managedFields`.
import type { Fields } from '../store/Fields';
import type { FieldManager } from '../store/record';
import { latest } from '../util/collections';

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
