import { maskSecrets } from '../util/mask';
import { pace } from '../util/pace';
import type { ClusterSink } from './ClusterSink';
import type { ClusterState } from './ClusterState';
import { isKind, objectKey } from './record';
import type { Store } from './Store';

export interface SinkOptions {
  store: Store;
  cluster: ClusterState;
  clock(): number;
  /** What the cluster covers, or whether it answers, has changed. */
  onStateChange(): void;
}

export function createSink({ store, cluster, clock, onStateChange }: SinkOptions): ClusterSink {
  const { name } = cluster.info;
  // A watch may deliver a last event after its cluster has been removed.
  const isOpen = (): boolean => store.clusters.get(name) === cluster;

  return {
    name,
    kinds: store.kinds,
    put(record) {
      if (isOpen()) store.put(record);
    },
    remove(object) {
      if (isOpen()) store.remove(objectKey({ ...object, cluster: name }), clock());
    },
    async replace(scope, records) {
      const listed = new Set<string>();
      for (const record of records) {
        if (!isOpen()) return;
        store.put(record);
        listed.add(record.key);
        await pace();
      }
      const unreadable = store
        .allUnreadable()
        .filter(record => record.cluster === name && isKind(record, scope));
      for (const key of [...store.keysOfKind(name, scope), ...unreadable.map(each => each.key)]) {
        const record = listed.has(key)
          ? undefined
          : (store.get(key) ?? store.unreadableRecord(key));
        if (!record || (scope.namespace && record.namespace !== scope.namespace)) continue;
        if (isOpen()) store.remove(key, clock());
        await pace();
      }
    },
    cover({ message, ...coverage }) {
      const masked = { ...coverage, ...(message && { message: maskSecrets(message) }) };
      // An outage makes every kind stale, so none of them has news until it is over.
      if (cluster.cover(masked) && cluster.connection !== 'unreachable') onStateChange();
    },
    setExtent(extent) {
      cluster.extent = extent;
      onStateChange();
    },
    setConnection(state, message) {
      const masked = message && maskSecrets(message);
      if (cluster.connection === state && cluster.message === masked) return;
      cluster.connection = state;
      cluster.message = masked;
      onStateChange();
    },
    heard() {
      cluster.heardAt = clock();
    },
    markSynced() {
      if (cluster.listed) return;
      cluster.listed = true;
      onStateChange();
    },
    skip: (object, message) => cluster.skip(object, maskSecrets(message)),
    onKindWanted: listener => cluster.onKindWanted(listener),
  };
}
