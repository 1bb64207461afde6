import { APPS, CHECKOUT, CLUSTERS, DATABASE, ENTITIES } from '../__testUtils__/company';
import { component, ID, ORDERS, podOf, SEARCH, STRAY } from '../__testUtils__/company';
import {
  application,
  COMMIT,
  gitRepository,
  kustomization,
  workload,
} from '../__testUtils__/objects';
import { servicesWith } from '../__testUtils__/services';
import type { ReleaseFilter } from './types';

const STAGING_CHECKOUT = 'staging:Application/argocd/checkout';
const STAGING_SEARCH = 'staging:Application/argocd/search';

let services: Awaited<ReturnType<typeof servicesWith>>;

beforeEach(async () => {
  services = await servicesWith({ clusters: CLUSTERS, entities: ENTITIES });
});

const list = (filter: ReleaseFilter) => services.queries.releases(services.viewer, filter);
const causes = (filter: ReleaseFilter) => services.queries.causes(services.viewer, filter);
const refs = async (filter: ReleaseFilter) => (await list(filter)).releases.map(({ ref }) => ref);

describe('the list of releases', () => {
  it.each<[ReleaseFilter, string[]]>([
    [{}, [APPS, CHECKOUT, DATABASE, SEARCH, STRAY, STAGING_SEARCH, ORDERS, STAGING_CHECKOUT]],
    [{ q: ' CheckOut ' }, [CHECKOUT, STAGING_CHECKOUT]],
    [{ q: 'storefr' }, [APPS]],
    [{ q: 'component:default/orders' }, [ORDERS]],
    [{ q: 'data' }, [DATABASE]],
    [{ q: 'stray-5d8f7-x1' }, [STRAY]],
    [{ q: 'registry.example.com/orders-image:1' }, [ORDERS]],
    [{ q: COMMIT.slice(0, 7), status: ['blocked'] }, [ORDERS]],
    [{ q: 'nothing-of-the-kind' }, []],
    [{ status: ['blocked', 'healthy'] }, [ORDERS, STAGING_CHECKOUT]],
    [{ cluster: ['staging'] }, [STAGING_SEARCH, STAGING_CHECKOUT]],
    [{ tool: ['flux'], status: ['failing'] }, [APPS, DATABASE]],
    [{ namespace: 'apps' }, [APPS]],
    [{ owner: ['mine'] }, [APPS, DATABASE]],
    [{ owner: ['group:default/nobody'] }, []],
    [{ cluster: ['staging'], namespace: 'search', pod: 'search-5d8f7-x1' }, [STAGING_SEARCH]],
    [{ namespace: 'other', pod: 'search-5d8f7-x1' }, []],
  ])('for %j', async (filter, expected) => {
    expect(await refs(filter)).toEqual(expected);
  });

  it("gives a service's own slice for its name, its owner or its Pod", async () => {
    for (const filter of [{ q: 'blog' }, { pod: 'blog-5d8f7-x1' }]) {
      expect((await list(filter)).releases).toMatchObject([
        { ref: APPS, status: 'healthy', slice: ['production:Deployment/apps/blog'] },
      ]);
    }
    const [mine] = (await list({ owner: ['mine'] })).releases;
    expect(mine.slice).toEqual(['production:Deployment/apps/mailer']);
    expect((await list({ q: 'apps' })).releases[0].slice).toBeUndefined();
  });

  it('finds the release of a Pod that has gone', async () => {
    const pod = workload('stray/stray').find(({ kind }) => kind === 'Pod')!;
    await services.remove('production', pod);
    const link = { cluster: ['production'], namespace: 'stray', pod: 'stray-5d8f7-x1' };
    expect((await list(link)).releases).toMatchObject([{ ref: STRAY, claimants: [] }]);
  });

  it.each(['blog-5d8f7-x1', 'blog-image'])('gives only the healthy part that %s is of', async q => {
    expect((await list({ q })).releases).toMatchObject([
      { ref: APPS, status: 'healthy', slice: ['production:Deployment/apps/blog'] },
    ]);
    expect((await causes({ q })).groups).toEqual([]);
  });

  it('takes a live Pod over a namesake elsewhere, and says where it guesses', async () => {
    const pod = workload('search/search').find(({ kind }) => kind === 'Pod')!;
    const link = { namespace: 'search', pod: 'search-5d8f7-x1' };
    await services.remove('staging', pod);
    expect(await list(link)).toMatchObject({ releases: [{ ref: SEARCH }], guessed: undefined });
    expect(await refs({ q: link.pod })).toEqual([SEARCH]);

    await services.remove('production', pod);
    expect(await list(link)).toMatchObject({ total: 2, guessed: true });
  });

  it('puts an exact name before a worse release that only contains it', async () => {
    await services.put('staging', [application('out', [])]);
    expect((await refs({ q: 'out' }))[0]).toBe('staging:Application/argocd/out');
  });

  it('pages without gaps or repeats while a release is added further up', async () => {
    const all = await refs({});
    const first = await list({ limit: 3 });
    const added = workload('a/a', { crashes: true });
    await services.put('production', [...added, application('a', added)]);
    const rest = await list({ limit: 5, cursor: first.nextCursor });
    expect([...first.releases, ...rest.releases].map(({ ref }) => ref)).toEqual(all);
    expect([first.total, rest.total, rest.nextCursor]).toEqual([8, 9, undefined]);
  });
});

