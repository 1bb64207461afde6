/** A watcher renews its lease this often. */
export const RENEW_MS = 2_000;
/** After this long without a renewal, its clusters are stale and go to the others. @public */
export const LEASE_MS = 10_000;

/**
 * The database through which watchers share the clusters out, and `api` backends get what they
 * have seen. All times are by the database's clock, and each call is atomic.
 *
 * @public
 */
export interface FleetTables {
  /** Renews a watcher's lease. */
  renew(watcher: Watcher): Promise<Assignments>;
  /** Gives a cluster to a watcher, unless it has moved since. It is stale until that one confirms it. */
  move(lease: Lease, watcher: string): Promise<boolean>;
  /** Ends a watcher's lease now. */
  leave(watcher: string): Promise<void>;

  rowIds(cluster: string): Promise<string[]>;
  /** Gives the cluster's new `seq`. Writes nothing, and gives undefined, if the lease is lost. */
  write(lease: Lease, batch: RowBatch): Promise<number | undefined>;
  /** Says that the cluster's rows are up to date. False if the lease is lost. */
  confirm(lease: Lease, confirmation: Confirmation): Promise<boolean>;

  heads(): Promise<ClusterHead[]>;
  /** Oldest first. Old ones are deleted. */
  changes(cluster: string, afterSeq: number): Promise<StoredChange[]>;
  /** The value of each row, or null. */
  values(ids: string[]): Promise<(Uint8Array | null)[]>;
  /** The rows under each index id. Their values come too where `withValues` has the id, and they are few. */
  filed(indexIds: string[], withValues?: string[]): Promise<FiledRows[]>;
  /** The keys of the rows whose search text contains this. */
  search(text: string): Promise<string[]>;
}

/** @public */
export interface Lease {
  cluster: string;
  /** Grows each time that the cluster moves. */
  epoch: number;
  /** Counts the writes. A write must name the last, so one that arrives late, or on a restored database, fails. */
  seq: number;
}

/** @public */
export interface Watcher {
  id: string;
  /** The clusters in its settings. */
  clusters: string[];
  /** Those of them that it can only report as unreachable, as when a kubeconfig is missing. */
  unusable: string[];
}

/** @public */
export interface Assignments {
  watchers: (Watcher & { isAlive: boolean })[];
  /** `destinations`: the other clusters that its releases deploy to. */
  leases: (Lease & { watcher: string | null; destinations: string[] })[];
}

/** An id is a hash of a key, so that no text from a cluster is too long or too odd for an index. @public */
export interface Row {
  id: string;
  key: string;
  indexIds: string[];
  value: Uint8Array;
  searchText?: string;
}

/** @public */
export interface FiledRows {
  keys: string[];
  values: Uint8Array[];
}

/** @public */
export interface RowBatch {
  rows: Row[];
  removedIds: string[];
  /** The releases among them. */
  refs: string[];
}

/** @public */
export interface Confirmation {
  freshForMs: number;
  heardAt?: number;
  /** Absent until the cluster has been read. */
  destinations?: string[];
}

/** @public */
export interface ClusterHead extends Pick<Confirmation, 'freshForMs' | 'heardAt'> {
  cluster: string;
  seq: number;
}

/** @public */
export interface StoredChange {
  seq: number;
  /** Of the rows that changed, and of the indexes that gained or lost one. */
  ids: string[];
  refs: string[];
}
