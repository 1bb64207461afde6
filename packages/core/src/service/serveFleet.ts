import { planAction, runAction } from '../actions';
import { ClusterError, LogReader } from '../inputs';
import { openWriteCredential } from '../inputs/api/writeCredential';
import type { ClusterFreshness } from '../model';
import type { ClientOf } from '../release/actions';
import type { Fleet, FleetOptions } from '../fleet/Fleet';
import { ChangeFeed } from './ChangeFeed';
import { Clusters } from './Clusters';
import type { ClusterAnswer, FleetService } from './FleetService';
import { fleetReads } from './reads';

/** Makes a fleet in this thread, and the service that stands for it. @public */
export function serveFleet(options: Omit<FleetOptions, 'onError' | 'onJudged'> = {}): {
  fleet: Fleet;
  service: FleetService;
} {
  const feed = new ChangeFeed(options);
  const { fleet } = feed;
  const clusters = new Clusters(fleet, (cluster, message) =>
    feed.add({ type: 'clusterProblem', cluster, message }),
  );
  const logs = new LogReader(name => clusters.clients.get(name)?.logs);
  const clientOf: ClientOf = name => clusters.clients.get(name)?.writer;
  const asDelivered = <C extends ClusterFreshness>(all: C[]): C[] =>
    all.map(each => (feed.syncedClusters.has(each.name) ? each : { ...each, synced: false }));
  const freshness = (): ClusterFreshness[] => asDelivered(fleet.freshness());

  const service: FleetService = {
    ...fleetReads(fleet, freshness),
    tools: async () => ({
      tools: Object.fromEntries(fleet.registry.tools.map(({ name, title }) => [name, title])),
      releaseKinds: fleet.registry.releaseKinds,
      reasons: fleet.registry.reasons.map(({ code, status, meaning }) => ({
        code,
        status,
        meaning,
      })),
    }),
    addCluster: (spec, credentials) => clusters.add(spec, credentials),
    async removeCluster(name) {
      await clusters.remove(name);
      feed.syncedClusters.delete(name);
    },
    checkWriteCredential: async credential => void (await openWriteCredential(credential)),
    start: async () => fleet.start(),
    async stop() {
      fleet.stop();
      feed.stop();
      await clusters.stop();
    },
    settle: () => fleet.settle().then(() => feed.delivered()),
    nextChanges: async () => (await feed.batches.next()).value,
    freshness: async () => freshness(),
    clusters: async () => asDelivered(fleet.clusters()),
    readLog: async (cluster, request) => (await logs.read(cluster, request)).lines,
    readExcerpt: (log, hasExited) => logs.excerpt(log, hasExited),
    planAction: request => toAnswer(planAction({ ...request, clientOf, registry: fleet.registry })),
    runAction: (request, token) =>
      toAnswer(runAction({ ...request, clientOf, registry: fleet.registry }, token)),
  };
  return { fleet, service };
}

async function toAnswer<T>(request: Promise<T>): Promise<ClusterAnswer<T>> {
  try {
    return { value: await request };
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    return { error: { message: error.message, status: error.status } };
  }
}
