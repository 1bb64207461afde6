import { argoCdCrds, type Cluster, installFluxCrds, startCluster } from '../../e2e/harness';
import type { ClusterOptions } from '../../e2e/harness/Cluster';
import { clusterObjects } from '../fleet';
import type { Fleet } from '../fleet/services';
import { say } from '../util';
import { startLogServer } from './servers';
import { loadObjects } from './storage';

/** That check reads all of etcd every five minutes, on the cores that are being measured. */
const QUIET = '--feature-gates=DetectCacheInconsistency=false';

export function startEmptyCluster(options: ClusterOptions): Promise<Cluster> {
  const apiServerArgs = [QUIET, ...(options.apiServerArgs ?? [])];
  return startCluster({ ...options, workloads: false, apiServerArgs });
}

export async function fillCluster(cluster: Cluster, fleet: Fleet): Promise<void> {
  await cluster.api.apply(argoCdCrds());
  await installFluxCrds(cluster);
  const kubeletPort = await startLogServer(cluster);
  const { objects, bytes } = await loadObjects(cluster, clusterObjects(fleet, kubeletPort));
  say(`The API server holds ${objects} objects, ${Math.round(bytes / 1e6)} MB as JSON`);
}
