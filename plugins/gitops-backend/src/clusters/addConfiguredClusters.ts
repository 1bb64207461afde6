import { toError } from '@backstage/errors';
import type { ClusterSource, FleetService } from '@gitops-health/core';
import { clusterKey, settingsError, sourceKeys } from '../config/readSettings';
import type { ClusterSettings } from '../config/schema';
import type { ClusterRegistry } from './ClusterRegistry';

/** Adds the clusters that need no locator. If a file cannot be read, the error names its config key. */
export async function addConfiguredClusters(
  configured: ClusterSettings[],
  { fleet, clusters }: { fleet: FleetService; clusters: ClusterRegistry },
): Promise<void> {
  for (const [index, settings] of configured.entries()) {
    if (!settings.enabled) continue;
    const failAt = (key: string) => (error: unknown) => {
      throw settingsError([`${clusterKey(index)}.${key}: ${toError(error).message}`]);
    };
    if (settings.writeCredential) {
      await fleet.checkWriteCredential(settings.writeCredential).catch(failAt('writeCredential'));
    }
    const [key] = sourceKeys(settings);
    if (!key) continue;
    await clusters
      .add(settings, { source: sourceOf(settings) })
      .catch(failAt(settings.dump ? 'dump.path' : key));
  }
}

function sourceOf({ dump, kubeconfig }: ClusterSettings): ClusterSource {
  if (dump) return { type: 'dump', ...dump };
  return kubeconfig ? { type: 'kubeconfig', ...kubeconfig } : { type: 'inCluster' };
}
