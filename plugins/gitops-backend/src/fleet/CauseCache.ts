import type { FleetService, ReleaseScope } from '@gitops-health/core';
import type { CauseOccurrence, CauseOverview } from '@gitops-health/plugin-gitops-common';
import type { ReleaseMirror } from './ReleaseMirror';

/** An answer from another thread is read in one step, so it must be small. */
const ASKED_AT_ONCE = 500;
const WHOLE = {};

/** A change drops the slot, so that an answer which was already under way is not kept. */
interface Slot<Value> {
  value?: Value;
}

/**
 * The causes of releases, and each cause across the fleet. It asks the fleet only about what has been
 * judged again since it last asked. It checks no permission.
 */
export class CauseCache {
  /** By ref, and then by the very array of the slice. */
  private readonly byRelease = new Map<string, WeakMap<object, Slot<CauseOccurrence[]>>>();
  private readonly byCause = new Map<string, Slot<CauseOverview>>();

  constructor(
    private readonly fleet: Pick<FleetService, 'occurrences' | 'overviews'>,
    releases: Pick<ReleaseMirror, 'onChange'>,
  ) {
    releases.onChange((refs, causeIds) => {
      refs.forEach(ref => this.byRelease.delete(ref));
      causeIds.forEach(causeId => this.byCause.delete(causeId));
    });
  }

  /** Every cause of each release or slice, the worst first. Undefined if the fleet lacks the release. */
  occurrences(targets: ReleaseScope[]): Promise<(CauseOccurrence[] | undefined)[]> {
    const slots = targets.map(({ ref, slice }) =>
      getOrAdd(
        getOrAdd(this.byRelease, ref, () => new WeakMap()),
        slice ?? WHOLE,
        () => ({}),
      ),
    );
    return filled(targets, slots, missing =>
      this.fleet.occurrences(missing.map(({ ref, slice }) => ({ ref, slice }))),
    );
  }

  /** Undefined for a cause that has ended. */
  overviews(causeIds: string[]): Promise<(CauseOverview | undefined)[]> {
    const slots = causeIds.map(causeId => getOrAdd(this.byCause, causeId, () => ({})));
    return filled(causeIds, slots, async missing =>
      (await this.fleet.overviews(missing)).map((found, at) => {
        if (!found || found.dependsOnOthers) this.byCause.delete(missing[at]);
        return found?.overview;
      }),
    );
  }
}

async function filled<Key, Value>(
  keys: Key[],
  slots: Slot<Value>[],
  ask: (missing: Key[]) => Promise<(Value | undefined)[]>,
): Promise<(Value | undefined)[]> {
  const missing = [...slots.keys()].filter(at => !slots[at].value);
  while (missing.length > 0) {
    const places = missing.splice(0, ASKED_AT_ONCE);
    const values = await ask(places.map(at => keys[at]));
    places.forEach((place, at) => (slots[place].value = values[at]));
  }
  return slots.map(({ value }) => value);
}

function getOrAdd<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (!value) map.set(key, (value = make()));
  return value;
}
