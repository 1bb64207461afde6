import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import {
  applyRelease,
  type Cluster,
  createChart,
  deployment,
  eventually,
  freePort,
  gitops,
  installFluxCrds,
  startCluster,
  tempFolder,
} from './harness';

const PLANTED = 'planted-9f2c41d7';
const RBAC = path.resolve(__dirname, '../deploy/rbac');
const PORTAL = 'system:serviceaccount:backstage:gitops-health';

let cluster: Cluster;

const run = (...args: string[]) => gitops(args, { env: cluster.env });
const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
const statuses = ({ releases }: any) => releases.map((each: any) => `${each.ref} ${each.status}`);
const applyRole = (file: string, ...more: string[]) =>
  cluster.kubectl(['apply', '-f', path.join(RBAC, file), ...more]);

function everythingIn(folder: string) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  const text = files
    .filter(file => file.isFile())
    .map(file => fs.readFileSync(path.join(file.parentPath, file.name), 'utf8'))
    .join();
  const records = [...text.matchAll(/release: (SDRz\S+)/g)].map(([, packed]) =>
    gunzipSync(Buffer.from(atob(packed), 'base64')).toString(),
  );
  return { text, records };
}

/** A live command names its context. A snapshot is read on other machines, so it names the cluster. */
function withoutClusterOfCommands(answer: unknown) {
  return JSON.stringify(answer, undefined, 1).replace(
    / --context [^\s"]+| --kube-context [^\s"]+|,\s+"commandCluster": "[^"]*"/g,
    '',
  );
}

/** A live cluster moves on between two reads, so the comparison is tried until it has stood still. */
function expectSameAsLive(snapshotArgs: string[], pick: (answer: any) => unknown) {
  return eventually(async () => {
    const folder = tempFolder('snapshot');
    expect(await run('snapshot', folder, ...snapshotArgs)).toMatchObject({ code: 0, stderr: '' });
    const saved = await json('explain', folder);
    const live = await json('explain', '--now', saved.clusters[0].asOf);
    expect(withoutClusterOfCommands(pick(saved))).toEqual(withoutClusterOfCommands(pick(live)));
    return { folder, saved };
  });
}

function expectStatuses(expected: string[]) {
  return eventually(async () => expect(statuses(await json('explain'))).toEqual(expected));
}

beforeAll(async () => {
  cluster = await startCluster();
  await installFluxCrds(cluster);
  await applyRelease(cluster, 'shop', 'web');
  await applyRelease(cluster, 'other', 'calm');
  const crashing = deployment({ namespace: 'shop', name: 'web', image: 'shop/web:2-crash' });
  const { metadata, spec } = crashing.spec.template;
  metadata.annotations = { 'kubelet.test/log': `cannot reach postgres://app:${PLANTED}@db/shop` };
  spec.containers[0].env = [{ name: 'KEY', value: PLANTED }];
  await cluster.api.apply(crashing);
  await cluster.helm(['install', 'cart', createChart(), '-n', 'shop', '--set', `key=${PLANTED}`]);
  await expectStatuses([
    'Kustomization/shop/web failing',
    'Helm/shop/cart healthy',
    'Kustomization/other/calm healthy',
  ]);
});

