import { isDeepStrictEqual } from 'node:util';
import { maxBy, present } from '../util/collections';
import { MINUTE } from '../util/duration';
import { MultiMap } from '../util/MultiMap';
import type { ClusterState } from './ClusterState';
import { EVENT, eventsKey, type EventRecord } from './events';
import { releaseKey } from './indexKeys';
import type { Kinds } from './Kinds';
import { isKind, kindKey, type GroupKind, type ObjectRecord } from './record';

const EVENTS_PER_OBJECT = 10;
const EVENTS_PER_CLUSTER = 50_000;
/** Longer than any default grace period, and than the usual interval at which Flux creates an object again. */
const DELETIONS_KEPT = 120 * MINUTE;

/** What a verdict reads when it looks for a cluster by name. */
export const CLUSTERS_KEY = 'clusters';

/** What a verdict reads when it asks what is covered. */
export function coverageKey(cluster: string): string {
  return `coverage:${cluster}`;
}

/** What a verdict reads when it only asks whether an object is there, and not being deleted. */
export function presenceKey(key: string): string {
  return `presence:${key}`;
}

export interface StoreOptions {
  indexKeys(record: ObjectRecord): string[];
  /** An object, or the content of an index key, has changed. */
  onTouch(key: string): void;
}

/** The records of all clusters, with their indexes. */
export class Store {
  readonly clusters = new Map<string, ClusterState>();
  private readonly records = new Map<string, ObjectRecord>();
  private readonly byKind = new Map<string, Set<string>>();
  private readonly index = new MultiMap<string>();
  private readonly unreadable = new Map<string, ObjectRecord>();
  private readonly deletions = new Map<string, number>();

  constructor(
    readonly kinds: Kinds,
    private readonly options: StoreOptions,
  ) {}

  get(key: string): ObjectRecord | undefined {
    return this.records.get(key);
  }

  /** Sorted, so that no answer depends on the order of arrival. */
  list(indexKey: string): ObjectRecord[] {
    const keys = this.index.get(indexKey).sort();
    return present(keys.map(key => this.records.get(key)));
  }

  count(indexKey: string): number {
    return this.index.count(indexKey);
  }

  all(): Iterable<ObjectRecord> {
    return this.records.values();
  }

  keysOfKind(cluster: string, kind: GroupKind): Set<string> {
    const key = `${cluster}/${kindKey(kind)}`;
    const keys = this.byKind.get(key) ?? new Set();
    this.byKind.set(key, keys);
    return keys;
  }

  unreadableRecord(key: string): ObjectRecord | undefined {
    return this.unreadable.get(key);
  }

  allUnreadable(): ObjectRecord[] {
    return [...this.unreadable.values()];
  }

  deletedAt(key: string): number | undefined {
    return this.deletions.get(key);
  }

  put(update: ObjectRecord): void {
    const before = this.records.get(update.key);
    let record = update;
    try {
      const data =
        before &&
        !update.unreadable &&
        this.kinds.spec(update).remember?.(update.data, before.data);
      if (data) record = { ...update, data };
    } catch (error) {
      record = malformed(update, error);
    }
    // Most updates, such as a Node's heartbeat, change nothing that is kept.
    if (before && isDeepStrictEqual({ ...before, version: record.version }, record)) {
      before.version = record.version;
      return;
    }
    if (record.unreadable) {
      this.remove(record.key);
      this.unreadable.set(record.key, record);
      if (this.kinds.isRelease(record))
        this.options.onTouch(releaseKey(this.kinds.releaseRef(record)));
      this.options.onTouch(record.key);
      return;
    }
    let keys: string[];
    try {
      keys = this.options.indexKeys(record);
    } catch (error) {
      this.put(malformed(record, error));
      return;
    }
    this.unreadable.delete(record.key);
    this.deletions.delete(record.key);
    // The indexes hold the first copy of the key: keep to that one.
    this.records.set(record.key, before ? { ...record, key: before.key } : record);
    if (!before) this.keysOfKind(record.cluster, record).add(record.key);
    this.reindex(before?.key ?? record.key, before, record, keys);
    if (!before && isKind(record, EVENT)) this.capEvents(record as EventRecord);
  }

  /** With `at`, the time is remembered for a while: a missing object's grace period runs from it. */
  remove(key: string, at?: number): void {
    if (this.unreadable.delete(key)) this.options.onTouch(key);
    const before = this.records.get(key);
    if (!before) return;
    this.records.delete(key);
    this.keysOfKind(before.cluster, before).delete(key);
    this.reindex(key, before);
    if (at !== undefined && !before.owner && !isKind(before, EVENT)) this.noteDeletion(key, at);
  }

  private reindex(
    key: string,
    before?: ObjectRecord,
    after?: ObjectRecord,
    newKeys: string[] = [],
  ): void {
    const { indexKeys, onTouch } = this.options;
    const oldKeys = before ? indexKeys(before) : [];
    this.index.move(key, oldKeys, newKeys);
    onTouch(key);
    if (!before || !after || before.deletedAt !== after.deletedAt) onTouch(presenceKey(key));
    new Set([...oldKeys, ...newKeys]).forEach(indexKey => onTouch(indexKey));
  }

  private noteDeletion(key: string, at: number): void {
    this.deletions.set(key, at);
    for (const [old, time] of this.deletions) {
      if (time > at - DELETIONS_KEPT) break;
      this.deletions.delete(old);
      this.options.onTouch(old);
    }
  }

  private capEvents(event: EventRecord): void {
    const siblings = eventsKey(event.cluster, event.data.target);
    if (this.count(siblings) > EVENTS_PER_OBJECT) {
      const oldest = maxBy(this.list(siblings) as EventRecord[], ({ data }) => -(data.lastAt ?? 0));
      if (oldest) this.remove(oldest.key);
    }
    const all = this.keysOfKind(event.cluster, EVENT);
    if (all.size > EVENTS_PER_CLUSTER) {
      // A tenth at once: finding the first entry of a Set gets slow when it is done for each event.
      [...all].slice(0, EVENTS_PER_CLUSTER / 10).forEach(key => this.remove(key));
    }
  }
}

function malformed(record: ObjectRecord, error: unknown): ObjectRecord {
  const unreadable = `${record.kind} ${record.name} is malformed: ${(error as Error).message}`;
  return { ...record, unreadable };
}
