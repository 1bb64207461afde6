import { component, ID } from '../__testUtils__/company';
import { application, gitRepository, kustomization, workload } from '../__testUtils__/objects';
import { servicesWith } from '../__testUtils__/services';
import type { ClaimsIndex } from './ClaimsIndex';

const RELEASES = 'gitops-health.dev/releases';
const SELECTOR = 'backstage.io/kubernetes-label-selector';
const CLUSTER = 'backstage.io/kubernetes-cluster';

const web = workload('shop/web', { labels: { [ID]: 'web', tier: 'front' } });
const api = workload('shop/api', { labels: { [ID]: 'api', tier: 'back' } });
const remote = workload('edge/remote', { labels: { [ID]: 'remote' } });
const cart = application('cart', [], { project: 'shop', labels: { team: 'a', [ID]: 'cart' } });
const grandchild = application('grandchild', []);
const child = application('child', [grandchild]);
const nested = kustomization('nested', []);

const clusters = {
  eu: [
    ...[web, api].flat(),
    gitRepository(),
    kustomization('apps', [...web, ...api, nested]),
    nested,
    cart,
    application('tenant/cart', [], { project: 'other' }),
    application('pay', [], { project: 'shop', labels: { team: 'b' } }),
    application('remote', remote, { into: 'us', labels: { side: 'hub' } }),
    application('root', [child, application('root', [])]),
    child,
    grandchild,
  ],
  us: [...remote, cart],
};

const EU_CART = 'eu:Application/argocd/cart';
const US_CART = 'us:Application/argocd/cart';
const TENANT_CART = 'eu:Application/tenant/cart';
const PAY = 'eu:Application/argocd/pay';
const APPS = 'eu:Kustomization/flux-system/apps';
const REMOTE = 'eu:Application/argocd/remote';
const FAMILY = ['child', 'grandchild', 'root'].map(name => `eu:Application/argocd/${name}`);

// A slice is written as the release, then its workloads in brackets.
const CASES: [annotations: Record<string, string>, held: string[]][] = [
  [{ [RELEASES]: 'Application/argocd/cart' }, [EU_CART, US_CART]],
  [{ [RELEASES]: ` ${US_CART} ,${PAY},` }, [PAY, US_CART]],
  [{ [RELEASES]: 'main:Application/argocd/cart' }, [US_CART]],
  [{ [RELEASES]: 'Kustomization/argocd/cart' }, []],
  [{ [RELEASES]: 'Application/argocd/root' }, FAMILY],
  [{ [RELEASES]: 'Kustomization/flux-system/apps' }, [APPS, 'eu:Kustomization/flux-system/nested']],
  [{ 'argocd/app-name': 'cart' }, [EU_CART, US_CART]],
  [{ 'argocd/app-name': 'cart', 'argocd/proxy-url': '/argocd/us' }, [US_CART]],
  [{ 'argocd/app-name': 'cart', 'argocd/proxy-url': '/argocd/other' }, [EU_CART, US_CART]],
  [{ 'argocd/app-name': 'cart,pay' }, []],
  [{ 'argocd/app-name': 'apps' }, []],
  [{ 'argocd/app-name': 'cart', 'argocd/app-namespace': 'tenant' }, [TENANT_CART]],
  [{ 'argocd/app-name': 'cart', 'argocd/project-name': 'other' }, []],
  [{ 'argocd/project-name': 'other' }, [TENANT_CART]],
  [{ 'argocd/app-name': 'cart', 'argocd/instance-name': 'main, elsewhere' }, [US_CART]],
  [{ 'argocd/app-name': 'pay', 'argocd/instance-name': 'elsewhere' }, [PAY]],
  [{ 'argocd/project-name': 'shop' }, [EU_CART, PAY, US_CART]],
  [{ 'argocd/app-selector': 'team in (a,b),team!=a' }, [PAY]],
  [{ 'argocd/app-selector': 'team', 'argocd/instance-name': 'eu' }, [EU_CART, PAY]],
  [{ 'argocd/app-selector': 'team in (', 'argocd/project-name': 'shop' }, []],
  [{ 'argocd/app-namespace': 'argocd' }, []],
  [{ [ID]: 'cart' }, [EU_CART, US_CART]],
  [{ [ID]: 'cart', [CLUSTER]: 'us' }, [US_CART]],
  [{ [ID]: 'cart', [CLUSTER]: 'mars' }, []],
  [{ [ID]: 'web' }, [`${APPS} [eu:Deployment/shop/web]`]],
  [{ [ID]: 'web', 'backstage.io/kubernetes-namespace': 'other' }, []],
  [{ [ID]: 'web', [SELECTOR]: 'tier=back' }, [`${APPS} [eu:Deployment/shop/api]`]],
  [{ [SELECTOR]: 'tier' }, [`${APPS} [eu:Deployment/shop/api,eu:Deployment/shop/web]`]],
  [{ [SELECTOR]: 'app=web' }, [`${APPS} [eu:Deployment/shop/web]`]],
  [{ [SELECTOR]: ' ' }, []],
  [{ [ID]: 'remote', [CLUSTER]: 'us' }, [`${REMOTE} [us:Deployment/edge/remote]`]],
  [{ [ID]: 'remote', [CLUSTER]: 'eu' }, []],
  [{ [SELECTOR]: 'side=hub', [CLUSTER]: 'eu' }, [REMOTE]],
  [{ [ID]: 'web', 'argocd/app-name': 'pay' }, [PAY, `${APPS} [eu:Deployment/shop/web]`]],
  [{ [ID]: 'web', [RELEASES]: APPS }, [APPS, 'eu:Kustomization/flux-system/nested']],
];

