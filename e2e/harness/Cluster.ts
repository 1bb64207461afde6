import { generateKeyPairSync, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { KubeApi } from './KubeApi';
import { Kubelet } from './kubelet/Kubelet';
import { freePort, onStop, tempFolder } from './lifetime';
import { type Daemon, exec, isListening, startDaemon } from './processes';
import { parseRequestCounts, type RequestCount } from './requestCounts';

export interface ClusterOptions {
  /** The name of its kubeconfig context. */
  name?: string;
  /** Whether kube-controller-manager and the kubelet's stand-in run. */
  workloads?: boolean;
  /** Users who can sign in, and who have no rights until a test binds a role to them. */
  users?: string[];
  apiServerArgs?: string[];
  /** Its programs get only the CPU that others leave, as if they ran on another machine. */
  lowPriority?: boolean;
}

export interface Credential {
  token: string;
  kubeconfig: string;
}

// Not the node controller, which would evict every Pod from a Node that sends no heartbeat.
const CONTROLLERS =
  'deployment,replicaset,statefulset,daemonset,job,cronjob,ttl-after-finished,' +
  'garbagecollector,namespace,resourcequota,clusterrole-aggregation,endpointslice';

// Where Linux shares the CPU out by session first, `nice` alone does nothing.
const AT_LOW_PRIORITY = [
  'sh',
  '-c',
  'echo 19 2>/dev/null >/proc/self/autogroup; exec nice -n 19 "$@"',
  'sh',
];

/** Starts a real etcd, kube-apiserver and kube-controller-manager on loopback. */
export async function startCluster(options: ClusterOptions = {}): Promise<Cluster> {
  const ports = { api: await freePort(), etcd: await freePort(), peer: await freePort() };
  const cluster = new Cluster(options, ports);
  onStop(() => cluster.stop());
  await cluster.start();
  return cluster;
}

export class Cluster {
  readonly name: string;
  readonly folder: string;
  readonly server: string;
  readonly caFile: string;
  /** An administrator's, as are `kubeconfig`, `env` and `api`. */
  readonly token = randomUUID();
  readonly kubeconfig: string;
  /** Points kubectl, Helm and `gitops` at this cluster, and away from the user's own settings. */
  readonly env: Record<string, string>;
  readonly api: KubeApi;
  readonly kubelet: Kubelet;

  readonly etcdUrl: string;
  private readonly userTokens: Map<string, string>;
  private readonly daemons = new Map<string, Daemon>();

  constructor(
    private readonly options: ClusterOptions,
    private readonly ports: { api: number; etcd: number; peer: number },
  ) {
    this.name = options.name ?? 'local';
    this.folder = tempFolder(this.name);
    this.server = `https://127.0.0.1:${ports.api}`;
    this.etcdUrl = `http://127.0.0.1:${ports.etcd}`;
    this.caFile = this.file('apiserver.crt');
    this.userTokens = new Map(options.users?.map(user => [user, randomUUID()]));
    this.kubeconfig = this.kubeconfigFor({ token: this.token });
    this.env = {
      KUBECONFIG: this.kubeconfig,
      KUBECACHEDIR: this.file('kubectl'),
      HELM_CACHE_HOME: this.file('helm'),
      HELM_CONFIG_HOME: this.file('helm'),
      HELM_DATA_HOME: this.file('helm'),
    };
    this.api = new KubeApi(this);
    this.kubelet = new Kubelet(this);
  }

  async start(): Promise<void> {
    this.writeSecrets();
    const etcd = this.run('etcd', [
      `--data-dir=${this.file('etcd')}`,
      '--unsafe-no-fsync',
      '--quota-backend-bytes=4294967296',
      `--listen-client-urls=${this.etcdUrl}`,
      `--advertise-client-urls=${this.etcdUrl}`,
      `--listen-peer-urls=http://127.0.0.1:${this.ports.peer}`,
    ]);
    await etcd.waitUntil(() => isListening(this.ports.etcd));
    await this.startApiServer();
    if (this.options.workloads === false) return;
    this.run('kube-controller-manager', [
      `--kubeconfig=${this.kubeconfig}`,
      `--controllers=${CONTROLLERS}`,
      '--secure-port=0',
      '--leader-elect=false',
      '--kube-api-qps=200',
      '--kube-api-burst=400',
    ]);
    await this.kubelet.start({ certFile: this.caFile, keyFile: this.file('apiserver.key') });
  }

  async stop(): Promise<void> {
    await this.kubelet.stop();
    this.api.disconnect();
    await Promise.all([...this.daemons.values()].map(daemon => daemon.stop()));
  }

  /** Starts it on the same port, data and certificate as before. */
  async startApiServer(): Promise<void> {
    const apiServer = this.run('kube-apiserver', [
      `--etcd-servers=${this.etcdUrl}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${this.ports.api}`,
      `--cert-dir=${this.folder}`,
      '--endpoint-reconciler-type=none',
      '--service-cluster-ip-range=10.96.0.0/16',
      '--authorization-mode=RBAC',
      `--token-auth-file=${this.file('tokens.csv')}`,
      '--service-account-issuer=https://kubernetes.default.svc',
      `--service-account-key-file=${this.file('signing.key')}`,
      `--service-account-signing-key-file=${this.file('signing.key')}`,
      '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
      '--kubelet-preferred-address-types=InternalIP',
      ...(this.options.apiServerArgs ?? []),
    ]);
    await apiServer.waitUntil(() => this.api.request('GET', '/readyz').then(Boolean, () => false));
  }

  /** Kills it with no farewell to its clients. */
  async stopApiServer(): Promise<void> {
    await this.daemons.get('kube-apiserver')?.stop();
    this.api.disconnect();
  }

  /**
   * Makes etcd forget every earlier version. A running API server still serves watches from its
   * own cache: for a 410, also restart it, or start it with `--watch-cache=false`.
   */
  async compact(): Promise<void> {
    const call = async (method: string, body: unknown): Promise<{ revision: string }> => {
      const request = { method: 'POST', body: JSON.stringify(body) };
      const response = await fetch(`${this.etcdUrl}/v3/kv/${method}`, request);
      if (!response.ok) throw new Error(`etcd refused ${method}: ${await response.text()}`);
      return (await response.json()).header;
    };
    // A write first, since etcd refuses to compact at the same revision twice.
    const { revision } = await call('put', { key: btoa('/e2e/compacted'), value: '' });
    await call('compaction', { revision, physical: true });
  }

  /** What the API server has answered since it started, by its own metrics. A watch counts when it ends. */
  async countRequests(matches: (row: RequestCount) => boolean): Promise<number> {
    const rows = parseRequestCounts(await this.api.request('GET', '/metrics'));
    return rows.filter(matches).reduce((sum, row) => sum + row.count, 0);
  }

  user(name: string): Credential {
    const token = this.userTokens.get(name);
    if (!token) throw new Error(`Name ${name} in the \`users\` of startCluster.`);
    return { token, kubeconfig: this.kubeconfigFor({ token }) };
  }

  /** Makes the ServiceAccount if it is missing, and issues it a token. */
  async serviceAccount(namespace: string, name: string): Promise<Credential> {
    if (!(await this.api.find(`ServiceAccount/${namespace}/${name}`))) {
      const metadata = { name, namespace };
      await this.api.apply({ apiVersion: 'v1', kind: 'ServiceAccount', metadata });
    }
    const route = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
    const { token } = (await this.api.request('POST', route, { spec: {} })).status;
    return { token, kubeconfig: this.kubeconfigFor({ token }) };
  }

  /** Writes a kubeconfig and gives its path. `server` may be a proxy in front of this cluster. */
  kubeconfigFor(access: { token: string; server?: string; namespace?: string }): string {
    const { name } = this;
    const { token, server = this.server, namespace } = access;
    const file = this.file(`kubeconfig-${randomUUID()}`);
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      clusters: [{ name, cluster: { server, 'certificate-authority': this.caFile } }],
      users: [{ name, user: { token } }],
      contexts: [{ name, context: { cluster: name, user: name, namespace } }],
    };
    fs.writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
    return file;
  }

  kubectl(args: string[], input?: string): Promise<string> {
    return exec('kubectl', args, { env: this.env, input });
  }

  helm(args: string[]): Promise<string> {
    return exec('helm', args, { env: this.env });
  }

  private writeSecrets(): void {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    fs.writeFileSync(this.file('signing.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
    const users = [...this.userTokens].map(([user, token]) => `${token},${user},${user}`);
    const rows = [`${this.token},admin,admin,system:masters`, ...users];
    fs.writeFileSync(this.file('tokens.csv'), `${rows.join('\n')}\n`);
  }

  private run(program: string, args: string[]): Daemon {
    const [command, ...rest] = [
      ...(this.options.lowPriority ? AT_LOW_PRIORITY : []),
      program,
      ...args,
    ];
    const daemon = startDaemon(program, command, rest, { folder: this.folder });
    this.daemons.set(program, daemon);
    return daemon;
  }

  private file(name: string): string {
    return path.join(this.folder, name);
  }
}