describe('gitops explain', () => {
  it('names the Pod and shows its log, masked', async () => {
    const { code, stdout } = await run('explain');
    expect(code).toBe(0);
    expect(stdout).toMatch(/FAILING +Kustomization\/shop\/web[^]*Pod\/shop\/web-/);
    expect(stdout).toContain('cannot reach postgres://***@db/shop');
    expect(stdout).not.toContain(PLANTED);
  });

  it('reads what the kubectl command in its own advice prints', async () => {
    const { stderr } = await gitops(['explain', '/dev/null']);
    // This cluster has no Argo CD.
    const command = /kubectl (.*) > /.exec(stderr)![1].replace('applications.argoproj.io,', '');
    const file = path.join(tempFolder('dump'), 'cluster.yaml');
    fs.writeFileSync(file, await cluster.kubectl(command.split(' ')));
    expect(statuses(await json('explain', file))).toEqual(statuses(await json('explain')));
  });

  it('needs no more than a Role in one namespace', async () => {
    await applyRole('gate.yaml', '-n', 'shop');
    const { token } = await cluster.serviceAccount('shop', 'gitops-gate');
    const kubeconfig = cluster.kubeconfigFor({ token, namespace: 'shop' });
    const answer = await json('explain', '--kubeconfig', kubeconfig);
    expect(statuses(answer)).toEqual(['Kustomization/shop/web failing', 'Helm/shop/cart healthy']);
    expect(answer.clusters[0].gaps).toContainEqual(
      expect.objectContaining({ kind: 'Pod', state: 'forbidden' }),
    );
  });

  it('answers for one context while another is down, and fails if all are', async () => {
    const config = JSON.parse(fs.readFileSync(cluster.kubeconfig, 'utf8'));
    config.clusters.push({
      name: 'down',
      cluster: { server: `https://127.0.0.1:${await freePort()}` },
    });
    config.contexts.push({ name: 'down', context: { cluster: 'down', user: 'local' } });
    const file = path.join(tempFolder('config'), 'config');
    fs.writeFileSync(file, JSON.stringify(config));

    const down = ['explain', '--kubeconfig', file, '--context', 'down'];
    const answer = await json(...down, '--context', 'local');
    expect(statuses(answer)).toContain('local:Kustomization/shop/web failing');
    expect(answer.clusters).toContainEqual(
      expect.objectContaining({ name: 'down', state: 'unreachable' }),
    );
    expect(await run(...down)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('ECONNREFUSED'),
    });
  });
});

describe('gitops snapshot', () => {
  it('gives the answer of the live cluster, and holds no secret', async () => {
    const { folder } = await expectSameAsLive([], ({ clusters, ...answer }) => [
      answer,
      clusters[0].kinds.length,
    ]);
    const { text, records } = everythingIn(folder);
    expect(text).toContain('cannot reach postgres://***@db/shop');
    expect(records).toHaveLength(1);
    expect(text + records).not.toContain(PLANTED);
  });

  it('saves one release with what it involves', async () => {
    const ref = 'Kustomization/shop/web';
    const { folder, saved } = await expectSameAsLive(
      ['--release', ref],
      ({ releases }) => releases[0],
    );
    expect(statuses(saved)).toEqual([`${ref} failing`]);
    expect(everythingIn(folder).text).not.toContain('calm');
    expect(await run('snapshot', folder)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not empty'),
    });
  });
});

describe('gitops doctor', () => {
  it('prints the rules that make a cluster ready', async () => {
    await cluster.serviceAccount('backstage', 'newcomer');
    const as = ['--as', 'system:serviceaccount:backstage:newcomer'];
    const { code, stdout } = await run('doctor', ...as);
    expect(code).toBe(1);
    expect(stdout).toContain('Every release that runs Pods is unknown.');

    const printed = stdout.match(/(- apiGroups| {2}resources| {2}resourceNames| {2}verbs): .*/g)!;
    await cluster.api.apply({
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name: 'newcomer' },
      rules: load(printed.join('\n')),
    });
    await cluster.kubectl([
      'create',
      'clusterrolebinding',
      'newcomer',
      '--clusterrole=newcomer',
      `--user=${as[1]}`,
    ]);
    await eventually(async () =>
      expect((await json('doctor', ...as)).clusters[0].gaps).toEqual([]),
    );
  });

  it('finds the base role enough, and each addition in turn', async () => {
    const checkup = async () => (await json('doctor', '--as', PORTAL)).clusters[0];
    await applyRole('base.yaml');
    await eventually(async () => expect((await run('doctor', '--as', PORTAL)).code).toBe(0));
    expect(await checkup()).toMatchObject({
      releases: { flux: 2, helm: 1 },
      gaps: [{ kind: 'Secret', state: 'forbidden' }],
      canReadLogs: false,
    });

    for (const file of ['logs', 'helm-records', 'custom-kinds', 'writes'])
      await applyRole(`${file}.yaml`);
    await applyRole('helm-records-namespace.yaml', '-n', 'shop');
    await eventually(async () =>
      expect(await checkup()).toMatchObject({ gaps: [], unwatchable: [], canReadLogs: true }),
    );
  });
});
