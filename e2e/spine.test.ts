import {
  application,
  applyAsFlux,
  applyShippedRoles,
  type ArgoCd,
  type Cluster,
  CRASH_LOG_LINE,
  createChart,
  createRepository,
  deployment,
  eventually,
  freePort,
  installFluxCrds,
  type Repository,
  type RequestCount,
  startArgoCd,
  startCluster,
} from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const labels = (name: string) => ({ 'backstage.io/kubernetes-id': name });
const workload = (name: string, image: string) =>
  deployment({ name, namespace: 'shop', image, labels: labels(name) });

const SERVICES = [
  { name: 'cart', ref: 'local:Application/argocd/cart' },
  { name: 'web', ref: 'local:Helm/shop/web' },
  { name: 'api', ref: 'local:Kustomization/flux-system/api' },
];

let cluster: Cluster;
let argo: ArgoCd;
let repo: Repository;
let chart: string;
let portal: Portal;

/** Rolls the image out to one service of each tool, each in that tool's own way. */
async function deploy(image: string): Promise<void> {
  await repo.commit({ 'cart/cart.yaml': workload('cart', image) });
  await cluster.api.apply(application({ name: 'cart', repo, path: 'cart', namespace: 'shop' }));
  await argo.refresh('cart');
  await applyAsFlux(cluster, 'api', [workload('api', image)], { labels: labels('api') });
  const values = [
    '--set',
    `image=${image}`,
    '--set-json',
    `labels=${JSON.stringify(labels('web'))}`,
  ];
  await cluster.helm(['upgrade', '--install', 'web', chart, '--namespace', 'shop', ...values]);
}

const statusIs = (name: string, status: string) =>
  eventually(async () => {
    const answer = await portal.entity(name, 'alice');
    expect(answer).toMatchObject({ status });
    return answer;
  });

const logsRoute = (ref: string, { pod, container, previous }: any) =>
  `/v1/logs?${new URLSearchParams({ ref, pod, container, previous })}`;

beforeAll(async () => {
  cluster = await startCluster();
  [argo, repo] = await Promise.all([startArgoCd(cluster), createRepository()]);
  await installFluxCrds(cluster);
  const { token } = await applyShippedRoles(cluster, ['logs', 'helm-records']);
  chart = createChart();

  const nowhere = `https://127.0.0.1:${await freePort()}`;
  const account = { authProvider: 'serviceAccount', serviceAccountToken: token };
  const clusters = [
    { name: 'local', url: cluster.server, caFile: cluster.caFile, ...account },
    { name: 'dead', url: nowhere, ...account },
    { name: 'sso', url: nowhere, authProvider: 'google' },
  ];
  [portal] = await Promise.all([
    startPortal({
      plugins: ['kubernetes'],
      config: { kubernetes: { clusterLocatorMethods: [{ type: 'config', clusters }] } },
      gitopsHealth: { clusters: [{ name: 'local', environment: 'production', helmRecords: true }] },
      entities: [
        component('cart', { 'argocd/app-name': 'cart' }),
        component('web', { 'gitops-health.dev/releases': 'Helm/shop/web' }),
        component('api', labels('api')),
      ],
    }),
    deploy('shop/app:1'),
  ]);
  await cluster.kubectl(['annotate', 'namespace', 'shop', 'gitops-health.dev/owners=team-a']);
});

describe("a portal on the Kubernetes plugin's clusters, under the shipped roles", () => {
  it.each(SERVICES)('shows $ref as healthy', async ({ name, ref }) => {
    const { releases } = await statusIs(name, 'healthy');
    expect(releases).toMatchObject([{ ref, environment: 'production', images: ['shop/app:1'] }]);
  });

  it('lacks no right, and says why it cannot watch the other two clusters', async () => {
    await eventually(async () => {
      const { clusters } = await portal.get('/v1/clusters');
      expect(Object.fromEntries(clusters.map((one: any) => [one.name, one]))).toMatchObject({
        local: { state: 'connected', gaps: [], releases: { argocd: 1, flux: 1, helm: 1 } },
        dead: { state: 'unreachable' },
        sso: { state: 'unreachable', message: expect.stringContaining('needs a signed-in user') },
      });
    });
  });

  it('leaves the Kubernetes plugin working', async () => {
    expect((await portal.get('/api/kubernetes/clusters')).items).toHaveLength(3);
  });

  describe('when a Pod of each tool goes into a crash loop', () => {
    beforeAll(() => deploy('shop/app:2-crash'));

    it.each(SERVICES)('says that $ref is failing, and names the Pod', async ({ name, ref }) => {
      const [{ diagnosis }] = (await statusIs(name, 'failing')).releases;
      const pods = await cluster.api.list('Pod', {
        namespace: 'shop',
        labelSelector: `app=${name}`,
      });
      const crashing = pods.filter(pod => pod.spec.containers[0].image.endsWith('crash'));
      expect([diagnosis.chain[0], diagnosis.chain.at(-1)]).toEqual([
        ref,
        `local:Pod/shop/${crashing[0].metadata.name}`,
      ]);
      expect(diagnosis.owner.entityRef).toBe(`component:default/${name}`);

      const route = logsRoute(ref, diagnosis.logs[0]);
      expect((await portal.get(route, 'alice')).lines.join('\n')).toContain(CRASH_LOG_LINE);
      expect((await portal.request(route, { as: 'bob' })).status).toBe(403);
    });

    it('costs the API server nothing for lookups, where a log read is counted', async () => {
      const watched = /^(pods|deployments|replicasets|events|secrets|applications|kustomizations)$/;
      const isRead = ({ verb, resource, subresource }: RequestCount) =>
        subresource === 'log' || (['GET', 'LIST'].includes(verb) && watched.test(resource));
      const readsDuring = async (work: () => Promise<unknown>) => {
        const before = await cluster.countRequests(isRead);
        await work();
        return (await cluster.countRequests(isRead)) - before;
      };
      const routes = SERVICES.flatMap(({ name, ref }) => [
        `/v1/entities/component/default/${name}`,
        `/v1/releases?q=${name}`,
        `/v1/release?ref=${ref}`,
        `/v1/resources?ref=${ref}`,
        `/v1/graph?ref=${ref}`,
        '/v1/causes',
      ]);
      const lookUp = async () => {
        for (let round = 0; round < 5; round++) {
          await Promise.all(routes.map(route => portal.get(route, 'alice')));
        }
      };
      // The controllers read too now and then, so it takes a quiet moment to see the zero.
      await eventually(async () => expect(await readsDuring(lookUp)).toBe(0));

      const [{ ref, diagnosis }] = (await portal.entity('web')).releases;
      const logReads = () => cluster.countRequests(row => isRead(row) && row.subresource === 'log');
      const before = await logReads();
      await portal.get(`${logsRoute(ref, diagnosis.logs[0])}&lines=7`);
      // The API server counts a request only after it has answered.
      await eventually(async () => expect(await logReads()).toBeGreaterThan(before));
    });
  });

  describe('after the fix', () => {
    beforeAll(() => deploy('shop/app:3'));

    it.each(SERVICES)('says that $ref is healthy again', async ({ name }) => {
      const [release] = (await statusIs(name, 'healthy')).releases;
      expect([release.images, release.diagnosis]).toEqual([['shop/app:3'], undefined]);
    });
  });
});
