import type { KindCoverage } from '../model';
import type { ClusterInfo } from './ClusterSink';
import { eventsKey, type EventRecord } from './events';
import { ownedKey } from './indexKeys';
import type { Kinds } from './Kinds';
import type { KindSpec } from './KindSpec';
import type { Derivation, Parts } from './Parts';
import { isKind, objectKey, type GroupKind, type ObjectId, type ObjectRecord } from './record';
import type { Settings } from './settings';
import { CLUSTERS_KEY, coverageKey, presenceKey, type Store } from './Store';

export type Lookup<Data = unknown> =
  | { state: 'found'; record: ObjectRecord<Data> }
  | { state: 'missing'; deletedAt?: number }
  | { state: 'unseen'; coverage: KindCoverage };

/**
 * All that a verdict may read: objects, settings and the time. It notes each key that was read and
 * the next time that matters, which is how a verdict comes to be judged again exactly when needed.
 */
export class View {
  readonly reads = new Set<string>();
  wakeAt = Infinity;

  constructor(
    private readonly store: Store,
    readonly settings: Settings,
    private readonly time: number,
    private readonly partsOf?: (members: readonly unknown[]) => Parts | undefined,
  ) {}

  get kinds(): Kinds {
    return this.store.kinds;
  }

  passed(time: number): boolean {
    if (time <= this.time) return true;
    this.wakeAt = Math.min(this.wakeAt, time);
    return false;
  }

  /** The time itself, for a caller that then tells `passed` when its answer ends. */
  now(): number {
    return this.time;
  }

  /**
   * Over the members of a large release, only the parts whose objects have changed are derived again.
   * The answer may be shared, so it must not be changed.
   *
   * @internal
   */
  derive<Item, Result, Whole>(
    members: readonly Item[],
    derivation: Derivation<View, Item, Result, Whole>,
  ): Whole {
    const parts = this.partsOf?.(members);
    if (!parts) return derivation.finish(derivation.each(this, members));
    const newView = (): View => new View(this.store, this.settings, this.time);
    const { value, wakeAt } = parts.derive(derivation, this.time, newView);
    this.passed(wakeAt);
    return value;
  }

  /** Tells an object that is missing from one that cannot be seen. */
  find<Data = unknown>(id: ObjectId, _kind?: KindSpec<Data>): Lookup<Data> {
    return this.findReported(id, false);
  }

  /** Where a controller says that the object is absent, even a partial dump shows that it is missing. */
  findReported<Data = unknown>(id: ObjectId, isReportedAbsent = false): Lookup<Data> {
    const key = objectKey(id);
    const record = this.byKey<Data>(key);
    const coverage = this.unseen(id.cluster, id, id.namespace);
    if (coverage) return { state: 'unseen', coverage };
    if (record) return { state: 'found', record };
    const message = this.whyUnreadable(id);
    if (!message && (isReportedAbsent || !this.whyPartial(id.cluster, id.namespace))) {
      return { state: 'missing', deletedAt: this.store.deletedAt(key) };
    }
    return {
      state: 'unseen',
      coverage: { group: id.group, kind: id.kind, state: 'not-read', message },
    };
  }

  /** Set where the object is there, but its fields could not be read. */
  whyUnreadable(id: ObjectId): string | undefined {
    const key = objectKey(id);
    const why = this.store.unreadableRecord(key)?.unreadable;
    if (why) this.reads.add(key);
    return why;
  }

  /** Why a dump may lack objects of the kinds that it has, so that their absence proves nothing. */
  whyPartial(cluster: string, namespace = ''): string | undefined {
    this.reads.add(coverageKey(cluster));
    const { incomplete, namespaces } = this.store.clusters.get(cluster)?.extent ?? {};
    const isLeftOut = namespace && namespaces && !namespaces.has(namespace);
    return isLeftOut ? `The dump has nothing from namespace ${namespace}` : incomplete;
  }

  /** Whether an object is there and stays. A parent of thousands need not be judged again for each status. */
  stands(id: ObjectId): boolean {
    const key = objectKey(id);
    const record = this.store.get(key);
    this.reads.add(presenceKey(key));
    return (
      record !== undefined &&
      record.deletedAt === undefined &&
      !this.unseen(id.cluster, id, id.namespace)
    );
  }

  /** The object as it was last seen, however long ago. */
  get<Data>(
    { group, kind }: KindSpec<Data>,
    cluster: string,
    namespace: string,
    name: string,
  ): ObjectRecord<Data> | undefined {
    return this.byKey(objectKey({ cluster, group, kind, namespace, name }));
  }

  byKey<Data = unknown>(key: string): ObjectRecord<Data> | undefined {
    const record = this.store.get(key);
    this.reads.add(record?.key ?? key);
    return record as ObjectRecord<Data> | undefined;
  }

  list<Data = unknown>(indexKey: string, kind?: KindSpec<Data>): ObjectRecord<Data>[] {
    this.reads.add(indexKey);
    const records = this.store.list(indexKey) as ObjectRecord<Data>[];
    return kind ? records.filter(record => isKind(record, kind)) : records;
  }

  owned<Data = unknown>(owner: ObjectRecord, kind?: KindSpec<Data>): ObjectRecord<Data>[] {
    return this.list(ownedKey(owner.key), kind);
  }

  /** Newest first. Those of an earlier object with the same name are left out. */
  events(object: ObjectId & { uid?: string }): EventRecord[] {
    return (this.list(eventsKey(object.cluster, object)) as EventRecord[])
      .filter(({ data }) => (data.targetGroup ?? object.group) === object.group)
      .filter(({ data }) => !object.uid || !data.targetUid || data.targetUid === object.uid)
      .sort((a, b) => (b.data.lastAt ?? 0) - (a.data.lastAt ?? 0));
  }

  warnings(object: ObjectId & { uid?: string }, since = 0): EventRecord[] {
    return this.events(object).filter(
      ({ data }) => data.warning && (data.lastAt ?? since) >= since,
    );
  }

  /** Why a kind cannot be seen in a place, or undefined if it can. */
  unseen(cluster: string, kind: GroupKind, namespace: string): KindCoverage | undefined {
    this.reads.add(coverageKey(cluster));
    const coverage = this.store.clusters.get(cluster)?.coverage(kind, namespace) ?? {
      group: kind.group,
      kind: kind.kind,
      state: 'not-read',
    };
    return coverage.state === 'current' || coverage.state === 'not-served' ? undefined : coverage;
  }

  isUnreachable(cluster: string): boolean {
    this.reads.add(coverageKey(cluster));
    return this.store.clusters.get(cluster)?.connection === 'unreachable';
  }

  isDump(cluster: string): boolean {
    return this.store.clusters.get(cluster)?.isDump ?? false;
  }

  kubeconfigOf(cluster: string): ClusterInfo['kubeconfig'] {
    return this.store.clusters.get(cluster)?.info.kubeconfig;
  }

  /** Asks for a kind outside the table to be watched. */
  want(cluster: string, kind: GroupKind): void {
    this.store.clusters.get(cluster)?.want(kind);
  }

  /** The watched cluster that answers to the first of these names that any does. */
  clusterCalled(aliases: readonly string[]): string | undefined {
    this.reads.add(CLUSTERS_KEY);
    const clusters = [...this.store.clusters.values()];
    const matches = aliases.flatMap(alias => clusters.filter(cluster => cluster.answersTo(alias)));
    return matches[0]?.info.name;
  }
}