describe('what is broken now', () => {
  it('is grouped by root cause: production first, and there what holds up most', async () => {
    const { groups, total, counts } = await causes({});
    const roots = groups.map(({ cause }) => cause.chain.at(-1));
    expect(total).toBe(7);
    expect(roots[0]).toBe(podOf('data/ledger-db'));
    expect(roots.at(-1)).toBe('staging:Pod/search/search-5d8f7-x1');
    expect(groups[0]).toMatchObject({
      status: 'failing',
      impact: 'down',
      environment: 'production',
      count: 2,
      releases: [{ ref: DATABASE }, { ref: ORDERS, status: 'blocked' }],
    });
    expect(counts).toMatchObject({ failing: 6, blocked: 1, healthy: 1, unknown: 0 });
  });

  it('shows each fault of a shared release, with the entity that it hits', async () => {
    const { groups } = await causes({ namespace: 'apps' });
    const hit = groups.map(({ cause, releases }) => [cause.owner, ...releases[0].claimants]);
    expect(hit.map(owners => owners.map(owner => owner?.entityRef).join()).sort()).toEqual([
      'component:default/mailer,component:default/mailer',
      'component:default/storefront,component:default/storefront',
    ]);
  });

  it('shows them all, also where there are more than one diagnosis holds', async () => {
    const names = Array.from({ length: 25 }, (_, index) => `s${index}`);
    const objects = names.flatMap(name =>
      workload(`apps/${name}`, { crashes: true, labels: { [ID]: name } }),
    );
    services = await servicesWith({
      clusters: { production: [gitRepository(), kustomization('apps', objects), ...objects] },
      entities: names.map(name => component(name, { [ID]: name })),
    });
    const { groups } = await causes({});
    expect(groups.map(({ cause }) => cause.owner?.entityRef).sort()).toEqual(
      names.map(name => `component:default/${name}`).sort(),
    );
  });

  it('counts by every filter but the status', async () => {
    const { groups, counts } = await causes({ tool: ['flux'], status: ['blocked'] });
    expect(groups).toMatchObject([{ count: 2, matches: 1, cause: { release: DATABASE } }]);
    expect(counts).toMatchObject({ failing: 2, blocked: 1, healthy: 0 });
  });

  it('shows the cause as it is where only a release that waits for it matches', async () => {
    expect((await causes({ q: 'orders' })).groups).toMatchObject([
      {
        status: 'failing',
        impact: 'down',
        count: 2,
        matches: 1,
        cause: { status: 'failing', chain: expect.not.arrayContaining([ORDERS]) },
        releases: [{ ref: ORDERS, status: 'blocked', waits: true }],
      },
    ]);
  });

  it('gives a cause the same status, impact and counts under every filter, and on every entity', async () => {
    const factsOf = ({ status, impact, count, environment, cause }: any) => ({
      status,
      impact,
      count,
      environment,
      overview: cause.overview,
    });
    const whole = new Map((await causes({})).groups.map(group => [group.cause.id, factsOf(group)]));
    const choices = {
      q: ['orders', 'apps', 'mailer', 'search', 'web-image', 'ledger-db-5d8f7-x1', 'e'],
      status: [['blocked'], ['failing'], ['blocked', 'healthy']],
      owner: [['mine'], ['group:default/team-a']],
      cluster: [['production'], ['staging']],
      tool: [['flux'], ['argocd']],
      namespace: ['orders', 'apps', 'flux-system'],
      pod: ['orders-5d8f7-x1', 'web-5d8f7-x1'],
      cause: [...whole.keys()],
    };
    let seed = 17;
    const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
    let narrowed = 0;
    for (let round = 0; round < 300; round++) {
      const filter = Object.entries(choices)
        .filter(() => below(4) === 0)
        .map(([name, values]) => [name, values[below(values.length)]]);
      for (const group of (await causes(Object.fromEntries(filter))).groups) {
        expect([filter, factsOf(group)]).toEqual([filter, whole.get(group.cause.id)]);
        if (group.matches < group.count) narrowed++;
      }
    }
    expect(narrowed).toBeGreaterThan(10);

    for (const name of ['orders', 'ledger-db', 'mailer', 'search']) {
      for (const { diagnosis } of (await services.entity(name)).releases) {
        expect(diagnosis!.overview).toEqual(whole.get(diagnosis!.id)!.overview);
      }
    }
  });

  it('counts again when a release stops waiting', async () => {
    await causes({});
    await services.remove('production', kustomization('orders', []));
    expect((await causes({ q: 'ledger-db' })).groups).toMatchObject([{ count: 1 }]);
  });

  it('pages', async () => {
    const first = await causes({ limit: 4 });
    const rest = await causes({ cursor: first.nextCursor });
    expect([...first.groups, ...rest.groups]).toEqual((await causes({})).groups);
  });
});

describe('the graph', () => {
  it('names who waits for an entity, with their owner', async () => {
    const graph = await services.queries.graph(services.viewer, {
      entity: 'component:default/ledger-db',
    });
    expect(graph.focus).toEqual([DATABASE]);
    expect(graph.edges).toMatchObject([{ from: DATABASE, to: ORDERS, enforced: true }]);
    expect(graph.claimants[ORDERS]).toEqual([
      { entityRef: 'component:default/orders', owner: 'group:default/team-a' },
    ]);
  });

  it("colours a shared release by the entity's slice", async () => {
    const graph = await services.queries.graph(services.viewer, {
      entity: 'component:default/blog',
    });
    expect(graph.nodes).toMatchObject([{ id: APPS, status: 'healthy' }]);
  });
});
