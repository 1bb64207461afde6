import type { Fleet, FleetOptions } from '../fleet/Fleet';
import type { ClusterFreshness } from '../model';
import { ChangeFeed } from './ChangeFeed';
import { Clusters } from './Clusters';
import { directCalls } from './directCalls';
import type { FleetService } from './FleetService';
import { fleetReads } from './reads';

/** @public */
export type ServeOptions = Omit<FleetOptions, 'onError' | 'onJudged'>;

/** Makes a fleet that watches all its clusters, and the service that stands for it. @public */
export function serveFleet(options: ServeOptions = {}): { fleet: Fleet; service: FleetService } {
  return localFleet(options);
}

export function localFleet(options: ServeOptions): {
  fleet: Fleet;
  service: FleetService;
  feed: ChangeFeed;
  clusters: Clusters;
} {
  const feed = new ChangeFeed(options);
  const { fleet } = feed;
  const clusters = new Clusters(fleet.registry.kinds, (cluster, message) =>
    feed.add({ type: 'clusterProblem', cluster, message }),
  );
  const asDelivered = <C extends ClusterFreshness>(all: C[]): C[] =>
    all.map(each => (feed.syncedClusters.has(each.name) ? each : { ...each, synced: false }));
  const freshness = (): ClusterFreshness[] => asDelivered(fleet.freshness());

  const service: FleetService = {
    ...fleetReads(fleet, freshness),
    ...directCalls(fleet.registry, clusters),
    async addCluster(spec, credentials) {
      const added = await clusters.open(spec, credentials);
      await clusters.read(fleet.addCluster(clusters.infoOf(spec.name), spec.lastKnown));
      return added;
    },
    async removeCluster(name) {
      await clusters.close(name);
      fleet.removeCluster(name);
      feed.syncedClusters.delete(name);
    },
    async start() {
      fleet.start();
      clusters.start();
    },
    async stop() {
      fleet.stop();
      feed.stop();
      await clusters.stop();
    },
    settle: () => fleet.settle().then(() => feed.delivered()),
    nextChanges: async () => (await feed.batches.next()).value,
    freshness: async () => freshness(),
    clusters: async () => asDelivered(fleet.clusters()),
  };
  return { fleet, service, feed, clusters };
}
