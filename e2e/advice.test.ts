// The commands that we advise, run as a person would paste them, against the real Helm and API server.
import {
  type Cluster,
  createChart,
  eventually,
  exec,
  gitops,
  start,
  startCluster,
} from './harness';

let cluster: Cluster;
let chart: string;

beforeAll(async () => {
  cluster = await startCluster();
  chart = createChart();
});

async function explainAnHourLater(namespace: string) {
  const now = new Date(Date.now() + 3_600_000).toISOString();
  const args = ['explain', '-n', namespace, '--now', now, '--json'];
  return JSON.parse((await gitops(args, { env: cluster.env })).stdout);
}

async function adviceOf(rule: string, namespace: string): Promise<string> {
  const { findings } = await explainAnHourLater(namespace);
  return findings.find(finding => finding.rule === rule).command;
}

const paste = (command: string) => exec('sh', ['-c', command], { env: cluster.env });

const install = (namespace: string, ...more: string[]) => [
  'upgrade',
  '--install',
  'wiki',
  chart,
  '-n',
  namespace,
  '--create-namespace',
  ...more,
];

async function history(namespace: string) {
  const entries = JSON.parse(await cluster.helm(['history', 'wiki', '-n', namespace, '-o=json']));
  return entries.map(entry => entry.status);
}

const podsOf = (namespace: string) =>
  cluster.api.list('Pod', { namespace, labelSelector: 'app=wiki' });
const uids = async (namespace: string) => (await podsOf(namespace)).map(pod => pod.metadata.uid);

/** Kills Helm while it waits for a Pod, which a quota keeps from being made until then. */
async function killInstall(namespace: string, ...more: string[]) {
  await cluster.kubectl(['create', 'namespace', namespace]);
  await cluster.kubectl(['create', 'quota', 'none', '--hard=pods=0', '-n', namespace]);
  const helm = start('helm', install(namespace, '--wait', ...more), { env: cluster.env });
  await eventually(() => cluster.kubectl(['get', 'deployment', 'wiki', '-n', namespace]));
  helm.kill('SIGKILL');
  await helm.result;
  await cluster.kubectl(['delete', 'quota', 'none', '-n', namespace]);
  await cluster.kubectl(['rollout', 'status', 'deployment/wiki', '-n', namespace]);
  await expect(cluster.helm(install(namespace))).rejects.toThrow('another operation');
  return uids(namespace);
}

test.concurrent('a killed install that serves is freed, and keeps its Pod', async () => {
  const pods = await killInstall('killed');

  const command = await adviceOf('stuck-pending', 'killed');
  expect(command).toMatch(/^helm rollback wiki 1 -n killed --kube-context \S+$/);
  await paste(command);

  await cluster.helm(install('killed', '--wait'));
  expect(await uids('killed')).toEqual(pods);
});

test.concurrent(
  'a killed install still gets its post-install hook, and keeps its Pod',
  async () => {
    const hook = ['--set=hookImage=shop/seed:1', '--set=hookEvents=post-install'];
    const pods = await killInstall('hooked', ...hook);

    await paste(await adviceOf('stuck-pending', 'hooked'));

    await cluster.helm(install('hooked', '--wait', ...hook));
    await cluster.kubectl(['get', 'job', 'wiki-hook', '-n', 'hooked']);
    expect(await uids('hooked')).toEqual(pods);
  },
);

test.concurrent('an uninstall that its hook stopped can be undone as advised', async () => {
  const hook = ['--set=hookImage=shop/drain:1-crash', '--set=hookEvents=pre-delete'];
  await cluster.helm(install('kept', '--wait', ...hook));
  const pods = await uids('kept');
  await expect(cluster.helm(['uninstall', 'wiki', '-n', 'kept', '--wait'])).rejects.toThrow();

  const [{ diagnosis }] = (await explainAnHourLater('kept')).releases;
  const causes = [diagnosis, ...diagnosis.others];
  expect(causes.filter(({ command }) => command?.includes('uninstall'))).toEqual([]);

  await cluster.helm(['rollback', 'wiki', '1', '-n', 'kept']);
  expect((await history('kept')).at(-1)).toBe('deployed');
  expect(await uids('kept')).toEqual(pods);
});

test.concurrent(
  'only the stuck finalizer is removed, and a second paste removes no other',
  async () => {
    await cluster.helm(install('held'));
    const finalizers = ['example.com/backup', 'example.com/dns'];
    const wiki = ['deployment', 'wiki', '-n', 'held'];
    await cluster.kubectl(['patch', ...wiki, '-p', JSON.stringify({ metadata: { finalizers } })]);
    await cluster.kubectl(['delete', ...wiki, '--wait=false']);

    const command = await adviceOf('stuck-finalizer', 'held');
    await paste(command);
    await expect(paste(command)).rejects.toThrow('rejected our request');

    const left = await cluster.kubectl(['get', ...wiki, '-o=jsonpath={.metadata.finalizers}']);
    expect(JSON.parse(left)).toEqual(['example.com/dns']);
  },
);
