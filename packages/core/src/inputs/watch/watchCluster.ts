import type { ClusterSink } from '../../store/ClusterSink';
import type { ObjectRecord, RawObject } from '../../store/record';
import type { ClusterClient } from '../api/ClusterClient';
import { ClusterWatcher } from './ClusterWatcher';
import type { WatchTiming } from './timing';

/** @public */
export interface WatchOptions {
  /** Read only these namespaces, and what is not namespaced. */
  namespaces?: readonly string[];
  /** Where to read a kind that is forbidden across the cluster, besides the connection's own. */
  fallbackNamespaces?: readonly string[];
  /** Whether to read Helm's records, which are Secrets, or in which namespaces. Off by default. */
  helmRecords?: boolean | readonly string[];
  /** List each kind once, and follow no changes. */
  listOnly?: boolean;
  /** For the backend's log: called once when something is lost. */
  onProblem?(message: string): void;
  /** Sees each object that is kept, before it is trimmed: secrets included. */
  onObject?(object: RawObject, record: ObjectRecord): void;
  timing?: Partial<WatchTiming>;
}

/** @public */
export interface ClusterWatch {
  /** Resolves when the first list of every kind has ended, with or without an error. */
  readonly synced: Promise<void>;
  /** How many kinds it reads. Verdicts add custom kinds as they meet them. */
  readonly kindCount: number;
  /** Resolves when the first lists of all the kinds wanted so far have ended. */
  idle(): Promise<void>;
  stop(): Promise<void>;
}

/** Lists and watches a cluster into a sink until stopped. What fails is reported there, and retried. @public */
export function watchCluster(
  client: ClusterClient,
  sink: ClusterSink,
  options: WatchOptions = {},
): ClusterWatch {
  return new ClusterWatcher(client.connection, sink, options);
}

/** Waits until all is read and judged, with the custom kinds that judging asks for. @public */
export async function settleWatch(
  fleet: { settle(): Promise<void> },
  watches: readonly ClusterWatch[],
): Promise<void> {
  const countKinds = (): number => watches.reduce((sum, watch) => sum + watch.kindCount, 0);
  for (let known = -1; known !== countKinds();) {
    known = countKinds();
    await Promise.all(watches.map(watch => watch.idle()));
    await fleet.settle();
  }
}
