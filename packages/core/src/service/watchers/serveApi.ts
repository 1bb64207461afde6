import type { FleetReader } from '../../fleet/FleetReader';
import { Registry } from '../../fleet/Registry';
import type { ClusterFreshness, ClusterReport } from '../../model';
import { settingsWith } from '../../store/settings';
import { Clusters } from '../Clusters';
import { directCalls } from '../directCalls';
import type { FleetService } from '../FleetService';
import { fleetReads, type Reads } from '../reads';
import type { ServeOptions } from '../serveFleet';
import { ApiFleet } from './ApiFleet';
import type { FleetTables } from './FleetTables';

/** A fleet that watches nothing, and answers from what the watchers write. Logs and actions go to the cluster. @public */
export function serveApi(tables: FleetTables, options: ServeOptions): FleetService {
  const { registry = new Registry(), clock = Date.now, grace } = options;
  const fleet = new ApiFleet(tables, { registry, clock, settings: settingsWith(grace) });
  const clusters = new Clusters(registry.kinds, () => {});
  const reports = (): ClusterReport[] => [...fleet.clusters.values()].map(({ report }) => report);
  const freshness = (): ClusterFreshness[] =>
    reports().map(({ releases, kinds, unwatchedDestinations, skipped, ...rest }) => rest);

  // The same reads as in a single process. Only their names are taken from this first set.
  const names = Object.keys(fleetReads({} as FleetReader, freshness)) as (keyof Reads)[];
  const reads = names.map(name => [
    name,
    (...args: unknown[]): Promise<unknown> =>
      fleet.read(reader => Reflect.apply(fleetReads(reader, freshness)[name], undefined, args)),
  ]);

  return {
    ...(Object.fromEntries(reads) as Reads),
    ...directCalls(registry, clusters),
    async addCluster(spec, credentials) {
      const added = await clusters.open(spec, credentials);
      fleet.addCluster(clusters.infoOf(spec.name), spec.lastKnown);
      return added;
    },
    async removeCluster(name) {
      await clusters.close(name);
      fleet.removeCluster(name);
    },
    start: async () => fleet.start(),
    stop: async () => fleet.stop(),
    settle: () => fleet.delivered(),
    nextChanges: async () => (await fleet.batches.next()).value,
    freshness: async () => freshness(),
    clusters: async () => reports(),
  };
}
