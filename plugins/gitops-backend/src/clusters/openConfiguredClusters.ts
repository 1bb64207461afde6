import { toError } from '@backstage/errors';
import { connectInCluster, connectKubeconfig, readDump } from '@gitops-health/core';
import { clusterKey, settingsError, sourceKeys } from '../config/readSettings';
import type { ClusterSettings } from '../config/schema';
import type { ClusterRegistry } from './ClusterRegistry';
import { openWriteCredential, type WriteConnector } from './writeCredential';

/** An entry of `gitopsHealth.clusters` whose files have been read. */
export interface ConfiguredCluster {
  settings: ClusterSettings;
  connectWrites?: WriteConnector;
  /** Absent where a locator has to find the cluster, or where it is switched off. */
  addTo?(registry: ClusterRegistry): void | Promise<void>;
}

/** Reads the files that the entries name, and contacts no cluster. Throws, naming the key. */
export function openConfiguredClusters(clusters: ClusterSettings[]): Promise<ConfiguredCluster[]> {
  return Promise.all(clusters.map((settings, index) => open(settings, clusterKey(index))));
}

async function open(settings: ClusterSettings, key: string): Promise<ConfiguredCluster> {
  if (!settings.enabled) return { settings };
  const { dump: dumpSettings, kubeconfig, writeCredential } = settings;
  const connectWrites =
    writeCredential &&
    (await blaming(`${key}.writeCredential`, () => openWriteCredential(writeCredential)));

  const [source] = sourceKeys(settings);
  if (!source) return { settings, connectWrites };
  if (dumpSettings) {
    const dump = await blaming(`${key}.dump.path`, () => readDump([dumpSettings.path]));
    return { settings, addTo: registry => registry.load(settings, dump) };
  }
  const read = await blaming(`${key}.${source}`, async () =>
    kubeconfig ? connectKubeconfig(kubeconfig) : connectInCluster(),
  );
  const write = connectWrites?.(read);
  return { settings, addTo: registry => registry.watch(settings, { read, write }) };
}

async function blaming<T>(key: string, task: () => Promise<T>): Promise<T> {
  try {
    return await task();
  } catch (error) {
    throw settingsError([`${key}: ${toError(error).message}`]);
  }
}
