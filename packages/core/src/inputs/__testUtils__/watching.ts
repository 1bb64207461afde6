import { ClusterClient } from '../api/ClusterClient';
import { type ClusterConnection, createConnection } from '../api/connection';
import { type ClusterWatch, watchCluster, type WatchOptions } from '../watch/watchCluster';
import { FakeApiServer } from './FakeApiServer';
import { RecordingSink } from './RecordingSink';

const QUICK = { graceMs: 1000, heartbeatMs: 100, answerMs: 5000, retryMs: 5, slowRetryMs: 100 };

/** Gives each test a server and a sink, and stops what it started. */
export function useWatching() {
  const watches: ClusterWatch[] = [];
  const bench = {
    server: undefined as unknown as FakeApiServer,
    sink: undefined as unknown as RecordingSink,
    async watch(options: WatchOptions = {}, connection: Partial<ClusterConnection> = {}) {
      const client = new ClusterClient({
        ...createConnection({ server: bench.server.url }),
        ...connection,
      });
      const timing = { ...QUICK, ...options.timing };
      const watch = watchCluster(client, bench.sink, { ...options, timing });
      watches.push(watch);
      await watch.synced;
      return watch;
    },
  };
  beforeEach(async () => {
    bench.server = await new FakeApiServer().start();
    bench.sink = new RecordingSink();
  });
  afterEach(async () => {
    await Promise.all(watches.splice(0).map(watch => watch.stop()));
    await bench.server.stop();
  });
  return bench;
}
