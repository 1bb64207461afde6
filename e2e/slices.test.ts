import {
  applyAsFlux,
  applyShippedRoles,
  type Cluster,
  deployment,
  eventually,
  installFluxCrds,
  startCluster,
} from './harness';
import { component, type Portal, startPortal, system } from './harness/portal';

const APPS = 'local:Kustomization/flux-system/apps';
const NAMES = Array.from({ length: 60 }, (_, index) => `service-${index}`);
const BROKEN = 'service-17';

const labels = (name: string) => ({ 'backstage.io/kubernetes-id': name });
const workload = (name: string, image = 'shop/app:1') =>
  deployment({ name, namespace: 'apps', image, labels: labels(name) });

let cluster: Cluster;
let portal: Portal;

/** The entities that are not healthy, with their statuses. */
async function unhealthy(): Promise<Record<string, string>> {
  const answers = await Promise.all(NAMES.map(name => portal.entity(name)));
  const statuses = answers.map(({ status }, index) => [NAMES[index], status]);
  return Object.fromEntries(statuses.filter(([, status]) => status !== 'healthy'));
}

beforeAll(async () => {
  cluster = await startCluster();
  await installFluxCrds(cluster);
  const { kubeconfig } = await applyShippedRoles(cluster, ['logs']);
  const entities = NAMES.map(name =>
    component(name, labels(name), { owner: name === BROKEN ? 'team-b' : 'team-a', system: 'shop' }),
  );
  [portal] = await Promise.all([
    startPortal({
      gitopsHealth: { clusters: [{ name: 'local', kubeconfig: { file: kubeconfig } }] },
      entities: [...entities, system('shop')],
    }),
    applyAsFlux(
      cluster,
      'apps',
      NAMES.map(name => workload(name)),
    ),
  ]);
});

describe('one Kustomization that applies the Deployments of 60 entities', () => {
  it('gives each entity its own slice', async () => {
    await eventually(async () => expect(await unhealthy()).toEqual({}), { timeoutMs: 180_000 });
    const { releases } = await portal.entity('service-3', 'alice');
    expect(releases).toMatchObject([{ ref: APPS, slice: ['local:Deployment/apps/service-3'] }]);
  });

  it('has exactly one failing entity when one Deployment crashes', async () => {
    await cluster.api.apply(workload(BROKEN, 'shop/app:2-crash'));
    await eventually(async () => expect((await portal.entity(BROKEN)).status).toBe('failing'));
    expect(await unhealthy()).toEqual({ [BROKEN]: 'failing' });

    const [neighbour] = (await portal.entity('service-3', 'alice')).releases;
    expect([neighbour.diagnosis, neighbour.notes.length > 0]).toEqual([undefined, true]);
    expect((await portal.get('/v1/entities/system/default/shop')).status).toBe('failing');
  });

  it('tells its owner, and not the neighbours, that something is broken', async () => {
    const owner = { entityRef: `component:default/${BROKEN}`, owner: 'group:default/team-b' };
    expect((await portal.get('/v1/causes?owner=mine', 'bob')).groups).toMatchObject([
      { cause: { owner }, releases: [{ ref: APPS, claimants: [owner] }] },
    ]);
    expect(await portal.get('/v1/causes', 'alice')).toMatchObject({
      groups: [],
      counts: { failing: 0, healthy: 1 },
    });
  });

  it('keeps who holds what while the catalog is down', async () => {
    portal.setCatalogDown(true);
    await eventually(async () => {
      expect((await portal.entity(BROKEN)).warnings).toEqual([
        expect.stringContaining('catalog is not answering'),
      ]);
    });
    expect(await unhealthy()).toEqual({ [BROKEN]: 'failing' });
    expect((await portal.get('/v1/releases?owner=team-b')).releases).toMatchObject([
      { ref: APPS, slice: [`local:Deployment/apps/${BROKEN}`] },
    ]);
  });
});
