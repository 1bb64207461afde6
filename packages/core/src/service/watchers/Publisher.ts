import type { Limit } from 'p-limit';
import { clusterReportOf } from '../../fleet/clusterReport';
import type { Fleet } from '../../fleet/Fleet';
import { singleFlight, sleep } from '../../inputs/async';
import type { ClusterState } from '../../store/ClusterState';
import { clusterOf } from '../../store/record';
import { present, unique } from '../../util/collections';
import { LEASE_MS, type FleetTables, type Lease, type RowBatch } from './FleetTables';
import {
  FORMAT,
  objectRow,
  releaseRows,
  ROW,
  rowId,
  toRow,
  type ClusterRow,
  type RowChange,
} from './rows';

const BATCH = { rows: 300, bytes: 300_000 };
const GATHER_MS = 40;
const RETRY_MS = 500;
/** Stands before the id of a row that an earlier watcher has left. */
const LEFTOVER = '-';

export interface PublisherOptions {
  fleet: Fleet;
  tables: FleetTables;
  /** Shared by all clusters, so that each gets its turn. */
  limit: Limit;
  onLost(): void;
  onError(error: unknown): void;
}

/** Keeps the rows of one cluster equal to what is in memory, for as long as its lease holds. */
export class Publisher {
  /** In order: the keys of rows to write, and callbacks for when all before them are written. */
  private readonly due = new Set<string | (() => void)>();
  private readonly stopping = new AbortController();
  /** Until the cluster has been read, the last watcher's rows stay, and are shown as stale. */
  private rows: 'old' | 'replacing' | 'complete' = 'old';
  private lastClusterRow?: string;
  private isWriting = false;
  private unwritten?: ReturnType<Publisher['nextBatch']>;

  constructor(
    readonly lease: Lease,
    private readonly options: PublisherOptions,
  ) {}

  /** A row is made when its turn comes, so one that changes again meanwhile is written once. */
  touch(type: typeof ROW.object | typeof ROW.judged | typeof ROW.cluster, key: string): void {
    if (this.rows !== 'old' || type === ROW.cluster) this.add(type + key);
  }

  /** Marks the cluster fresh, once all that has been judged by now is written. */
  readonly confirm = singleFlight(async () => {
    const { tables, onLost } = this.options;
    const startedAt = performance.now();
    const isJudged = (name: string): boolean | undefined => this.stateOf(name)?.judged;
    const destinations = isJudged(this.lease.cluster) ? this.destinations() : undefined;
    // Until its destinations have come here and are read, a hub's releases have no workloads.
    if (this.rows === 'old' && destinations?.every(isJudged)) await this.replaceRows();
    this.touch(ROW.cluster, this.lease.cluster);
    await this.written();
    const holds = await tables.confirm(this.lease, {
      // So a watcher that falls behind is stale too.
      freshForMs: LEASE_MS - (performance.now() - startedAt),
      heardAt: this.stateOf(this.lease.cluster)?.heardAt,
      destinations,
    });
    if (!holds) onLost();
  });

  stop(): void {
    this.stopping.abort();
  }

  private stateOf(cluster: string): ClusterState | undefined {
    return this.options.fleet.state.store.clusters.get(cluster);
  }

  private destinations(): string[] {
    const { cluster } = this.lease;
    const releases = this.options.fleet.state.releases.inCluster(cluster);
    const names = unique(present(releases.map(({ release }) => release.destination.cluster)));
    return names.filter(name => name !== cluster).sort();
  }

