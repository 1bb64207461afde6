// The demo as `npm start` serves it: the root's app-config.yaml, its catalog files and its dumps.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import { STATUSES } from '@gitops-health/plugin-gitops-common';
import { load } from 'js-yaml';
import { eventually, startPlugin, type TestPlugin } from './__testUtils__/startPlugin';

jest.setTimeout(120_000);

const ROOT = path.join(__dirname, '../../..');
const read = (file: string) => fs.readFileSync(path.join(ROOT, file), 'utf8');

// The config's paths are relative to the portal's backend.
const { catalog, gitopsHealth, integrations }: any = load(
  read('app-config.yaml').replaceAll('../..', ROOT),
);

/** The rows of the demo's README, so that it cannot promise what the demo does not show. */
const LISTED = [...read('demo/README.md').matchAll(/^\| (`.+?`) +\| (\w+) +\|/gm)].flatMap(
  ([, names, status]) => names.match(/[\w-]+/g)!.map(name => ({ name, status })),
);

const MISSPELT = 'workspace-operator';

let plugin: TestPlugin;
let gitServer: { host: string; close(): void };
const repositories = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-demo-'));

const entity = (name: string) =>
  plugin.get(`/v1/entities/${name === 'orders-db' ? 'resource' : 'component'}/default/${name}`);
const statuses = ({ releases }: any) =>
  Object.fromEntries(releases.map(({ ref, status }: any) => [ref, status]));
const release = ({ releases }: any, ref: string) => releases.find((one: any) => one.ref === ref);
const findings = (answer: any, rule: string) =>
  answer.findings.filter((finding: any) => finding.rule === rule);
const stageOf = (stages: string[][], ref: string) => stages.findIndex(refs => refs.includes(ref));

async function logOf({ ref, diagnosis }: any) {
  const [{ pod, container, previous }] = diagnosis.logs;
  const query = new URLSearchParams({ ref, pod, container, previous });
  return (await plugin.get(`/v1/logs?${query}`)).lines.join('\n');
}

beforeAll(async () => {
  require(`${ROOT}/demo/repository.cjs`).createDemoRepository(repositories);
  gitServer = await require(`${ROOT}/scripts/lib/git-server.cjs`).serveRepositories(repositories);
  const gitea = [{ ...integrations.gitea[0], baseUrl: `http://${gitServer.host}` }];
  plugin = await startPlugin({
    features: [catalogPlugin],
    clusters: {},
    gitopsHealth,
    config: { catalog, integrations: { gitea }, permission: { enabled: false } },
  });
  // The catalog reads its files one by one, and the index of claims follows it.
  await eventually(async () => {
    for (const { name } of LISTED) {
      const [first] = (await entity(name)).releases;
      const isIndexed = first?.claimants.some(({ entityRef }: any) => entityRef.endsWith(name));
      if (!isIndexed && name !== MISSPELT) throw new Error(`${name} holds no release`);
    }
  });
});

afterAll(async () => {
  await plugin.stop();
  gitServer.close();
  fs.rmSync(repositories, { recursive: true });
});