const written = (ref: string, slice?: string[]) => (slice ? `${ref} [${[...slice].sort()}]` : ref);

async function heldBy(claims: ClaimsIndex, entityRef: string) {
  const entity = claims.entities.get(entityRef);
  const scopes = await claims.claimedBy(entity ? [entity] : []);
  return [...scopes].map(([ref, { slice }]) => written(ref, slice));
}

describe('which releases an entity holds', () => {
  let services: Awaited<ReturnType<typeof servicesWith>>;

  beforeAll(async () => {
    services = await servicesWith({
      clusters,
      settings: { us: { aliases: ['main', '/argocd/us'] } },
      entities: CASES.map(([annotations], index) => component(`c${index}`, annotations)),
    });
  });

  it.each(CASES.map((row, index) => [...row, `component:default/c${index}`] as const))(
    '%j, from the entity and from the releases alike',
    async (_, held, entityRef) => {
      const { claims, releases } = services;
      const fromEntity = await heldBy(claims, entityRef);
      const fromReleases = [...releases.refs()].flatMap(ref =>
        claims
          .claimsOn(ref)
          .filter(claim => claim.entityRef === entityRef)
          .map(({ slice }) => written(ref, slice)),
      );
      expect(fromEntity.sort()).toEqual(held);
      expect(fromReleases.sort()).toEqual(held);
    },
  );
});

describe('a namesake that the other plugins leave out', () => {
  async function answerFor(
    annotations: Record<string, string>,
    config = {},
    dependsOn: string[] = [],
  ) {
    const entity = component('cart', annotations);
    entity.relations!.push(...dependsOn.map(targetRef => ({ type: 'dependsOn', targetRef })));
    const settings = { us: { aliases: ['/argocd/us'] } };
    const services = await servicesWith({ clusters, settings, config, entities: [entity] });
    const { releases, warnings } = await services.entity('cart');
    const refs = releases.map(({ ref }) => ref).sort();
    const claimed = [...services.releases.refs()].filter(
      ref => services.claims.claimsOn(ref).length,
    );
    expect(claimed.sort()).toEqual(refs);
    return [refs, warnings];
  }
  const about = (text: string) => expect.stringContaining(text);

  it("is told of, if it is outside Argo CD's own namespace", async () => {
    const byName = { 'argocd/app-name': 'cart' };
    expect(await answerFor(byName)).toEqual([
      [EU_CART, US_CART],
      [about('namespace tenant of the cluster eu')],
    ]);
    expect(await answerFor({ ...byName, [RELEASES]: TENANT_CART })).toEqual([
      [EU_CART, TENANT_CART, US_CART],
      [],
    ]);
  });

  it('is told of, if the proxy path picks another instance', async () => {
    const annotations = { 'argocd/app-selector': 'team=a', 'argocd/proxy-url': '/argocd/us' };
    expect(await answerFor(annotations)).toEqual([[US_CART], [about('cluster eu is left out')]]);
    const config = { argocd: { appLocatorMethods: [{ type: 'config' }] } };
    expect(await answerFor(annotations, config)).toEqual([[EU_CART, US_CART], []]);
  });

  it('is told of, if the entity does not depend on its cluster', async () => {
    const config = { kubernetes: { serviceLocatorMethod: { type: 'catalogRelation' } } };
    const annotations = { [ID]: 'cart', [CLUSTER]: 'eu' };
    const dependsOn = [
      'resource:default/us',
      'resource:default/db',
      'resource:other/eu',
      'component:default/eu',
    ];
    expect(await answerFor(annotations, config, dependsOn)).toEqual([
      [US_CART],
      [about('add resource:eu')],
    ]);
    expect(await answerFor(annotations, config)).toEqual([
      [],
      [about('resource:eu'), about('resource:us')],
    ]);
  });
});