  private async replaceRows(): Promise<void> {
    const { fleet, tables } = this.options;
    const { store, releases } = fleet.state;
    const { cluster } = this.lease;
    const leftovers = new Set(await tables.rowIds(cluster));
    const keys = [...store.all(), ...store.allUnreadable()]
      .filter(record => record.cluster === cluster)
      .map(({ key }) => key);
    const refs = [...releases.refsWithBarriers()].filter(ref => clusterOf(ref) === cluster);
    const kept = [
      ROW.cluster + cluster,
      ...keys.map(key => ROW.object + key),
      ...refs.flatMap(ref => [ROW.judged + ref, ROW.identity + ref, ROW.verdict + ref]),
    ];
    if (leftovers.size > 0) kept.forEach(key => leftovers.delete(rowId(key)));

    this.rows = 'replacing';
    leftovers.forEach(id => this.add(LEFTOVER + id));
    keys.forEach(key => this.touch(ROW.object, key));
    refs.forEach(ref => this.touch(ROW.judged, ref));
    await this.written();
    this.rows = 'complete';
  }

  private written(): Promise<void> {
    return new Promise(resolve => this.add(resolve));
  }

  private add(item: string | (() => void)): void {
    this.due.add(item);
    if (this.isWriting) return;
    // Some rows were not written, so the cluster is read again.
    this.writeAll().catch(error => {
      this.options.onError(error);
      this.options.onLost();
    });
  }

  private async writeAll(): Promise<void> {
    const { signal } = this.stopping;
    this.isWriting = true;
    // The store is in the middle of a change, and the verdict that follows can go in the same write.
    await sleep(GATHER_MS);
    while ((this.unwritten || this.due.size > 0) && !signal.aborted) {
      await this.options.limit(() => this.writeNext());
      if (this.unwritten) await sleep(RETRY_MS, signal);
    }
    this.isWriting = false;
  }

  private async writeNext(): Promise<void> {
    const { tables, onLost, onError } = this.options;
    if (this.stopping.signal.aborted) return;
    const { batch, callbacks } = (this.unwritten ??= this.nextBatch());
    const isEmpty = batch.rows.length + batch.removedIds.length === 0;
    try {
      const seq = isEmpty ? this.lease.seq : await tables.write(this.lease, batch);
      if (seq === undefined) {
        this.stop();
        onLost();
        return;
      }
      [this.lease.seq, this.unwritten] = [seq, undefined];
      callbacks.forEach(callback => callback());
    } catch (error) {
      onError(error);
    }
  }

  private nextBatch(): { batch: RowBatch; callbacks: (() => void)[] } {
    const changes = new Map<string, RowChange>();
    const [refs, callbacks]: [string[], (() => void)[]] = [[], []];
    let bytes = 0;
    for (const item of this.due) {
      if (changes.size >= BATCH.rows || bytes >= BATCH.bytes) break;
      this.due.delete(item);
      if (typeof item === 'function') callbacks.push(item);
      else if (item.startsWith(ROW.judged)) refs.push(item.slice(1));
      for (const change of typeof item === 'string' ? this.changesFor(item) : []) {
        changes.set(typeof change === 'string' ? change : change.id, change);
        if (typeof change !== 'string') bytes += change.value.length;
      }
    }
    const rows = [...changes.values()].filter(change => typeof change !== 'string');
    const removedIds = [...changes.values()].filter(change => typeof change === 'string');
    return { batch: { rows, removedIds, refs }, callbacks };
  }

  private changesFor(item: string): RowChange[] {
    const { fleet } = this.options;
    const [type, key] = [item[0], item.slice(1)];
    if (type === LEFTOVER) return [key];
    if (type === ROW.object) return [objectRow(fleet, key)];
    if (type === ROW.judged) return releaseRows(fleet, key);

    const cluster = this.stateOf(key)!;
    const { info, extent } = cluster;
    const row: ClusterRow = {
      format: FORMAT,
      report: {
        ...clusterReportOf(fleet.state.viewOf(key), fleet.state, cluster),
        asOf: undefined,
      },
      frozenAt: info.frozenAt,
      extent,
      isComplete: this.rows === 'complete',
    };
    const text = JSON.stringify(row);
    if (text === this.lastClusterRow) return [];
    this.lastClusterRow = text;
    return [toRow(item, row)];
  }
}
