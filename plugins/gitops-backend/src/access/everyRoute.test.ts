import { APPS, CHECKOUT, DATABASE, ENTITIES, ORDERS, SEARCH } from '../__testUtils__/company';
import { podOf, STRAY } from '../__testUtils__/company';
import { describedRoutes, faultsOf } from '../__testUtils__/openApi';
import { underOwnershipPolicy } from '../__testUtils__/ownershipPolicy';
import { ACTIONS, eventually, LOG_LINE, startPlugin } from '../__testUtils__/startPlugin';
import type { TestPlugin } from '../__testUtils__/startPlugin';

jest.setTimeout(180_000);

const CALLERS = ['anonymous', 'mallory', 'alice', 'service:ci', 'service:trusted'];

const logsOf = (ref: string, workload: string) =>
  `/v1/logs?ref=${ref}&pod=${podOf(workload)}&container=app&previous=true`;

// Every row asks about checkout, which Alice owns and Mallory does not. A status is what each of
// CALLERS gets. Sync is refused with a 409 once it is allowed, since the cluster is a dump.
const TABLE: Record<string, [url: string, statuses: number[], body?: object]> = {
  'GET /v1/entities/{kind}/{namespace}/{name}': [
    '/v1/entities/component/default/checkout',
    [401, 403, 200, 200, 200],
  ],
  'GET /v1/release': [`/v1/release?ref=${CHECKOUT}`, [401, 403, 200, 200, 200]],
  'GET /v1/releases': ['/v1/releases?q=checkout', [401, 200, 200, 200, 200]],
  'GET /v1/causes': ['/v1/causes', [401, 200, 200, 200, 200]],
  'GET /v1/graph': [`/v1/graph?ref=${CHECKOUT}`, [401, 403, 200, 200, 200]],
  'GET /v1/resources': [`/v1/resources?ref=${CHECKOUT}`, [401, 403, 200, 200, 200]],
  'GET /v1/logs': [logsOf(CHECKOUT, 'checkout/checkout'), [401, 403, 200, 403, 200]],
  'GET /v1/clusters': ['/v1/clusters', [401, 200, 200, 200, 200]],
  'GET /v1/reasons': ['/v1/reasons', [401, 200, 200, 200, 200]],
  'GET /v1/history': [`/v1/history?ref=${CHECKOUT}`, [401, 403, 200, 200, 200]],
  'GET /v1/where': [`/v1/where?rev=1234abc&ref=${CHECKOUT}`, [401, 403, 200, 200, 200]],
  'GET /v1/delivery': [`/v1/delivery?ref=${CHECKOUT}`, [401, 403, 200, 200, 200]],
  'GET /v1/actions/{action}': [`/v1/actions/sync?ref=${CHECKOUT}`, [401, 403, 200, 403, 200]],
  'POST /v1/actions/{action}': [
    '/v1/actions/sync',
    [401, 403, 409, 403, 409],
    { ref: CHECKOUT, token: 'any' },
  ],
  'gitops:get-entity-health': [
    `${ACTIONS}/gitops:get-entity-health/invoke`,
    [401, 403, 200, 200, 200],
    { entity: 'component:default/checkout' },
  ],
  'gitops:get-release-diagnosis': [
    `${ACTIONS}/gitops:get-release-diagnosis/invoke`,
    [401, 403, 200, 200, 200],
    { ref: CHECKOUT },
  ],
  'gitops:get-history': [
    `${ACTIONS}/gitops:get-history/invoke`,
    [401, 403, 200, 200, 200],
    { entity: 'checkout' },
  ],
  'gitops:where-is-commit': [
    `${ACTIONS}/gitops:where-is-commit/invoke`,
    [401, 403, 200, 200, 200],
    { rev: '1234abc', ref: CHECKOUT },
  ],
  'gitops:get-delivery-figures': [
    `${ACTIONS}/gitops:get-delivery-figures/invoke`,
    [401, 403, 200, 200, 200],
    { entity: 'checkout' },
  ],
  'gitops:list-broken-releases': [
    `${ACTIONS}/gitops:list-broken-releases/invoke`,
    [401, 200, 200, 200, 200],
    {},
  ],
};

let plugin: TestPlugin;

beforeAll(async () => {
  plugin = await startPlugin({
    features: underOwnershipPolicy(ENTITIES),
    config: { permission: { enabled: true } },
    gitopsHealth: {
      writes: { enabled: true },
      serviceAccess: { logs: ['trusted'], writes: ['trusted'] },
    },
  });
  await eventually(async () => {
    for (const { kind, metadata } of ENTITIES) {
      await plugin.get(`/v1/entities/${kind}/default/${metadata.name}`);
    }
    const { entries } = await plugin.get(`/v1/history?ref=${CHECKOUT}`);
    if (!JSON.stringify(entries).includes(LOG_LINE)) throw new Error('Nothing is captured yet');
  });
});

afterAll(() => plugin?.stop());