describe('the demo', () => {
  it.each([
    ['checkout', ['Try gift cards in staging (#409)', 'Release checkout 2.14.0 (#412)']],
    ['recommendations', ['Release recommendations 4.0.0 (#410)']],
  ])('has the commits that broke %s', async (name, subjects) => {
    await eventually(async () => {
      const { releases } = await entity(name);
      const commits = releases.flatMap(({ diagnosis }: any) => diagnosis?.change.commits ?? []);
      expect(commits.map(({ subject }: any) => subject)).toEqual(subjects);
    });
  });

  it.each(LISTED)('shows $name as $status', async ({ name, status }) => {
    expect(await entity(name)).toMatchObject({ status, warnings: [] });
  });

  it('has every status and every tool', async () => {
    const { releases } = await plugin.get('/v1/releases?limit=200');
    expect(new Set(LISTED.map(({ status }) => status)).size).toBe(7);
    expect(new Set(releases.map(({ status }: any) => status)).size).toBe(7);
    expect(new Set(releases.map(({ tool }: any) => tool))).toEqual(
      new Set(['flux', 'argocd', 'helm']),
    );
  });

  it('marks its clusters as a demo, and reads every object in them', async () => {
    const { clusters } = await plugin.get('/v1/clusters');
    const frozen = { demo: true, state: 'dump', asOf: expect.stringMatching(/^2026-12-15T14:30/) };
    expect(clusters).toMatchObject(Array(3).fill({ ...frozen, skipped: [] }));
  });

  it('says why checkout fails in each environment, and what that holds up', async () => {
    const [staging, production] = (await entity('checkout')).releases;
    expect(staging).toMatchObject({
      images: ['registry.example.com/acme/checkout:2.15.0-rc.1'],
      diagnosis: { reason: 'CrashLoopBackOff', impact: 'down' },
    });
    expect(production).toMatchObject({
      images: ['registry.example.com/acme/checkout:2.14.0'],
      diagnosis: { impact: 'degraded', affected: 2, holdsUp: { count: 3 } },
    });
    expect(await logOf(staging)).toContain('run migration 0042_gift_cards');
    expect(await logOf(production)).toContain('payments.gatewayUrl is required');
  });

  it("leads a blocked entity to another team's Pod", async () => {
    const [{ diagnosis }] = (await entity('order-tracking')).releases;
    expect(diagnosis.chain).toContain('production:Kustomization/flux-system/storefront');
    expect(diagnosis.chain.at(-1)).toMatch(/^production:Pod\/shop\/checkout-/);
    expect(diagnosis.owner).toEqual({
      entityRef: 'component:default/checkout',
      owner: 'group:default/payments',
    });
  });

  it("gives a blocked release the root cause in that one's own words", async () => {
    const [, { diagnosis: root }] = (await entity('checkout')).releases;
    const [{ diagnosis }] = (await entity('order-tracking')).releases;
    expect([diagnosis.rootSummary, root.rootSummary]).toEqual([root.summary, undefined]);
  });

  it('counts each release of a cycle as having the cause', async () => {
    const [{ releases }] = (await plugin.get('/v1/causes?q=loyalty')).groups;
    expect(releases.map(({ waits }: any) => waits)).toEqual([false, false]);
  });

  it('dates a failure in the history as the diagnosis does', async () => {
    const [, { diagnosis }] = (await entity('checkout')).releases;
    await eventually(async () => {
      const { entries } = await plugin.get(`/v1/history?ref=${diagnosis.release}`);
      expect(entries[0]).toMatchObject({ origin: 'portal', status: 'failing' });
      expect(Date.parse(entries[0].at)).toBe(Date.parse(diagnosis.since));
      expect(entries[1].status).toBe('healthy');
    });
  });

  it("names in the history the cluster that a hub's release deploys to", async () => {
    const ref = 'hub:Application/argocd/cart-staging';
    await eventually(async () => {
      const { entries, lastGood } = await plugin.get(`/v1/history?ref=${ref}`);
      expect([entries[0], lastGood[ref]]).toMatchObject(Array(2).fill({ destination: 'staging' }));
    });
  });

  it('lists the worst cause first, and a cause that leads to another only with that one', async () => {
    const { groups } = await plugin.get('/v1/causes');
    const ranks = groups.map(({ status }: any) => STATUSES.indexOf(status));
    expect(ranks).toEqual([...ranks].sort());
    const idle = 'hub:Application/argocd/monitoring-crds';
    const causes = groups.map(({ cause }: any) => cause);
    expect(causes.filter(({ release: ref }: any) => ref === idle)).toEqual([]);
    expect(causes.flatMap(({ overview }: any) => overview.likelyCause ?? [])).toMatchObject([
      { release: idle },
    ]);
    const reviews = causes.find(({ release: ref }: any) => ref.endsWith('/reviews'));
    expect(reviews.overview.clusters).toEqual(['production']);
  });

  it('tells the wanted image and Pods from those that still serve', async () => {
    const search = release(await entity('search'), 'production:HelmRelease/search/search');
    expect(search).toMatchObject({
      images: ['registry.example.com/acme/search:3.8.0'],
      previousImages: ['registry.example.com/acme/search:3.7.2'],
      diagnosis: { overview: { replicas: { ready: 1, wanted: 1, previous: 1 } } },
      withheld: { actions: ['reconcile', 'suspend'], reason: expect.stringMatching(/disabled/) },
    });
  });

  it('gives a held fix one deadline', async () => {
    const times = JSON.stringify(await entity('search')).match(/\d\d:\d\d UTC/g);
    expect(new Set(times)).toEqual(new Set(['14:39 UTC']));
  });

  it('says on the edge that a parent waits for its child', async () => {
    const { edges } = await plugin.get('/v1/graph?entity=component:default/search');
    const to = 'production:HelmRelease/search/search';
    expect(edges.filter((edge: any) => edge.awaited)).toMatchObject([{ to, origin: 'parent' }]);
  });

  it('fails only one slice of the shared Kustomization', async () => {
    const apps = 'production:Kustomization/flux-system/apps';
    const recommendations = release(await entity('recommendations'), apps);
    expect(recommendations.diagnosis.reason).toBe('OOMKilled');
    expect(await logOf(recommendations)).not.toBe('');
    expect(release(await entity('wishlist'), apps)).toMatchObject({
      status: 'healthy',
      slice: ['production:Deployment/shop/wishlist'],
    });
  });

  it('follows an Application on the hub to its Pod in production', async () => {
    const parent = release(await entity('invoicing'), 'hub:Application/argocd/invoicing');
    expect(parent.status).toBe('blocked');
    expect(parent.diagnosis.chain.at(-1)).toBe('production:Pod/invoicing/invoicing-db-0');
  });

  it('has a cycle, a missing dependency, an unclaimed release and a misspelt annotation', async () => {
    expect(findings(await entity('loyalty'), 'dependency-cycle')).toHaveLength(2);
    expect(findings(await entity('returns'), 'dependency-missing')).toHaveLength(1);
    expect((await plugin.get('/v1/releases?q=partner-feed')).releases).toMatchObject([
      { status: 'failing', claimants: [] },
    ]);
    expect((await entity(MISSPELT)).noMatch.nearest).toContain(
      'hub:Application/argocd/workspace-controller',
    );
  });
});

