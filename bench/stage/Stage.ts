import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  argoCdCrds,
  type Cluster,
  eventually,
  installFluxCrds,
  type KubeObject,
  sleep,
  startCluster,
} from '../../e2e/harness';
import { type Portal, type PortalOptions, startPortal } from '../../e2e/harness/portal';
import { clusterObjects } from '../fleet';
import { expectedStatus, type Service, TEAMS } from '../fleet/services';
import { ensure, say } from '../util';
import { CACHED_CLUSTER, CLUSTER, fillCatalog, TEMPLATES, USER } from './catalog';
import type { Stall } from './instruments';
import { startCacheRelay, startLogServer } from './servers';
import { loadObjects } from './storage';

export const PATIENCE = { timeoutMs: 10 * 60_000 };

/** The share of one core below which the portal has nothing left to do. */
const IDLE_LOAD = 0.08;
const IDLE_WINDOW_MS = 1500;
/** That check reads all of etcd every five minutes, on the cores that are being measured. */
const QUIET = ['--feature-gates=DetectCacheInconsistency=false'];

type Plugins = NonNullable<PortalOptions['plugins']>;

/** What the history has written. Every notice comes of an alarm that was raised or cleared. */
export interface Recorded {
  entries: number;
  alarms: number;
}

/** A loaded cluster, and a portal with a catalog to match. */
export class Stage {
  /** The monorepo's newest commit. */
  commit = 1;

  private constructor(
    readonly services: Service[],
    readonly cluster: Cluster,
    readonly portal: Portal,
  ) {}

  /** It leaves the portal stopped. */
  static async load(all: Service[], plugins: Plugins = []): Promise<Stage> {
    say(`Loading an API server and a catalog with ${all.length} services`);
    const cluster = await startCluster({
      name: CLUSTER,
      workloads: false,
      lowPriority: true,
      apiServerArgs: QUIET,
    });
    const [portal] = await Promise.all([
      preparePortal(cluster, all, plugins),
      fillCluster(cluster, all),
    ]);
    return new Stage(all, cluster, portal);
  }

  /** The plugin starts with no cluster and, since the catalog is down, with no claims. */
  async startPortal(): Promise<void> {
    this.portal.setCatalogDown(true);
    await this.portal.start();
    await this.untilIdle();
  }

  /** A route of the plugin, as the engineer. */
  get(route: string): Promise<KubeObject> {
    return this.portal.get(route, USER);
  }

  /** A route of probe.ts. */
  probe<Answer = void>(name: string): Promise<Answer> {
    return this.portal.get(`/api/gitops/bench/${name}`, 'service:ci');
  }

  usage(): Promise<{ cpuMs: number; requests: number }> {
    return this.probe('usage');
  }

  /** Gives a function that tells what has been recorded since. */
  async countRecords(): Promise<() => Promise<Recorded>> {
    const before = await this.probe<Recorded>('recorded');
    return async () => {
      const { entries, alarms } = await this.probe<Recorded>('recorded');
      return { entries: entries - before.entries, alarms: alarms - before.alarms };
    };
  }

  async longestStall(during: () => Promise<unknown>): Promise<Stall> {
    await this.probe('start-stalls');
    await during();
    await this.untilIdle();
    return this.probe('end-stalls');
  }

  async untilIdle(): Promise<void> {
    await eventually(async () => {
      const before = await this.usage();
      await sleep(IDLE_WINDOW_MS);
      const load = ((await this.usage()).cpuMs - before.cpuMs) / IDLE_WINDOW_MS;
      ensure(load < IDLE_LOAD, `The portal stays busy, with ${load.toFixed(2)} of a core.`);
    }, PATIENCE);
  }

  /** How many releases have each status. */
  async counts(): Promise<Record<string, number>> {
    const { counts } = await this.portal.get('/v1/causes?status=suspended&limit=1', 'admin');
    return Object.fromEntries(Object.entries<number>(counts).filter(([, count]) => count > 0));
  }

  /** Waits until as many releases are healthy, failing and blocked as were made so. */
  async untilAsLoaded(): Promise<void> {
    const expected: Record<string, number> = { healthy: 1 };
    for (const status of this.services.map(expectedStatus)) {
      expected[status] = (expected[status] ?? 0) + 1;
    }
    await eventually(
      async () => {
        const counts = await this.counts();
        const [is, was] = [counts, expected].map(each => JSON.stringify(each));
        ensure(isDeepStrictEqual(counts, expected), `The releases are ${is}, and not ${was}.`);
      },
      { ...PATIENCE, intervalMs: 250 },
    );
  }
}

async function fillCluster(cluster: Cluster, all: Service[]): Promise<void> {
  await cluster.api.apply(argoCdCrds());
  await installFluxCrds(cluster);
  const kubeletPort = await startLogServer(cluster);
  const { objects, bytes } = await loadObjects(cluster, clusterObjects(all, kubeletPort));
  say(`The API server holds ${objects} objects, ${Math.round(bytes / 1e6)} MB as JSON`);
}

async function preparePortal(cluster: Cluster, all: Service[], plugins: Plugins): Promise<Portal> {
  const access = {
    authProvider: 'serviceAccount',
    serviceAccountToken: cluster.token,
    skipMetricsLookup: true,
  };
  const clusters = [
    { ...access, name: CLUSTER, url: cluster.server, caFile: cluster.caFile },
    { ...access, name: CACHED_CLUSTER, url: await startCacheRelay(cluster) },
  ];
  const portal = await startPortal({
    entities: TEMPLATES,
    users: { [USER]: [...TEAMS, 'on-call'] },
    config: {
      // No provider vouches for the copied entities.
      catalog: { orphanStrategy: 'keep' },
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
      // A measure that wants the catalog read again asks for that.
      catalog: { refreshInterval: '1d' },
    },
    plugins: ['kubernetes', 'notifications', 'signals', ...plugins],
    features: [path.join(__dirname, 'probe.ts')],
    nodeArgs: ['--expose-gc'],
  });
  await portal.stop();
  await fillCatalog(portal, all);
  return portal;
}