const refsOf = (answer: { releases: { ref: string }[] }) => answer.releases.map(({ ref }) => ref);

describe('the table', () => {
  it('has a row for every route and every MCP action', async () => {
    const { actions } = await plugin.get(ACTIONS, 'service:ci');
    const served = [...plugin.routes, ...actions.map((action: { id: string }) => action.id)];
    expect(Object.keys(TABLE).sort()).toEqual(served.sort());
  });

  it('has the routes of openapi.yaml', () => {
    expect(describedRoutes().sort()).toEqual([...plugin.routes].sort());
  });
});

it('takes an empty list of statuses for no filter, when asked what is broken', async () => {
  const [url] = TABLE['gitops:list-broken-releases'];
  const { body } = await plugin.call(url, 'alice', { status: [] });
  expect(body.output.groups).not.toEqual([]);
});

it('tells an assistant which releases a name fits', async () => {
  const [url] = TABLE['gitops:get-release-diagnosis'];
  const { status, body } = await plugin.call(url, 'alice', { ref: 'checkout' });
  expect(status).toBe(400);
  expect(body.error.message).toContain(`Give one ref: ${CHECKOUT}, staging:`);
});

it('gives an assistant the line of the log that tells why', async () => {
  const [url] = TABLE['gitops:get-release-diagnosis'];
  const { body } = await plugin.call(url, 'alice', { ref: CHECKOUT });
  expect(body.output.release.diagnosis.logLine).toBe(LOG_LINE);
});

describe.each(Object.entries(TABLE))('%s', (name, [url, statuses, body]) => {
  it.each(CALLERS.map((caller, at) => [caller, statuses[at]] as const))(
    'gives %s a %i',
    async (caller, status) => {
      const response = await plugin.call(url, caller, body);
      expect(response.status).toBe(status);
      expect(name.includes(' ') ? faultsOf(name, response) : []).toEqual([]);
    },
  );

  it('tells a stranger of no release and no entity', async () => {
    const response = await plugin.call(url, 'mallory', body);
    // An error repeats what was asked for.
    const told = response.status === 200 ? response.text : '';
    expect(told).not.toMatch(/checkout|Application\/|Kustomization\/|team-a/);
  });

  it('gives an unlisted service no events and no log lines', async () => {
    const { text } = await plugin.call(url, 'service:ci', body);
    expect(text).not.toContain('(event of');
    expect(text).not.toContain(LOG_LINE);
  });
});

describe('lists', () => {
  it('hold and count only what the caller may read', async () => {
    const bob = await plugin.get('/v1/releases', 'bob');
    expect(refsOf(bob).sort()).toEqual([APPS, DATABASE]);
    expect(bob.total).toBe(2);

    const { counts, groups } = await plugin.get('/v1/causes', 'bob');
    expect(counts).toMatchObject({ failing: 2, blocked: 0, healthy: 0 });
    expect(groups.map((group: any) => group.count)).toEqual([1, 1]);

    const { clusters } = await plugin.get('/v1/clusters', 'bob');
    expect(clusters.map((cluster: any) => cluster.releases)).toEqual([{}, { flux: 2 }]);
  });

  it('give a stranger zeros', async () => {
    const { counts, total } = await plugin.get('/v1/causes', 'mallory');
    expect(new Set([total, ...Object.values(counts)])).toEqual(new Set([0]));
    expect(await plugin.get('/v1/releases', 'mallory')).toEqual({ releases: [], total: 0 });
  });

  it.each([
    'q=checkout',
    'q=storefront',
    'q=web-image',
    'q=web-5d8f7-x1',
    'pod=web-5d8f7-x1',
    'owner=team-a',
  ])('find nothing of a neighbour by %s', async filter => {
    expect((await plugin.get(`/v1/releases?${filter}`, 'alice')).total).toBeGreaterThan(0);
    expect(await plugin.get(`/v1/releases?${filter}`, 'bob')).toEqual({ releases: [], total: 0 });
  });

  it.each(['q=mailer-image', 'q=mailer-5d8f7-x1', 'pod=mailer-5d8f7-x1', 'owner=mine&q=apps'])(
    'find the holder of a slice their own by %s',
    async filter => {
      expect(refsOf(await plugin.get(`/v1/releases?${filter}`, 'bob'))).toEqual([APPS]);
    },
  );

  it('suggest only readable releases as the nearest names', async () => {
    const { noMatch } = await plugin.entity('chekout', 'alice');
    expect(noMatch.nearest).toEqual([CHECKOUT, 'staging:Application/argocd/checkout']);
  });
});

