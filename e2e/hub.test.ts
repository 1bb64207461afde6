import {
  application,
  applyShippedRoles,
  type ArgoCd,
  type Cluster,
  CRASH_LOG_LINE,
  createRepository,
  deployment,
  eventually,
  type Repository,
  startArgoCd,
  startCluster,
} from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const APP = 'hub:Application/argocd/cart';
const NAMES = ['cart', 'blog'];

let spoke: Cluster;
let argo: ArgoCd;
let repo: Repository;
let portal: Portal;

function commit(name: string, image: string): Promise<string> {
  const labels = { 'backstage.io/kubernetes-id': name };
  return repo.commit({ [`${name}/app.yaml`]: deployment({ name, image, labels }) });
}

const statusIs = (name: string, status: string, more = {}) =>
  eventually(async () => {
    const answer = await portal.entity(name, 'alice');
    expect(answer).toMatchObject({ status, releases: [{ name, status }], ...more });
    return answer;
  });

beforeAll(async () => {
  let hub: Cluster;
  [hub, spoke] = await Promise.all([
    startCluster({ name: 'hub', workloads: false }),
    startCluster({ name: 'spoke' }),
  ]);
  [argo, repo] = await Promise.all([startArgoCd(hub), createRepository()]);
  await argo.addCluster(spoke);
  const annotations = { 'gitops-health.dev/owners': 'team-a' };
  await spoke.api.apply({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'shop', annotations },
  });
  const destination = { server: spoke.server };
  for (const name of NAMES) await commit(name, `shop/${name}:1`);
  await hub.api.apply(
    NAMES.map(name => application({ name, repo, path: name, namespace: 'shop', destination })),
  );

  const kubeconfigOf = async (cluster: Cluster) => ({
    file: (await applyShippedRoles(cluster, ['logs'])).kubeconfig,
  });
  portal = await startPortal({
    // With two, the hub and the spoke begin apart.
    watchers: process.env.E2E_WATCHERS ? 2 : 0,
    gitopsHealth: {
      clusters: [
        { name: 'hub', kubeconfig: await kubeconfigOf(hub) },
        { name: 'spoke', kubeconfig: await kubeconfigOf(spoke), environment: 'production' },
      ],
    },
    entities: NAMES.map(name => component(name, { 'argocd/app-name': name })),
  });
});

describe('an Application on a hub that deploys into a spoke', () => {
  it('is judged by its workloads there', async () => {
    await statusIs('blog', 'healthy');
    const { releases } = await statusIs('cart', 'healthy');
    expect(releases[0]).toMatchObject({
      cluster: 'hub',
      destination: 'spoke',
      environment: 'production',
      images: ['shop/cart:1'],
    });
  });

  it('names the failing Pod on the spoke, and gives its log', async () => {
    await commit('cart', 'shop/cart:2-crash');
    await argo.refresh('cart');
    const [{ diagnosis }] = (await statusIs('cart', 'failing')).releases;
    const pods = await spoke.api.list('Pod', { namespace: 'shop' });
    const { name } = pods.find(pod => pod.spec.containers[0].image.endsWith('crash'))!.metadata;
    expect(diagnosis.chain.at(-1)).toBe(`spoke:Pod/shop/${name}`);

    const query = new URLSearchParams({ ref: APP, ...diagnosis.logs[0] });
    const { lines } = await portal.get(`/v1/logs?${query}`, 'alice');
    expect(lines.join('\n')).toContain(CRASH_LOG_LINE);
    const alert = await portal.get(
      `/v1/releases?cluster=spoke&namespace=shop&pod=${name}`,
      'alice',
    );
    expect(alert.releases).toMatchObject([{ ref: APP }]);
  });

  it('is unknown while the spoke is down, also after a restart of the portal', async () => {
    await spoke.stopApiServer();
    await statusIs('cart', 'unknown');
    const clusters = expect.arrayContaining([
      expect.objectContaining({ name: 'hub', state: 'connected' }),
      expect.objectContaining({ name: 'spoke', state: 'unreachable' }),
    ]);
    const { releases } = await statusIs('blog', 'unknown', { clusters });
    expect(releases[0].diagnosis.summary).toContain('spoke');

    await portal.restart();
    await statusIs('blog', 'unknown', { clusters });
    await spoke.startApiServer();
    await statusIs('blog', 'healthy');
    await statusIs('cart', 'failing');
  });
});
