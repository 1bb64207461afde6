// Many clusters from two API servers. One is the first cluster alone, so that a change can be made in
// just one cluster. The other goes by the names of all the rest, and is listed and watched for each.
import fs from 'node:fs';
import path from 'node:path';
import { type Cluster, type KubeObject, tempFolder } from '../../e2e/harness';
import type { Fleet } from '../fleet/services';
import type { Placed } from './catalog';
import { fillCluster, startEmptyCluster } from './cluster';

const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [{ level: 'Metadata', verbs: ['watch'] }],
};
const EVERYONE_MAY_READ = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRoleBinding',
  metadata: { name: 'backends' },
  roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
  subjects: [{ kind: 'Group', name: 'system:authenticated' }],
};
/** Each real cluster would have these limits to itself. */
const NO_LIMITS = ['--enable-priority-and-fairness=false', '--max-requests-inflight=0'];

/** Each backend signs in to each cluster as another user, so that the audit log tells them apart. */
const userOf = (backend: string, cluster: string): string => `${backend}@${cluster}`;

export class ManyClusters {
  private constructor(
    readonly names: string[],
    readonly fleet: Fleet,
    readonly first: Cluster,
    readonly rest: Cluster,
    private readonly folder: string,
  ) {}

  static async load(
    count: number,
    fleet: Fleet,
    { backends, lowPriority }: { backends: string[]; lowPriority: boolean },
  ): Promise<ManyClusters> {
    const names = Array.from({ length: count }, (_, at) => `cluster-${at}`);
    const folder = tempFolder('clusters');
    const policy = path.join(folder, 'policy.json');
    fs.writeFileSync(policy, JSON.stringify(AUDIT_POLICY));
    const [first, rest] = await Promise.all(
      ['first', 'rest'].map(async name => {
        const cluster = await startEmptyCluster({
          name,
          lowPriority,
          users: backends.flatMap(backend => names.map(each => userOf(backend, each))),
          apiServerArgs: [
            ...NO_LIMITS,
            `--audit-policy-file=${policy}`,
            `--audit-log-path=${path.join(folder, `${name}.audit`)}`,
          ],
        });
        await cluster.api.apply(EVERYONE_MAY_READ);
        await fillCluster(cluster, fleet);
        return cluster;
      }),
    );
    return new ManyClusters(names, fleet, first, rest, folder);
  }

  /** The `gitopsHealth.clusters` of every backend. */
  get settings(): KubeObject[] {
    return this.names.map(name => ({ name, kubeconfig: { context: name }, helmRecords: true }));
  }

  /** Each service has an entity for each cluster. */
  servicesIn(cluster: string, services = this.fleet.services): Placed[] {
    return services.map(each => ({ ...each, cluster, entity: `${each.name}-${cluster}` }));
  }

  /** Writes a kubeconfig with a context for each cluster, and gives its path. */
  kubeconfigOf(backend: string): string {
    const config: KubeObject = { clusters: [], users: [], contexts: [] };
    for (const name of this.names) {
      const cluster = name === this.names[0] ? this.first : this.rest;
      const { server, caFile } = cluster;
      config.clusters.push({ name, cluster: { server, 'certificate-authority': caFile } });
      config.users.push({ name, user: { token: cluster.user(userOf(backend, name)).token } });
      config.contexts.push({ name, context: { cluster: name, user: name } });
    }
    const file = path.join(this.folder, `${backend}.kubeconfig`);
    fs.writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'Config', ...config }));
    return file;
  }

  /** For each cluster, the backends that have a watch open, by the API servers' audit logs. */
  watchers(): Map<string, Set<string>> {
    const open = new Map<string, string>();
    for (const { name } of [this.first, this.rest]) {
      const lines = fs.readFileSync(path.join(this.folder, `${name}.audit`), 'utf8').split('\n');
      // The last line is empty, or still being written.
      for (const line of lines.slice(0, -1)) {
        const { auditID, stage, user } = JSON.parse(line);
        if (stage === 'ResponseStarted') open.set(auditID, user.username);
        else open.delete(auditID);
      }
    }
    const watchers = new Map(this.names.map(name => [name, new Set<string>()]));
    for (const user of open.values()) {
      const [backend, cluster] = user.split('@');
      watchers.get(cluster)?.add(backend);
    }
    return watchers;
  }
}
