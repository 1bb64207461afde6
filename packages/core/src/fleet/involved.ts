import { assess } from '../diagnosis/assess';
import { lastChange } from '../diagnosis/changes';
import type { Judged } from '../diagnosis/Releases';
import { NAMESPACE } from '../kinds/infrastructure';
import { EVENT } from '../store/events';
import { releaseKey } from '../store/indexKeys';
import { isKind, objectKey, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';
import type { FleetState } from './FleetState';

/** The objects of the release itself: its own or Helm's records, its sources, and its members down to Pods. */
function ownRecords(view: View, { release }: Judged): Set<ObjectRecord> {
  const named = [...(release.sources ?? []), ...release.members].map(id =>
    view.byKey(objectKey(id)),
  );
  const records = new Set([...view.list(releaseKey(release.ref)), ...present(named)]);
  for (const record of records) view.owned(record).forEach(child => records.add(child));
  return records;
}

export function versionsOf(view: View, judged: Judged): [key: string, version: number][] {
  const records = [...ownRecords(view, judged)];
  return records.flatMap(({ key, version }) => (version === undefined ? [] : [[key, version]]));
}

/** Every object that a release's verdict rests on, closed over the releases among them. */
export function involvedRecords(
  viewOf: (cluster: string) => View,
  { registry, store, releases }: FleetState,
  start: string[],
): ObjectRecord[] {
  const refs = new Set(start);
  const records = new Set<ObjectRecord>();
  for (const next of refs) {
    const judged = releases.get(next);
    if (!judged) continue;
    const { release } = judged;
    const view = viewOf(release.id.cluster);
    // Judging it again is the one sure way to learn what it reads.
    const again = registry.describe(view, next) ?? release;
    assess(view, again);
    lastChange(view, again, again.members);
    view.get(NAMESPACE, release.id.cluster, '', release.id.namespace);
    const own = ownRecords(view, judged);
    for (const record of [
      ...own,
      ...[...view.reads].flatMap(key => store.get(key) ?? store.list(key)),
    ]) {
      records.add(record);
      if (!isKind(record, EVENT)) view.events(record).forEach(event => records.add(event));
      registry.releasesOf(record).forEach(other => refs.add(other));
    }
    releases
      .waitsOf(next)
      .flatMap(hop => [hop, ...releases.waitsOf(hop)])
      .forEach(other => refs.add(other));
  }
  return [...records];
}
