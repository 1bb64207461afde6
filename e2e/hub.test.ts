import {
  application,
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
import { applyShippedRoles } from './harness/portalSetUp';

const APP = 'hub:Application/argocd/cart';
const labels = { 'backstage.io/kubernetes-id': 'cart' };

let spoke: Cluster;
let argo: ArgoCd;
let repo: Repository;
let portal: Portal;

const commit = (image: string) =>
  repo.commit({ 'cart/cart.yaml': deployment({ name: 'cart', image, labels }) });

const statusIs = (status: string) =>
  eventually(async () => {
    const answer = await portal.entity('cart', 'alice');
    expect(answer).toMatchObject({ status, releases: [{ ref: APP, status }] });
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
  await commit('shop/cart:1');
  const destination = { server: spoke.server };
  await hub.api.apply(
    application({ name: 'cart', repo, path: 'cart', namespace: 'shop', destination }),
  );

  const kubeconfigOf = async (cluster: Cluster) => ({
    file: (await applyShippedRoles(cluster, ['logs'])).kubeconfig,
  });
  portal = await startPortal({
    gitopsHealth: {
      clusters: [
        { name: 'hub', kubeconfig: await kubeconfigOf(hub) },
        { name: 'spoke', kubeconfig: await kubeconfigOf(spoke), environment: 'production' },
      ],
    },
    entities: [component('cart', { 'argocd/app-name': 'cart' })],
  });
});

describe('an Application on a hub that deploys into a spoke', () => {
  it('is judged by its workloads there', async () => {
    const { releases } = await statusIs('healthy');
    expect(releases[0]).toMatchObject({
      cluster: 'hub',
      destination: 'spoke',
      environment: 'production',
      images: ['shop/cart:1'],
    });
  });

  it('is unknown while the spoke is down, also after a restart of the portal', async () => {
    await spoke.stopApiServer();
    const { releases, clusters } = await statusIs('unknown');
    expect(releases[0].diagnosis.summary).toContain('spoke');
    expect(clusters).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: 'hub', state: 'connected' }),
        expect.objectContaining({ name: 'spoke', state: 'unreachable' }),
      ]),
    );

    await portal.restart();
    await statusIs('unknown');
    await spoke.startApiServer();
    await statusIs('healthy');
  });

  it('names the failing Pod on the spoke, and gives its log', async () => {
    await commit('shop/cart:2-crash');
    await argo.refresh('cart');
    const [{ diagnosis }] = (await statusIs('failing')).releases;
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
});
