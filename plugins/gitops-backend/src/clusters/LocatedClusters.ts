import type { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { ClusterDetails } from '@backstage/plugin-kubernetes-node';
import { clusterNameOf, maskSecrets } from '@gitops-health/core';
import { sourceKeys } from '../config/readSettings';
import { clusterSchema, type ClusterSettings } from '../config/schema';
import { WorkerStoppedError } from '../fleet/FleetThread';
import type { ClusterRegistry } from './ClusterRegistry';
import { connectionKey, locatedSource } from './locatedSource';
import type { KubernetesLocator } from './kubernetesBridge';

// A locator that fails may leave its clusters out without saying so.
const MISSES_BEFORE_REMOVAL = 3;

interface Options {
  /** Absent where the Kubernetes backend is not installed, or is not to be used. */
  locator?: KubernetesLocator;
  configured: ClusterSettings[];
  registry: ClusterRegistry;
  auth: AuthService;
  logger: LoggerService;
}

interface Located {
  details: ClusterDetails;
  misses: number;
}

/** Keeps the registry in step with the Kubernetes plugin's cluster locators. */
export class LocatedClusters {
  private readonly located = new Map<string, Located>();

  constructor(private readonly options: Options) {}

  /** While the locators fail, the clusters that they last gave stay. */
  async refresh(): Promise<void> {
    const { locator, auth, logger } = this.options;
    if (!locator) {
      await this.reportNotLocated('the Kubernetes backend is not installed in this backend');
      return;
    }
    try {
      const credentials = await auth.getOwnServiceCredentials();
      await this.follow(await locator.clusterSupplier.getClusters({ credentials }), locator);
      await this.reportNotLocated('kubernetes.clusterLocatorMethods gives no cluster of this name');
    } catch (error) {
      const reason = `the cluster locators failed: ${maskSecrets(toError(error).message)}`;
      logger.warn(`The list of clusters is not up to date, since ${reason}`);
      await this.reportNotLocated(reason);
    }
  }

  private async follow(clusters: ClusterDetails[], locator: KubernetesLocator): Promise<void> {
    const seen = new Set<string>();
    for (const details of clusters) {
      const settings = this.settingsFor(details);
      if (!settings || seen.has(settings.name)) continue;
      seen.add(settings.name);
      await this.connect(settings, details, locator);
    }
    for (const [name, cluster] of this.located) {
      cluster.misses = seen.has(name) ? 0 : cluster.misses + 1;
      if (cluster.misses < MISSES_BEFORE_REMOVAL) continue;
      await this.options.registry.remove(name);
      this.located.delete(name);
    }
  }

  /** Undefined where the cluster is switched off, or has a source of its own. */
  private settingsFor(details: ClusterDetails): ClusterSettings | undefined {
    const { configured } = this.options;
    const name = clusterNameOf(details.name).replaceAll(',', '-');
    const entry =
      configured.find(settings => settings.locatedAs === details.name) ??
      configured.find(settings => settings.name === name);
    if (!entry) return clusterSchema.parse({ name });
    const { enabled, locatedAs = details.name } = entry;
    return enabled && sourceKeys(entry).length === 0 && locatedAs === details.name
      ? entry
      : undefined;
  }

  private async connect(
    settings: ClusterSettings,
    details: ClusterDetails,
    { authStrategy }: KubernetesLocator,
  ): Promise<void> {
    const { registry } = this.options;
    const known = this.located.get(settings.name);
    if (known && connectionKey(known.details) === connectionKey(details)) {
      known.details = details;
      return;
    }
    const cluster = { details, misses: 0 };
    await registry.remove(settings.name);
    this.located.delete(settings.name);
    try {
      const origin = locatedSource(() => cluster.details, authStrategy);
      await registry.add(settings, { ...origin, aliases: [details.name] });
    } catch (error) {
      // That is no fault of the cluster, so the next refresh tries again.
      if (error instanceof WorkerStoppedError) throw error;
      await registry.reportUnusable(settings, toError(error).message);
    }
    this.located.set(settings.name, cluster);
  }

  private async reportNotLocated(reason: string): Promise<void> {
    const { configured, registry } = this.options;
    for (const settings of configured) {
      if (!settings.enabled || registry.settings(settings.name)) continue;
      await registry.reportUnusable(
        settings,
        `It is named in gitopsHealth.clusters, but ${reason}.`,
      );
    }
  }
}
