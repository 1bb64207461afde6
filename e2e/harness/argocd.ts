import fs from 'node:fs';
import path from 'node:path';
import type { Cluster } from './Cluster';
import type { KubeObject } from './KubeApi';
import { freePort, tempFolder } from './lifetime';
import { schemalessCrd } from './manifests';
import { isListening, startDaemon } from './processes';
import { eventually } from './waiting';

export interface ArgoCdOptions {
  /** Makes a parent Application wait for its children, wave by wave. */
  childHealthCheck?: boolean;
}

export interface ArgoCd {
  /** Makes it look at Git now, as a webhook would, and waits until it has. */
  refresh(application: string): Promise<void>;
  /** Registers a destination, which Applications name by the cluster's name or server. */
  addCluster(spoke: Cluster): Promise<void>;
}

const NAMESPACE = 'argocd';
const PART_OF = { 'app.kubernetes.io/part-of': 'argocd' };

// It also asks for Synced: a new child can look Healthy for a moment before its first sync.
const CHILD_HEALTH_CHECK = `
local status = obj.status or {}
if status.health == nil or status.sync == nil or status.sync.status ~= "Synced" then
  return { status = "Progressing" }
end
return { status = status.health.status }
`;

/** Starts Argo CD's real application controller and repo server, with Redis. It needs no API server. */
export async function startArgoCd(
  cluster: Cluster,
  { childHealthCheck = false }: ArgoCdOptions = {},
): Promise<ArgoCd> {
  await cluster.api.apply(installation(childHealthCheck));
  await startPrograms(cluster.kubeconfig);
  const refOf = (name: string): string => `Application/${NAMESPACE}/${name}`;
  return {
    async refresh(name) {
      const annotation = 'argocd.argoproj.io/refresh';
      await cluster.api.patch(refOf(name), {
        metadata: { annotations: { [annotation]: 'normal' } },
      });
      await eventually(async () => {
        const { annotations } = (await cluster.api.get(refOf(name))).metadata;
        if (annotations?.[annotation]) throw new Error(`Argo CD has not refreshed ${name}.`);
      });
    },
    addCluster: spoke => cluster.api.apply(clusterSecret(spoke)),
  };
}

async function startPrograms(kubeconfig: string): Promise<void> {
  const folder = tempFolder('argocd');
  const settings = path.join(folder, 'settings');
  fs.mkdirSync(settings);
  const env = {
    KUBECONFIG: kubeconfig,
    HOME: folder,
    TMPDIR: folder,
    ARGOCD_FAKE_IN_CLUSTER: 'true',
    ARGOCD_GPG_ENABLED: 'false',
    ARGOCD_ASK_PASS_SOCK: path.join(folder, 'askpass.sock'),
    ARGOCD_PLUGINSOCKFILEPATH: settings,
    ARGOCD_SSH_DATA_PATH: settings,
    ARGOCD_TLS_DATA_PATH: settings,
  };
  const launch = async (name: string, args: (port: number) => string[]): Promise<string> => {
    const port = await freePort();
    const program = name.startsWith('argocd') ? 'argocd' : name;
    const options = { folder, env: { ...env, ARGOCD_BINARY_NAME: name } };
    const daemon = startDaemon(name, program, args(port), options);
    await daemon.waitUntil(() => isListening(port));
    return `127.0.0.1:${port}`;
  };

  const redis = await launch('redis-server', port =>
    ['--bind', '127.0.0.1', '--port', `${port}`].concat('--dir', folder, '--save', ''),
  );
  const repoMetricsPort = await freePort();
  const repoServer = await launch('argocd-repo-server', port => [
    '--address=127.0.0.1',
    `--port=${port}`,
    '--disable-tls',
    `--redis=${redis}`,
    // So it finds a commit only when it is told to look, and never while a test is getting ready.
    '--revision-cache-expiration=24h',
    '--metrics-address=127.0.0.1',
    `--metrics-port=${repoMetricsPort}`,
  ]);
  // The one listener that is not on loopback: these read-only metrics have no address setting.
  await launch('argocd-application-controller', port => [
    `--kubeconfig=${kubeconfig}`,
    `--namespace=${NAMESPACE}`,
    `--redis=${redis}`,
    `--repo-server=${repoServer}`,
    '--repo-server-plaintext',
    '--app-resync=120',
    '--app-resync-jitter=0',
    `--metrics-port=${port}`,
  ]);
}

/** Argo CD's CRDs, without their schemas. As in the real ones, there is no status subresource. */
export function argoCdCrds(): KubeObject[] {
  return ['Application', 'ApplicationSet', 'AppProject'].map(kind =>
    schemalessCrd('argoproj.io/v1alpha1', kind),
  );
}

function installation(childHealthCheck: boolean): KubeObject[] {
  const metadata = (name: string): KubeObject => ({ name, namespace: NAMESPACE, labels: PART_OF });
  const check = { 'resource.customizations.health.argoproj.io_Application': CHILD_HEALTH_CHECK };
  return [
    ...argoCdCrds(),
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: metadata('argocd-cm'),
      data: childHealthCheck ? check : {},
    },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: metadata('argocd-secret'),
      stringData: { 'server.secretkey': 'unused-without-the-api-server' },
    },
    {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'AppProject',
      metadata: metadata('default'),
      spec: {
        sourceRepos: ['*'],
        sourceNamespaces: ['*'],
        destinations: [{ server: '*', namespace: '*' }],
        clusterResourceWhitelist: [{ group: '*', kind: '*' }],
      },
    },
  ];
}

function clusterSecret({ name, server, token, caFile }: Cluster): KubeObject {
  const caData = fs.readFileSync(caFile).toString('base64');
  const config = JSON.stringify({ bearerToken: token, tlsClientConfig: { caData } });
  const labels = { 'argocd.argoproj.io/secret-type': 'cluster' };
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: `cluster-${name}`, namespace: NAMESPACE, labels },
    stringData: { name, server, config },
  };
}
