import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { APPS, CHECKOUT, ENTITIES, podOf } from './__testUtils__/company';
import { faultsOf } from './__testUtils__/openApi';
import { eventually, LOG_LINE, startPlugin, type TestPlugin } from './__testUtils__/startPlugin';

jest.setTimeout(120_000);

const features = [catalogServiceMock.factory({ entities: ENTITIES })];
const LOGS = `/v1/logs?ref=${CHECKOUT}&pod=${podOf('checkout/checkout')}&container=app`;

describe('the plugin, with no signals, notifications or Kubernetes backend', () => {
  let plugin: TestPlugin;

  beforeAll(async () => {
    plugin = await startPlugin({ features });
    await eventually(() => plugin.get('/v1/releases?owner=mine'));
  });

  afterAll(() => plugin?.stop());

  it('reads an entity ref in any letter case', async () => {
    const { entityRef, status } = await plugin.get('/v1/entities/Component/Default/Checkout');
    expect([entityRef, status]).toEqual(['component:default/checkout', 'failing']);
  });

  it('takes a list with commas or as repeated parameters, and an empty filter as none', async () => {
    const total = async (query: string) => (await plugin.get(`/v1/releases?${query}`)).total;
    expect(await total('status=blocked,healthy')).toBe(2);
    expect(await total('status=blocked&status=healthy')).toBe(2);
    expect(await total('status=failing,blocked&status=healthy')).toBe(
      await total('status=failing, blocked, healthy,'),
    );
    expect(await total('q=&status=&cluster=&tool=&owner=&namespace=&pod=&cursor=')).toBe(8);
  });

  it('gives the last lines of a log, masked, or why there are none', async () => {
    const { lines } = await plugin.get(`${LOGS}&previous=true`);
    expect(lines).toEqual([expect.not.stringContaining('hunter2'), LOG_LINE]);
    expect((await plugin.get(`${LOGS}&previous=true&lines=1`)).lines).toEqual([LOG_LINE]);
    expect(await plugin.get(LOGS)).toEqual({
      pod: podOf('checkout/checkout'),
      container: 'app',
      previous: false,
      error: expect.any(String),
    });
  });

  it.each([
    ['/v1/entities/component/default/nobody', 404, 'no entity component:default/nobody'],
    ['/v1/release', 400, "required property 'ref'"],
    ['/v1/release?ref=Application/argocd/checkout', 400, 'ref must match format "cluster:Kind'],
    [`/v1/release?ref=${APPS}&ref=${APPS}`, 400, 'ref must be string'],
    [`/v1/release?ref=${APPS}-2`, 404, 'There is no release'],
    ['/v1/release?ref=mars:Helm/a/b', 404, 'No watched cluster is named "mars"'],
    [`/v1/release?ref=${APPS}&entity=component:checkout`, 404, 'does not claim'],
    [`/v1/release?ref=${APPS}&entity=checkout`, 400, 'entity must be kind:namespace/name'],
    [
      '/v1/releases?status=red',
      400,
      'status/0 must be equal to one of the allowed values: failing',
    ],
    [
      '/v1/releases?tool=spinnaker',
      400,
      'tool/0 must be equal to one of the allowed values: argocd',
    ],
    ['/v1/releases?limit=201', 400, 'limit must be <= 200'],
    ['/v1/releases?limit=many', 400, 'limit must be integer'],
    ['/v1/releases?cursor=abc', 400, 'cursor: must be the nextCursor'],
    ['/v1/releases?cluster[a]=b', 400, 'cluster must be a list'],
    ['/v1/releases?q[a]=b', 400, 'q must be string'],
    [`/v1/causes?q=${'x'.repeat(601)}`, 400, 'q must NOT have more than 600'],
    ['/v1/graph', 400, 'give entity or ref'],
    [`/v1/graph?ref=${APPS}&depth=51`, 400, 'depth must be <= 50'],
    [`${LOGS}&lines=1001`, 400, 'lines must be <= 1000'],
    [`${LOGS}/../secrets`, 400, 'container must match pattern'],
    [LOGS.replace('Pod/', 'Secret/'), 400, 'pod must match format "cluster:Pod'],
    [LOGS.replace('production:Pod', 'staging:Pod'), 404, 'has no Pod'],
  ])('refuses a request with $1: $2', async (url, status, message) => {
    const response = await plugin.call(url);
    expect([response.status, response.body.error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  });

  it('ignores a parameter that the route does not have', async () => {
    const answer = await plugin.get(`/v1/release?ref=${APPS}&owner=a:b:c/&limit=many`);
    expect(answer.release.ref).toBe(APPS);
  });

  it('serves no request that has not been validated', async () => {
    const head = plugin.call(`${LOGS}/../secrets`);
    head.method = 'HEAD';
    expect((await head).status).toBe(404);
  });

  it('serves its OpenAPI description where Backstage looks for it', async () => {
    const { paths } = await plugin.get('/openapi.json');
    expect(Object.keys(paths)).toContain('/api/gitops/v1/releases');
  });

  it('notices a response that openapi.yaml does not describe', async () => {
    const response = await plugin.call('/v1/releases?limit=1');
    expect(faultsOf('GET /v1/releases', response)).toEqual([]);
    response.body.releases[0].diagnosis.extra = 1;
    delete response.body.total;
    expect(faultsOf('GET /v1/releases', response)).toHaveLength(2);
  });
});

describe('a start', () => {
  it.each([
    ['gitopsHealth.clusters[0].dump.path: ', { dump: { path: '/no/such/folder' } }],
    ['gitopsHealth.clusters[0].kubeconfig: ', { kubeconfig: { file: '/no/such/file' } }],
    [
      'gitopsHealth.clusters[0].writeCredential: ',
      { kubeconfig: {}, writeCredential: { tokenFile: '/no/such/file' } },
    ],
    ['gitopsHealth.clusters[0].kubeconfg: ', { kubeconfg: {} }],
  ])('fails with "%s"', async (key, cluster) => {
    const gitopsHealth = { clusters: [{ name: 'a', ...cluster }] };
    await expect(startPlugin({ features, clusters: {}, gitopsHealth })).rejects.toThrow(key);
  });

  it('signals once the clusters have been read', async () => {
    const events = mockServices.events.mock();
    const plugin = await startPlugin({ features: [...features, events.factory] });
    await plugin.stop();
    expect(events.publish).toHaveBeenCalledWith({
      topic: 'signals',
      eventPayload: expect.objectContaining({ channel: 'gitops:changed' }),
    });
  });
});