describe('the traps that the controllers hide', () => {
  it('says until when a health check holds back the fix for search', async () => {
    const search = await entity('search');
    const kustomization = 'production:Kustomization/flux-system/search';
    expect(statuses(search)).toEqual({
      [kustomization]: 'blocked',
      'production:HelmRelease/search/search': 'failing',
    });
    expect(findings(search, 'wait-holds-fix')).toMatchObject([
      { subject: kustomization, message: expect.stringMatching(/until 2026-12-15 14:\d\d/) },
    ]);
    expect(findings(search, 'needless-wait')).toMatchObject([
      { subject: kustomization, fix: expect.stringContaining('dependsOn') },
    ]);
  });

  it('shows the crash of shipping-rates while Helm waits or says deployed', async () => {
    const answer = await entity('shipping-rates');
    const [staging, production] = answer.releases;
    const crashing = { status: 'failing', diagnosis: { events: [{ reason: 'BackOff' }] } };
    expect(staging).toMatchObject({ ...crashing, controller: { word: 'pending-upgrade' } });
    expect(production).toMatchObject({
      ...crashing,
      controller: { word: 'deployed', agrees: false },
    });
    expect(await logOf(staging)).toContain('the rate cache is required');
    expect(await logOf(production)).toContain('has no rate table');
    expect(findings(answer, 'deployed-not-ready')).toMatchObject([{ subject: production.ref }]);
  });

  it('says once since when, and on which revision, the source of pricing is stuck', async () => {
    const pricing = await entity('pricing');
    const stuck = pricing.releases.filter(({ cluster }: any) => cluster === 'production');
    expect(stuck).toMatchObject(
      Array(2).fill({ status: 'outdated', controller: { word: 'Ready', agrees: false } }),
    );
    const [finding, ...more] = findings(pricing, 'stale-artifact');
    expect(more).toEqual([]);
    expect(finding.subject).toBe('production:GitRepository/flux-system/pricing');
    expect(finding.message).toContain('887da7f');
    expect(finding.message).toContain('2026-12-12');
    expect(finding.command).toContain('reconcile');
  });

  it('warns that deleting notebooks would hang, and gives a safe order', async () => {
    const notebooks = await entity('notebooks');
    const objects = 'hub:Application/argocd/workspaces';
    const controller = 'hub:Application/argocd/workspace-controller';
    expect(findings(notebooks, 'teardown-hazard')).toMatchObject([
      {
        subject: objects,
        message: expect.stringContaining('CRD'),
        fix: expect.stringContaining('wave'),
        related: expect.arrayContaining([controller]),
      },
    ]);
    expect(stageOf(notebooks.teardown, objects)).toBeGreaterThanOrEqual(0);
    expect(stageOf(notebooks.teardown, objects)).toBeLessThan(
      stageOf(notebooks.teardown, controller),
    );
  });

  it('connects the CRD that ops-console lacks to hooks that never ran', async () => {
    const answer = await entity('ops-console');
    const hooks = 'hub:Application/argocd/monitoring-crds';
    expect(findings(answer, 'missing-crd')).toMatchObject([
      { subject: 'hub:Application/argocd/ops-console', related: expect.arrayContaining([hooks]) },
    ]);
    expect(findings(answer, 'hooks-never-run')).toMatchObject([
      { subject: hooks, fix: expect.stringContaining('ordinary resource') },
    ]);
  });
});
