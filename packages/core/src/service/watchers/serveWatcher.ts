import pLimit from 'p-limit';
import { singleFlight } from '../../inputs/async';
import type { ClusterSink } from '../../store/ClusterSink';
import { clusterOf } from '../../store/record';
import { coverageKey } from '../../store/Store';
import { messageOf } from '../../util/errors';
import { maskSecrets } from '../../util/mask';
import type { FleetService } from '../FleetService';
import { localFleet, type ServeOptions } from '../serveFleet';
import { nextMoves } from './assign';
import { LEASE_MS, RENEW_MS, type FleetTables, type Lease } from './FleetTables';
import { Publisher } from './Publisher';
import { INDEX, ROW, rowId } from './rows';

const WRITES_AT_ONCE = 3;

/**
 * A fleet that watches only the clusters whose leases it holds, and writes them to the tables. It
 * knows the others by name, to tell which of them a release deploys to.
 *
 * @public
 */
export function serveWatcher(id: string, tables: FleetTables, options: ServeOptions): FleetService {
  const sinks = new Map<string, ClusterSink>();
  const unusable = new Set<string>();
  const held = new Map<string, Publisher>();
  const { fleet, feed, clusters, service } = localFleet({
    ...options,
    onTouch(key) {
      // Of the store's keys, only those of objects begin with a cluster's name.
      held.get(key.slice(0, key.indexOf('/')))?.touch(ROW.object, key);
      const covered = key.startsWith(coverageKey('')) && key.slice(coverageKey('').length);
      if (covered) held.get(covered)?.touch(ROW.cluster, covered);
    },
    onUpdate: ref => held.get(clusterOf(ref))?.touch(ROW.judged, ref),
  });
  const limit = pLimit(WRITES_AT_ONCE);
  const oneAtATime = pLimit(1);
  let timer: NodeJS.Timeout | undefined;
  let [renewedAt, connectedSince] = [-Infinity, 0];

  const onError = (error: unknown): void =>
    feed.add({ type: 'databaseProblem', message: maskSecrets(messageOf(error)) });

  async function take({ cluster, epoch, seq }: Lease): Promise<void> {
    const [{ keys }] = await tables.filed([rowId(INDEX.releasesOfCluster + cluster)]);
    if (keys.length > 0)
      forget(
        cluster,
        keys.map(key => key.slice(1)),
      );
    const publisher: Publisher = new Publisher(
      { cluster, epoch, seq },
      {
        fleet,
        tables,
        limit,
        onError,
        onLost: () =>
          void oneAtATime(() => (held.get(cluster) === publisher ? drop(cluster) : undefined)),
      },
    );
    held.set(cluster, publisher);
    await clusters.read(sinks.get(cluster)!);
  }

  async function drop(cluster: string): Promise<void> {
    held.get(cluster)?.stop();
    held.delete(cluster);
    await clusters.stopReading(cluster);
    // A hub that stays here must not tell entities that its releases have lost their workloads.
    for (const { release } of fleet.state.releases.all()) {
      if (release.destination.cluster !== cluster || release.id.cluster === cluster) continue;
      fleet.state.store.clusters.get(release.id.cluster)?.lastKnown.add(release.ref);
    }
    forget(cluster);
  }

  function forget(cluster: string, lastKnown?: string[]): void {
    fleet.removeCluster(cluster);
    feed.syncedClusters.delete(cluster);
    sinks.set(cluster, fleet.addCluster(clusters.infoOf(cluster), lastKnown));
  }

  const confirm = singleFlight(async () => {
    await fleet.settle();
    held.forEach(publisher => publisher.confirm().catch(onError));
  });

  async function renew(): Promise<void> {
    const { watchers, leases } = await tables.renew({
      id,
      clusters: [...sinks.keys()],
      unusable: [...unusable],
    });
    const now = performance.now();
    if (now - renewedAt > LEASE_MS / 2) connectedSince = now;
    renewedAt = now;
    // After an outage of the database every lease has run out, and the others need a moment too.
    const isSure = now - connectedSince > LEASE_MS / 2;
    const presumed = watchers.map(each => ({ ...each, isAlive: each.isAlive || !isSure }));
    const alive = new Set(watchers.filter(each => each.isAlive).map(each => each.id));
    const moves = nextMoves({ watchers: isSure ? watchers : presumed, leases }, id);

    const moved = new Map<string, Lease & { watcher: string }>();
    for (const { lease, to } of moves.filter(move => alive.has(move.to))) {
      if (await tables.move(lease, to))
        moved.set(lease.cluster, { ...lease, watcher: to, epoch: lease.epoch + 1 });
    }
    const own = leases
      .map(lease => moved.get(lease.cluster) ?? lease)
      .filter(({ watcher, cluster }) => watcher === id && sinks.has(cluster));
    const dropped = new Set<string>();
    for (const [cluster, { lease }] of held) {
      if (own.some(each => each.cluster === cluster && each.epoch === lease.epoch)) continue;
      dropped.add(cluster);
      await drop(cluster);
    }
    // One that has just been dropped waits a turn, so that history forgets what it saw there.
    for (const lease of own) {
      if (!held.has(lease.cluster) && !dropped.has(lease.cluster)) await take(lease);
    }
    // A watcher that was paused must first catch up with its watches.
    if (now > connectedSince) confirm().catch(onError);
  }

  const tick = singleFlight(() => oneAtATime(renew).catch(onError));

  return {
    ...service,
    async addCluster(spec, credentials) {
      const added = await clusters.open(spec, credentials);
      sinks.set(spec.name, fleet.addCluster(clusters.infoOf(spec.name), spec.lastKnown));
      if (spec.source.type === 'unusable') unusable.add(spec.name);
      return added;
    },
    removeCluster: name =>
      oneAtATime(async () => {
        held.get(name)?.stop();
        held.delete(name);
        sinks.delete(name);
        unusable.delete(name);
        await service.removeCluster(name);
      }),
    freshness: async () => (await service.freshness()).filter(({ name }) => held.has(name)),
    async start() {
      await service.start();
      timer = setInterval(tick, RENEW_MS);
      tick();
    },
    async stop() {
      clearInterval(timer);
      await oneAtATime(() => held.forEach(publisher => publisher.stop()));
      await Promise.all([service.stop(), tables.leave(id).catch(onError)]);
    },
  };
}
