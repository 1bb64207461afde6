import path from 'node:path';
import type { Cluster } from '../../e2e/harness';
import { buildFrontend } from '../../e2e/harness/browser';
import type { Fleet, Service } from '../fleet/services';
import { exactly, type Section, under } from '../report';
import { say } from '../util';
import { Backend, type Recorded } from './Backend';
import { CACHED_CLUSTER, CLUSTER, fillCatalog, twinsOf } from './catalog';
import { fillCluster, startEmptyCluster } from './cluster';
import { sampler } from './sampler';
import { startCacheRelay } from './servers';
import type { Stall } from './stalls';

/** A loaded cluster, a portal with a catalog to match, and the figures that were measured there. */
export class Stage implements Fleet {
  /** The monorepo's newest commit. */
  commit = 1;
  /** The main thread's heap before the plugin read a cluster or the catalog. */
  emptyHeapMb = 0;
  /** Gives a service that nobody has asked for yet, so that no cache of ours helps. */
  readonly nextUnasked: () => Service;

  private constructor(
    public services: Service[],
    readonly shared: Service[],
    readonly cluster: Cluster,
    readonly backend: Backend,
    readonly figures: Section,
  ) {
    this.nextUnasked = sampler(services);
  }

  /** It leaves the portal stopped. */
  static async load(
    fleet: Fleet,
    figures: Section,
    { lowPriority, hasPages }: { lowPriority: boolean; hasPages: boolean },
  ): Promise<Stage> {
    say(`Loading an API server and a catalog with ${figures.title}`);
    if (hasPages) await buildFrontend();
    const cluster = await startEmptyCluster({ name: CLUSTER, lowPriority });
    const [backend] = await Promise.all([
      prepareBackend(cluster, fleet, hasPages),
      fillCluster(cluster, fleet),
    ]);
    return new Stage(fleet.services, fleet.shared, cluster, backend, figures);
  }

  /** The plugin starts with no cluster and, since the catalog is down, with no claims. */
  async startPortal(): Promise<void> {
    this.backend.portal.setCatalogDown(true);
    await this.backend.portal.start();
    await this.backend.untilIdle();
    this.emptyHeapMb = (await this.backend.heap()).main;
  }

  async stop(): Promise<void> {
    await this.backend.portal.kill();
    await this.cluster.stop();
  }

  untilAsLoaded(): Promise<void> {
    return this.backend.untilAsLoaded(this);
  }

  addStall(when: string, { ms, cpuMs, cpuMsWithoutGc }: Stall, { hasTarget = true } = {}): void {
    const [cpuTarget, clockTarget] = hasTarget ? [under(15), under(100)] : [];
    this.figures.add(`most main-thread CPU in one gap, ${when}`, cpuMs, 'ms', cpuTarget);
    this.figures.add(`the same without full collections, ${when}`, cpuMsWithoutGc, 'ms');
    this.figures.add(`longest stall, ${when}`, ms, 'ms', clockTarget);
  }

  addRecorded(when: string, { entries, alarms }: Recorded, { wantsNone = false } = {}): void {
    const target = wantsNone ? exactly(0) : undefined;
    this.figures.add(`history entries, ${when}`, entries, '', target);
    this.figures.add(`alarms, ${when}`, alarms, '', target);
  }
}

async function prepareBackend(cluster: Cluster, fleet: Fleet, hasPages: boolean): Promise<Backend> {
  const access = {
    authProvider: 'serviceAccount',
    serviceAccountToken: cluster.token,
    skipMetricsLookup: true,
  };
  const clusters = [
    { ...access, name: CLUSTER, url: cluster.server, caFile: cluster.caFile },
    { ...access, name: CACHED_CLUSTER, url: await startCacheRelay(cluster) },
  ];
  const backend = await Backend.start(String(fleet.services.length), {
    config: {
      kubernetes: {
        serviceLocatorMethod: { type: 'singleTenant' },
        clusterLocatorMethods: [{ type: 'config', clusters }],
      },
    },
    gitopsHealth: {
      clusters: [
        { name: CLUSTER, helmRecords: true },
        { name: CACHED_CLUSTER, enabled: false },
      ],
    },
    plugins: hasPages ? ['kubernetes', 'app'] : ['kubernetes'],
  });
  await backend.portal.stop();
  const filename = path.join(backend.portal.folder, 'db', 'catalog.sqlite');
  await fillCatalog({ client: 'better-sqlite3', connection: { filename } }, [
    ...[...fleet.services, ...fleet.shared].map(each => ({ ...each, cluster: CLUSTER })),
    ...twinsOf(fleet.services),
  ]);
  return backend;
}