describe('a release that no entity claims', () => {
  it('is for those with the unclaimed permissions, who get nothing else by them', async () => {
    expect(refsOf(await plugin.get('/v1/releases', 'olga'))).toEqual([STRAY]);
    expect((await plugin.get(logsOf(STRAY, 'stray/stray'), 'olga')).lines).toContain(LOG_LINE);
    expect((await plugin.call(`/v1/actions/sync?ref=${STRAY}`, 'olga')).status).toBe(200);
    expect((await plugin.call(`/v1/release?ref=${APPS}`, 'olga')).status).toBe(403);
  });

  it('looks to an owner like one that does not exist', async () => {
    const [real, invented] = [STRAY, STRAY.replace('stray', 'other')];
    const messages = [];
    for (const ref of [real, invented]) {
      const { status, body } = await plugin.call(`/v1/release?ref=${ref}`, 'alice');
      messages.push(`${status} ${body.error.message.replace(ref, '')}`);
    }
    expect(messages[0]).toMatch(/^403 /);
    expect(messages[1]).toBe(messages[0]);
  });
});

describe("a chain into another team's release", () => {
  it('shows its name, reason and owner, and no evidence', async () => {
    const [{ ref, diagnosis }] = (await plugin.entity('orders', 'alice')).releases;
    expect(ref).toBe(ORDERS);
    expect(diagnosis).toMatchObject({
      release: DATABASE,
      reason: 'CrashLoopBackOff',
      owner: { entityRef: 'component:default/ledger-db', owner: 'group:default/team-b' },
      evidenceHidden: true,
      conditions: [],
      events: [],
      logs: [],
    });
    const { status } = await plugin.call(logsOf(DATABASE, 'data/ledger-db'), 'alice');
    expect(status).toBe(403);
  });

  it('shows the evidence to those who may read it there', async () => {
    const [{ diagnosis }] = (await plugin.entity('orders', 'admin')).releases;
    expect(diagnosis.events[0].message).toContain('(event of ledger-db');
  });

  it('gives no way to its Pods through a release of your own', async () => {
    expect((await plugin.call(logsOf(ORDERS, 'data/ledger-db'), 'alice')).status).toBe(404);
  });
});

describe('a slice', () => {
  it('is all that its holder sees of the release', async () => {
    const { release } = await plugin.get(`/v1/release?ref=${APPS}`, 'bob');
    expect(release.slice).toEqual(['production:Deployment/apps/mailer']);
    expect(release.claimants.map((c: any) => c.entityRef)).toEqual(['component:default/mailer']);
    expect(JSON.stringify(release)).not.toContain('(event of web');
    const { resources } = await plugin.get(`/v1/resources?ref=${APPS}`, 'bob');
    expect(resources.map((resource: any) => resource.name)).toEqual(['mailer']);
  });

  it("cannot be widened by naming a neighbour's entity", async () => {
    const url = `/v1/release?ref=${APPS}&entity=component:default/storefront`;
    expect((await plugin.call(url, 'bob')).status).toBe(403);
  });

  it("brings its own logs, where the workload names its owner, and not a neighbour's", async () => {
    expect((await plugin.get(logsOf(APPS, 'apps/mailer'), 'bob')).lines).toContain(LOG_LINE);
    expect((await plugin.call(logsOf(APPS, 'apps/web'), 'bob')).status).toBe(403);
  });

  it('brings no writes, even where the namespace names its owner', async () => {
    const { status, body } = await plugin.call(`/v1/actions/suspend?ref=${APPS}`, 'alice');
    expect([status, body.error.message]).toEqual([
      403,
      expect.stringContaining('only some workloads'),
    ]);
    expect((await plugin.call(`/v1/actions/suspend?ref=${ORDERS}`, 'alice')).status).toBe(200);
  });
});

describe('a claim that the cluster does not confirm', () => {
  it.each([logsOf(SEARCH, 'search/search'), `/v1/actions/sync?ref=${SEARCH}`])(
    'is refused %s, with the annotation to add',
    async url => {
      for (const caller of ['alice', 'admin', 'service:trusted']) {
        const { status, body } = await plugin.call(url, caller);
        expect(status).toBe(403);
        expect(body.error.message).toContain('gitops-health.dev/entities');
      }
    },
  );

  it.each(['release', 'history', 'resources'])(
    'gets no events or log lines from /%s',
    async route => {
      const { status, text } = await plugin.call(`/v1/${route}?ref=${SEARCH}`, 'alice');
      expect(status).toBe(200);
      expect(text).not.toContain('(event of');
      expect(text).not.toContain(LOG_LINE);
    },
  );

  it('is what keeps the events back', async () => {
    for (const route of ['release', 'history']) {
      expect((await plugin.call(`/v1/${route}?ref=${CHECKOUT}`, 'alice')).text).toContain(
        '(event of',
      );
      expect((await plugin.call(`/v1/${route}?ref=${SEARCH}`, 'admin')).text).toContain(
        '(event of',
      );
    }
  });
});

describe('a System', () => {
  it('leaves out the parts that the caller may not read, and says so', async () => {
    const shop = await plugin.get('/v1/entities/system/default/shop', 'alice');
    const apps = shop.releases.find((release: any) => release.ref === APPS);
    expect(apps.slice).toEqual(['production:Deployment/apps/blog']);
    expect(shop.warnings).toEqual([expect.stringContaining('you may not read')]);
  });
});