describe('claims', () => {
  const entities = [
    component('platform', { [RELEASES]: 'Kustomization/flux-system/apps' }, { owner: 'ops' }),
    component('web', { [ID]: 'web' }),
    component('root', { 'argocd/app-name': 'root' }),
    component('child', { 'argocd/app-name': 'child' }),
  ];
  const names = (claimants: { entityRef: string }[]) =>
    claimants.map(({ entityRef }) => entityRef.split('/')[1]);

  it('give a cause to the entity of its workload, else to the nearest of its release', async () => {
    const { claims } = await servicesWith({ clusters, entities });
    const ownersOf = (release: string, name?: string) =>
      names(claims.ownersOf({ release, workload: name && `eu:Deployment/shop/${name}` }));
    expect(ownersOf(APPS, 'web')).toEqual(['web']);
    expect(ownersOf(APPS, 'api')).toEqual(['platform']);
    expect(ownersOf(APPS)).toEqual(['platform']);
    expect(ownersOf('eu:Application/argocd/grandchild')).toEqual(['child']);
    expect(ownersOf(PAY)).toEqual([]);
  });

  it('follow a label that changes in the cluster', async () => {
    const { claims, put } = await servicesWith({ clusters, entities });
    expect(names(claims.claimsOn(APPS))).toEqual(['platform', 'web']);
    await put('eu', workload('shop/web', { labels: { [ID]: 'renamed' } }));
    expect(names(claims.claimsOn(APPS))).toEqual(['platform']);
  });

  it('follow a child that moves to another parent', async () => {
    const { claims, put } = await servicesWith({ clusters, entities });
    expect(claims.claimsOn(PAY)).toEqual([]);
    expect(await heldBy(claims, 'component:default/child')).toHaveLength(2);
    await put('eu', [application('child', [application('pay', [])])]);
    expect(names(claims.claimsOn(PAY))).toEqual(['child', 'root']);
    expect(claims.claimsOn('eu:Application/argocd/grandchild')).toEqual([]);
    expect(await heldBy(claims, 'component:default/child')).toEqual([
      'eu:Application/argocd/child',
      PAY,
    ]);
  });

  it("follow a label that changes on an ancestor's object alone", async () => {
    const withLabelled = [...entities, component('labelled', { [ID]: 'root' })];
    const { claims, put } = await servicesWith({ clusters, entities: withLabelled });
    const holders = () => names(claims.claimsOn('eu:Application/argocd/grandchild'));
    expect(holders()).toEqual(['child', 'root']);
    await put('eu', [application('root', [child], { labels: { [ID]: 'root' } })]);
    expect(holders()).toEqual(['child', 'labelled', 'root']);
  });

  it('stay with those who name a release that has gone', async () => {
    const { claims, remove } = await servicesWith({ clusters, entities });
    await remove('eu', child);
    expect(names(claims.claimsOn('eu:Application/argocd/child'))).toEqual(['child']);
    expect(await heldBy(claims, 'component:default/child')).toEqual([]);
  });
});
