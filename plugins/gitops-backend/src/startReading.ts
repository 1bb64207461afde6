import type { RootLifecycleService } from '@backstage/backend-plugin-api';
import type { CatalogReader } from './claims/CatalogReader';
import type { KubernetesBridge } from './clusters/kubernetesBridge';
import { LocatedClusters } from './clusters/LocatedClusters';
import { addConfiguredClusters } from './clusters/addConfiguredClusters';
import type { PluginContext } from './context';

type Needed = 'settings' | 'fleet' | 'clusters' | 'auth' | 'logger' | 'scheduler' | 'lifecycle';

interface Options extends Pick<PluginContext, Needed> {
  catalog: CatalogReader;
  bridge: KubernetesBridge;
  rootLifecycle: RootLifecycleService;
}

/** Starts to follow the clusters and the catalog. It waits for dumps, and for no server. */
export async function startReading(options: Options): Promise<void> {
  const { settings, fleet, clusters, catalog, scheduler } = options;
  const stopping = new AbortController();
  options.lifecycle.addShutdownHook(() => stopping.abort());
  await addConfiguredClusters(settings.clusters, options);
  await fleet.settle();
  await fleet.start();

  // Only now have the catalog and the Kubernetes backend started. Each replica reads for itself.
  options.rootLifecycle.addStartupHook(async () => {
    const task = { scope: 'local', timeout: { minutes: 10 }, signal: stopping.signal } as const;
    const located = new LocatedClusters({
      ...options,
      locator: options.bridge.locator,
      configured: settings.clusters,
      registry: clusters,
    });
    await scheduler.scheduleTask({
      ...task,
      id: 'locate-clusters',
      frequency: { minutes: 1 },
      fn: () => located.refresh(),
    });

    let isWarm = false;
    await scheduler.scheduleTask({
      ...task,
      id: 'read-claims',
      frequency: { milliseconds: settings.catalog.refreshInterval },
      async fn(): Promise<void> {
        await (isWarm ? catalog.refresh() : catalog.warmUp(stopping.signal));
        isWarm = true;
      },
    });
  });
}
