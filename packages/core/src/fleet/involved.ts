import { assess } from '../diagnosis/assess';
import { lastChange } from '../diagnosis/changes';
import type { Judged } from '../diagnosis/Releases';
import { NAMESPACE } from '../kinds/infrastructure';
import type { Release } from '../release/Release';
import { EVENT } from '../store/events';
import { releaseKey } from '../store/indexKeys';
import { isKind, objectKey, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { present, unique } from '../util/collections';
import type { FleetState } from './FleetState';

const MAX_VERSIONS = 40;

/** These objects and all that they own, down to Pods. */
function withOwned(view: View, ids: readonly ObjectId[]): ObjectRecord[] {
  const records = new Set(present(ids.map(id => view.byKey(objectKey(id)))));
  for (const record of records) view.owned(record).forEach(child => records.add(child));
  return [...records];
}

/** Its own object or Helm's records, and its sources. */
function toolRecords(view: View, release: Release): ObjectRecord[] {
  return withOwned(view, [...view.list(releaseKey(release.ref)), ...(release.sources ?? [])]);
}

function newest(records: ObjectRecord[]): ObjectRecord[] {
  return unique(records)
    .filter(({ version }) => version !== undefined)
    .sort((a, b) => b.version! - a.version!)
    .slice(0, MAX_VERSIONS);
}

export function versionsOf(view: View, { release }: Judged): [key: string, version: number][] {
  const ofMembers = view.derive(release.members, {
    name: 'versions',
    each(partView, part) {
      const records = newest(withOwned(partView, part));
      return [{ records, version: records.at(0)?.version ?? 0 }];
    },
    finish: parts =>
      parts
        .sort((a, b) => b.version - a.version)
        .slice(0, MAX_VERSIONS)
        .flatMap(({ records }) => records),
  });
  const records = newest([...toolRecords(view, release), ...ofMembers]);
  return records.map(({ key, version }) => [key, version!]);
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
    const own = [...toolRecords(view, release), ...withOwned(view, release.members)];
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
