import { APPS, CHECKOUT, CLUSTERS, component, DATABASE } from '../__testUtils__/company';
import { ENTITIES, ID, ORDERS, podOf } from '../__testUtils__/company';
import { application, gitRepository, kustomization, workload } from '../__testUtils__/objects';
import { servicesWith } from '../__testUtils__/services';
import { clusterSchema } from '../config/schema';

const STAGING_CHECKOUT = 'staging:Application/argocd/checkout';
const RELEASES = 'gitops-health.dev/releases';

const start = (more: object = {}) =>
  servicesWith({ clusters: CLUSTERS, entities: ENTITIES, ...more });

it('lists the parts of a System that match no release', async () => {
  const lost = component('lost', { 'argocd/app-name': 'lost' }, { system: 'shop' });
  const { queries, viewer } = await servicesWith({
    clusters: CLUSTERS,
    entities: [...ENTITIES, lost],
  });
  const { unmatched } = await queries.entity(viewer, 'system:default/shop');
  expect(unmatched).toEqual(['component:default/lost']);
});

describe("an entity's answer", () => {
  it('is the worst of its releases, which stand in the order of the environments', async () => {
    const answer = await (await start()).entity('checkout');
    expect(answer.status).toBe('failing');
    expect(answer.releases.map(({ ref, status }) => [ref, status])).toEqual([
      [STAGING_CHECKOUT, 'healthy'],
      [CHECKOUT, 'failing'],
    ]);
    expect(answer.clusters.map(({ name }) => name)).toEqual(['staging', 'production']);
    expect(answer.releases[1].diagnosis).toMatchObject({
      owner: { entityRef: 'component:default/checkout', owner: 'group:default/team-a' },
      logs: [{ pod: podOf('checkout/checkout'), container: 'app', previous: true }],
    });
    expect(answer.releases[1].diagnosis?.logs[0].lines).toBeUndefined();
  });

  it('can be narrowed to a cluster or an environment', async () => {
    const { queries, viewer } = await start();
    for (const options of [{ cluster: ['staging'] }, { environment: ['staging'] }]) {
      const answer = await queries.entity(viewer, 'component:default/checkout', options);
      expect([answer.status, answer.releases.length]).toEqual(['healthy', 1]);
    }
  });

  it('orders it after what it waits for', async () => {
    const { status, order } = await (await start()).entity('orders');
    expect([status, order]).toEqual(['blocked', [[DATABASE], [ORDERS]]]);
  });

  it("keeps a neighbour's fault out of a slice's status and findings", async () => {
    const { entity } = await start();
    const [blog, storefront] = [await entity('blog'), await entity('storefront')];
    expect(blog).toMatchObject({ status: 'healthy', findings: [] });
    expect(blog.releases[0].notes).not.toEqual([]);
    expect(storefront.releases[0].diagnosis?.chain.at(-1)).toBe(podOf('apps/web'));
    expect(storefront.releases[0].diagnosis?.others).toEqual([]);
  });

  it('gives a finding on a custom resource only to the slice that holds it', async () => {
    const blog = workload('apps/blog', { labels: { [ID]: 'blog' } });
    const deleted = { deletionTimestamp: '2026-06-10T09:00:00Z', finalizers: ['example.com/keep'] };
    const metadata = { namespace: 'apps', name: 'mail', labels: { [ID]: 'mail' }, ...deleted };
    const queue = { apiVersion: 'example.com/v1', kind: 'Queue', metadata };
    const apps = kustomization('apps', blog);
    apps.status.inventory.entries.push({ id: 'apps_mail_example.com_Queue', v: 'v1' });
    const { entity } = await servicesWith({
      clusters: { production: [gitRepository(), apps, queue, ...blog] },
      entities: ['blog', 'mail'].map(name => component(name, { [ID]: name })),
    });
    expect((await entity('mail')).findings).toMatchObject([{ rule: 'stuck-finalizer' }]);
    expect((await entity('blog')).findings).toEqual([]);
  });

  it("joins the slices of a System's parts, and shows a Group what it owns", async () => {
    const { queries, viewer } = await start();
    const shop = await queries.entity(viewer, 'system:default/shop');
    expect(shop.releases.map(({ ref }) => ref)).toEqual([STAGING_CHECKOUT, CHECKOUT, APPS]);
    expect(shop.releases[2].slice?.sort()).toEqual([
      'production:Deployment/apps/blog',
      'production:Deployment/apps/mailer',
    ]);
    const team = await queries.entity(viewer, 'group:default/team-b');
    expect(team.releases.map(({ ref }) => ref)).toEqual([APPS, DATABASE]);
  });

  it('tells one that matches nothing what was looked for, where, and the nearest names', async () => {
    expect(await (await start()).entity('chekout')).toMatchObject({
      status: 'unknown',
      releases: [],
      noMatch: {
        lookedFor: [{ annotation: 'argocd/app-name', value: 'chekout' }],
        clusters: ['staging', 'production'],
        nearest: [CHECKOUT, STAGING_CHECKOUT],
      },
    });
  });

  it('warns of each annotation that finds nothing, and still uses the others', async () => {
    const annotations = {
      [RELEASES]: `checkout, Helm/shop/gone, mars:Helm/a/b, ${STAGING_CHECKOUT}`,
      'backstage.io/kubernetes-label-selector': 'a in (',
    };
    const answer = await (await start({ entities: [component('x', annotations)] })).entity('x');
    expect(answer.releases).toHaveLength(1);
    expect(answer.warnings).toEqual([
      expect.stringContaining('"checkout" is not [cluster:]Kind/namespace/name'),
      expect.stringContaining('backstage.io/kubernetes-label-selector: '),
      'No watched cluster has Helm/shop/gone.',
      'No watched cluster has mars:Helm/a/b.',
      expect.stringContaining('name or alias "mars"'),
    ]);
  });

  it('says that a cluster is unseen, and is unknown if it names that cluster', async () => {
    const names = component('names', { [RELEASES]: `${STAGING_CHECKOUT},edge:Helm/a/b` });
    const { clusters, fleet, entity } = await start({ entities: [...ENTITIES, names] });
    await clusters.reportUnusable(clusterSchema.parse({ name: 'edge' }), 'No route to it.');
    await fleet.settle();
    const warnings = [expect.stringContaining('edge is unreachable')];
    expect(await entity('blog')).toMatchObject({
      status: 'healthy',
      clusters: [{}, {}, { name: 'edge', state: 'unreachable' }],
      warnings: [],
    });
    expect(await entity('names')).toMatchObject({ status: 'unknown', warnings });
  });

  it('does not take a release of a forbidden kind for absent', async () => {
    const names = component('names', { [RELEASES]: `${CHECKOUT},staging:HelmRelease/a/b` });
    const { sinks, fleet, entity } = await start({ entities: [...ENTITIES, names] });
    const kind = { group: 'helm.toolkit.fluxcd.io', kind: 'HelmRelease' };
    sinks.staging.cover({ ...kind, state: 'forbidden' });
    await fleet.settle();
    expect((await entity('names')).warnings).toEqual([
      expect.stringContaining('cannot read HelmRelease objects in the cluster staging'),
    ]);
    expect((await entity('checkout')).warnings).toEqual([]);
  });

  it('does not take a plain Helm release for absent where its workloads are forbidden', async () => {
    const names = component('names', { [RELEASES]: `${STAGING_CHECKOUT},production:Helm/a/b` });
    const { sinks, fleet, entity } = await start({ entities: [names] });
    sinks.production.cover({ group: 'apps', kind: 'Deployment', state: 'forbidden' });
    await fleet.settle();
    expect(await entity('names')).toMatchObject({
      status: 'unknown',
      warnings: [expect.stringContaining('cannot read Deployment objects')],
    });
  });

  it('keeps the worst 200 of an app of apps, and counts the rest', async () => {
    const crashing = workload('z/z', { crashes: true });
    const children = Array.from({ length: 250 }, (_, n) => application(`child-${n}`, []));
    children.push(application('z-last', crashing));
    const { entity } = await servicesWith({
      clusters: { production: [...crashing, ...children, application('root', children)] },
      entities: [component('root', { 'argocd/app-name': 'root' })],
    });
    const { status, releases, omitted } = await entity('root');
    expect([status, releases.length, omitted]).toEqual(['failing', 200, 52]);
    expect(releases.map(({ name }) => name)).toContain('z-last');
  });

  it('pages the worst first, and gives the status and counts of all on every page', async () => {
    const crashing = workload('z/z', { crashes: true });
    const children = [...'edcba'].map(name => application(name, []));
    children.push(application('z', crashing));
    const { queries, viewer } = await servicesWith({
      clusters: { production: [...crashing, ...children] },
      entities: [component('all', { 'argocd/project-name': 'default' })],
    });
    const pages: string[][] = [];
    let cursor: string | undefined;
    do {
      const answer = await queries.entity(viewer, 'component:default/all', { limit: 4, cursor });
      expect(answer).toMatchObject({
        status: 'failing',
        counts: { failing: 1, healthy: 5 },
        omitted: 6 - answer.releases.length,
      });
      pages.push(answer.releases.map(({ name }) => name));
      cursor = answer.nextCursor;
    } while (cursor);
    expect(pages).toEqual([[...'abcz'], [...'de']]);
  });

  it("does not count another team's slice against the releases on other pages", async () => {
    const { queries, viewer } = await servicesWith({
      clusters: { production: CLUSTERS.production, staging: CLUSTERS.production },
      entities: ENTITIES,
    });
    expect(await queries.entity(viewer, 'component:default/blog', { limit: 1 })).toMatchObject({
      status: 'healthy',
      counts: { failing: 0, healthy: 2 },
      omitted: 1,
    });
  });

  it("links to the operator's UI, a cluster's own before the general one", async () => {
    const link = (host: string) => ({
      argocd: { title: host, url: `https://${host}/applications/{namespace}/{name}?c={cluster}` },
    });
    const { entity } = await start({
      gitopsHealth: { links: link('argo.test') },
      settings: { staging: { links: link('staging.test') } },
    });
    expect((await entity('checkout')).releases.map(release => release.link?.url)).toEqual([
      'https://staging.test/applications/argocd/checkout?c=staging',
      'https://argo.test/applications/argocd/checkout?c=production',
    ]);
    expect((await entity('blog')).releases[0].link).toBeUndefined();
  });

  it('holds captured evidence, without log lines that the cluster has not confirmed', async () => {
    const { queries, entity } = await start();
    queries.useCapturedEvidence(
      async ({ diagnosis }) =>
        diagnosis && { ...diagnosis, logs: [{ ...diagnosis.logs[0], lines: ['saved'] }] },
    );
    const logOf = async (name: string) => (await entity(name)).releases[1].captured?.logs[0];
    expect(await logOf('checkout')).toMatchObject({ lines: ['saved'] });
    expect(await logOf('search')).toMatchObject({
      error: expect.stringContaining('No annotation'),
    });
    expect(await logOf('search')).not.toHaveProperty('lines');
  });

  it('is given although the captured evidence cannot be read', async () => {
    const { queries, entity } = await start({ entities: [component('web', { [ID]: 'web' })] });
    queries.useCapturedEvidence(() => Promise.reject(new Error('database is down')));
    expect((await entity('web')).status).toBe('failing');
  });
});
