import {
  ClusterClient,
  clusterNameOf,
  connectKubeconfig,
  Fleet,
  InputError,
  LogReader,
  settleWatch,
  unique,
  watchCluster,
  type ClusterConnection,
  type ClusterWatch,
  type WatchOptions,
} from '@gitops-health/core';
import { InvalidArgumentError, type Command } from 'commander';
import { addExtensionOption, collect, type ExtensionOptions } from './extensions';
import { printError } from './output';

export interface ConnectionOptions extends ExtensionOptions {
  kubeconfig?: string;
  context?: string[];
  namespace?: string[];
  as?: string;
  helmRecords?: boolean;
}

export interface OpenCluster {
  name: string;
  aliases: string[];
  client: ClusterClient;
  watch: ClusterWatch;
}

export interface OpenClusters {
  /** In the order of the contexts given. */
  clusters: OpenCluster[];
  clientOf(cluster: string): ClusterClient | undefined;
  logs: LogReader;
  close(): Promise<void>;
}

export function addConnectionOptions(command: Command): Command {
  return addExtensionOption(command)
    .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, then ~/.kube/config)')
    .option('--context <name>', 'a context to read; repeat it for several clusters', collect)
    .option(
      '-n, --namespace <name>',
      'read only this namespace; repeat for more',
      collectNamespaces,
    )
    .option('--as <user>', 'impersonate a user or a service account')
    .option('--no-helm-records', "do not read Helm's release Secrets");
}

/** The first flag given that means something only with a kubeconfig. */
export function liveOptionIn(options: ConnectionOptions): string | undefined {
  const given = (['kubeconfig', 'context', 'namespace', 'as'] as const).find(key => options[key]);
  if (given) return `--${given}`;
  return options.helmRecords === false ? '--no-helm-records' : undefined;
}

/** A release that cannot be judged is `unknown` in the answer, and the reason is printed here. */
export function newFleet({ registry }: ExtensionOptions, clock?: () => number): Fleet {
  return new Fleet({
    registry,
    clock,
    onError: (error, ref) => printError(`${ref} could not be evaluated: ${error.message}`),
  });
}

/** Starts to read each context into the fleet. A cluster that is down is not an error here. */
export async function openClusters(
  fleet: Fleet,
  options: ConnectionOptions,
  watchOptions: WatchOptions = {},
): Promise<OpenClusters> {
  const contexts = options.context?.length ? unique(options.context) : [undefined];
  const connections = await Promise.all(
    contexts.map(context =>
      connectKubeconfig({ file: options.kubeconfig, context, terminal: true }),
    ),
  );
  const names = namesOf(connections.map(({ context }) => context));
  const clusters = connections.map((connection, index) => {
    const [name, aliases] = [names[index], [connection.server, connection.context]];
    const client = new ClusterClient(
      options.as ? impersonating(connection, options.as) : connection,
    );
    // A Pod's service account has no context that kubectl could be given.
    const context = connection.context === 'in-cluster' ? undefined : connection.context;
    const kubeconfig = { context, file: options.kubeconfig };
    const watch = watchCluster(client, fleet.addCluster({ name, aliases, kubeconfig }), {
      namespaces: options.namespace,
      helmRecords: options.helmRecords ?? true,
      ...watchOptions,
    });
    return { name, aliases, client, watch };
  });
  const clientOf: OpenClusters['clientOf'] = name =>
    clusters.find(cluster => cluster.name === name)?.client;
  return {
    clusters,
    clientOf,
    logs: new LogReader(clientOf),
    async close(): Promise<void> {
      await Promise.all(clusters.map(({ watch }) => watch.stop()));
    },
  };
}

/** Waits until the first lists have ended, with or without an error, and the fleet has judged them. */
export function settle(fleet: Fleet, { clusters }: OpenClusters): Promise<void> {
  return settleWatch(
    fleet,
    clusters.map(({ watch }) => watch),
  );
}

/** Lists each context once into the fleet, and leaves no watch running. */
export async function listClusters(
  fleet: Fleet,
  options: ConnectionOptions,
  watchOptions: WatchOptions = {},
): Promise<Omit<OpenClusters, 'close'>> {
  const opened = await openClusters(fleet, options, { ...watchOptions, listOnly: true });
  await settle(fleet, opened).finally(opened.close);
  return opened;
}

/** The cluster's name where just one is read. Refs are then shown without it. */
export function onlyClusterOf(clusters: readonly { name: string }[]): string | undefined {
  return clusters.length === 1 ? clusters[0].name : undefined;
}

/** Throws if there is nothing to answer from. */
export function requireReachable(fleet: Fleet): void {
  const clusters = fleet.freshness();
  if (clusters.some(({ state }) => state !== 'unreachable')) return;
  throw new InputError(clusters.map(({ name, message }) => `${name}: ${message}`).join('\n'));
}

/** Two EKS clusters of different regions may have the same short name. */
function namesOf(contexts: string[]): string[] {
  const short = contexts.map(clusterNameOf);
  return short.map((name, index) => {
    const earlier = short.slice(0, index).filter(other => other === name).length;
    return earlier > 0 ? `${name}-${earlier + 1}` : name;
  });
}

function impersonating(connection: ClusterConnection, user: string): ClusterConnection {
  return {
    ...connection,
    namespace: /^system:serviceaccount:([^:]+):/.exec(user)?.[1] ?? connection.namespace,
    async authorize(refused) {
      const access = await connection.authorize(refused);
      return { ...access, headers: { ...access.headers, 'Impersonate-User': user } };
    },
  };
}

function collectNamespaces(value: string, earlier: string[] = []): string[] {
  // kubectl takes `-n=shop` too.
  const names = value.replace(/^=/, '').split(',');
  if (names.every(name => /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(name))) {
    return [...earlier, ...names];
  }
  throw new InvalidArgumentError(
    'A namespace name has only lower-case letters, digits and hyphens.',
  );
}
