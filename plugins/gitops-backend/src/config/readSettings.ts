import type { Config } from '@backstage/config';
import type { z } from 'zod';
import { settingsSchema, type ClusterSettings, type OwnSettings } from './schema';

const ROOT = 'gitopsHealth';

/** Which of their annotations the installed Argo CD and Kubernetes plugins would heed. */
export interface PeerSettings {
  argoAppNamespace: boolean;
  argoProxyUrl: boolean;
  kubernetesCluster: boolean;
  /** An entity's clusters are the Resources that it depends on. */
  kubernetesDependsOn: boolean;
}

export interface PluginSettings extends OwnSettings {
  permissionsEnabled: boolean;
  peers: PeerSettings;
}

/** Reads the plugin's config. Throws one error that names every wrong key. */
export function readSettings(config: Config): PluginSettings {
  const parsed = settingsSchema.safeParse(config.getOptional(ROOT) ?? {});
  if (!parsed.success) throw settingsError(parsed.error.issues.flatMap(describeIssue));
  const problems = conflicts(parsed.data, config.has('kubernetes'));
  const client =
    config.getOptionalString('backend.database.plugin.gitops.client') ??
    config.getOptionalString('backend.database.client');
  if (parsed.data.role !== 'standalone' && !/pg|postgres/.test(client ?? '')) {
    problems.push(`${ROOT}.role: '${parsed.data.role}' needs PostgreSQL as backend.database`);
  }
  if (problems.length > 0) throw settingsError(problems);
  const serviceLocator = config.getOptionalString('kubernetes.serviceLocatorMethod.type');
  return {
    ...parsed.data,
    permissionsEnabled: config.getOptionalBoolean('permission.enabled') ?? false,
    peers: {
      argoAppNamespace:
        // eslint-disable-next-line no-restricted-syntax -- this is the Argo CD plugin's config
        !config.has('argocd') || config.getOptionalBoolean('argocd.namespacedApps') === true,
      argoProxyUrl: !config.getOptionalConfigArray('argocd.appLocatorMethods')?.length,
      kubernetesCluster: serviceLocator !== 'multiTenant' && serviceLocator !== 'catalogRelation',
      kubernetesDependsOn: serviceLocator === 'catalogRelation',
    },
  };
}

export function settingsError(problems: string[]): Error {
  return new Error(`Invalid configuration: ${problems.join('; ')}`);
}

export function clusterKey(index: number): string {
  return `${ROOT}.clusters[${index}]`;
}

/** The keys by which an entry says where its cluster is. With none, a locator says. */
export function sourceKeys(cluster: ClusterSettings): string[] {
  return (['kubeconfig', 'inCluster', 'dump'] as const).filter(key => cluster[key]);
}

function describeIssue(issue: z.core.$ZodIssue): string[] {
  const key = issue.path.reduce<string>(
    (path, part) => (typeof part === 'number' ? `${path}[${part}]` : `${path}.${String(part)}`),
    ROOT,
  );
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map(name => `${key}.${name}: is not a known setting`);
  }
  return [`${key}: ${issue.message}`];
}

function conflicts(settings: OwnSettings, hasKubernetes: boolean): string[] {
  const { clusters, environments, notifications } = settings;
  const problems: string[] = [];
  const known = environments.length > 0 ? environments : clusters.map(c => c.environment);
  const checkEnvironment = (key: string, name: string | undefined): void => {
    if (name && !known.includes(name)) {
      problems.push(`${key}: '${name}' is not in ${ROOT}.environments`);
    }
  };

  clusters.forEach((cluster, index) => {
    const key = clusterKey(index);
    const sources = sourceKeys(cluster);
    if (clusters.findIndex(other => other.name === cluster.name) < index) {
      problems.push(`${key}.name: another cluster is named '${cluster.name}'`);
    }
    if (sources.length > 1) problems.push(`${key}: may have only one of ${sources.join(', ')}`);
    if (sources.length === 0 && cluster.enabled && !(settings.locatedClusters && hasKubernetes)) {
      problems.push(`${key}: needs kubeconfig, inCluster or dump, since no clusters are located`);
    }
    if (cluster.dump) {
      for (const name of ['namespaces', 'writeCredential'] as const) {
        if (cluster[name]) problems.push(`${key}.${name}: does not apply to a dump`);
      }
    }
    checkEnvironment(`${key}.environment`, cluster.environment);
  });
  notifications.environments?.forEach((name, index) =>
    checkEnvironment(`${ROOT}.notifications.environments[${index}]`, name),
  );
  return problems;
}

/** Apart from `readSettings`, since the tools are known only once the extensions are loaded. */
export function checkLinkedTools({ links, clusters }: PluginSettings, tools: string[]): void {
  const keys = (parent: string, given: object): string[] =>
    Object.keys(given)
      .filter(tool => !tools.includes(tool))
      .map(tool => `${parent}.links.${tool}: must be one of ${tools.join(', ')}`);
  const problems = [
    ...keys('gitopsHealth', links),
    ...clusters.flatMap((cluster, index) => keys(clusterKey(index), cluster.links)),
  ];
  if (problems.length > 0) throw settingsError(problems);
}
