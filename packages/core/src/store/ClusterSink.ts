import type { KindCoverage } from '../model';
import type { Kinds } from './Kinds';
import type { GroupKind, ObjectName, ObjectRecord } from './record';

/** @public */
export interface ClusterInfo {
  /** Short, with no `:` or `/`. */
  name: string;
  environment?: string;
  /** Its server URL, and other names by which releases elsewhere deploy into it. */
  aliases?: readonly string[];
  /** How the reader's own kubectl reaches it, for the commands that are advised. */
  kubeconfig?: { context?: string; file?: string };
  /** Set for a dump: the time at which it is judged. */
  frozenAt?: number;
}

/** The objects that one list or watch covers. @public */
export interface ListScope extends GroupKind {
  /** Absent for the whole cluster. */
  namespace?: string;
}

/** How far a dump reaches. An object that it may have left out is not known to be missing. @public */
export interface DumpExtent {
  /** Why any object may have been left out, as a sentence with no full stop. */
  incomplete?: string;
  /** The only namespaces that it has objects from. */
  namespaces?: ReadonlySet<string>;
}

/** Where a watch or a dump puts what it reads of one cluster. @public */
export interface ClusterSink {
  readonly name: string;
  /** What to read. */
  readonly kinds: Kinds;
  put(record: ObjectRecord): void;
  remove(object: ObjectName): void;
  /**
   * Makes `records` the only objects in `scope`, in slices that yield. What stays is never absent
   * meanwhile.
   */
  replace(scope: ListScope, records: readonly ObjectRecord[]): Promise<void>;
  /** An entry for a namespace outranks the cluster-wide one. Unreported kinds are `pending`, or `not-read` in a dump. */
  cover(coverage: KindCoverage): void;
  /** For a dump. */
  setExtent(extent: DumpExtent): void;
  /** While it is `unreachable`, every kind is stale. */
  setConnection(state: 'connecting' | 'connected' | 'unreachable', message?: string): void;
  /** The cluster has just answered. Cheap: call it for every event and bookmark. */
  heard(): void;
  /** The first list of every kind has ended, well or not. Until then its releases are not judged. */
  markSynced(): void;
  /** Reports an object that could not be read. */
  skip(object: string, message: string): void;
  /** Calls back once for each kind outside the table that a verdict has asked for, now and later. */
  onKindWanted(listener: (kind: GroupKind) => void): () => void;
}
