import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { CLUSTERS, component, DATABASE, ENTITIES, ID, ORDERS } from '../__testUtils__/company';
import { gitRepository, kustomization, workload, type Raw } from '../__testUtils__/objects';
import { servicesWith } from '../__testUtils__/services';
import { Access } from '../access/Access';

type Services = Awaited<ReturnType<typeof servicesWith>>;

const RELEASES = 'gitops-health.dev/releases';
const NAMES = [...'abcdefgh'];
/** Only these are waited for or applied: a running fleet gives a deleted one a grace period. */
const STAYING = [...'abcd'];
const TEAM = 'group:default/team-a';
const GROUP = { ...component('team-a', {}), kind: 'Group', relations: [] };

/** May read the Group and the entities of team-a, and nothing that is unclaimed. */
function memberOfTeamA(services: Services) {
  const mayRead = (ref = '') =>
    ref === TEAM || services.claims.entities.get(ref)?.owners[0] === TEAM;
  const permissions: any = {
    authorizeConditional: async () => [
      { result: AuthorizeResult.CONDITIONAL, conditions: { rule: 'OTHER' } },
    ],
    authorize: async (requests: any[]) =>
      requests.map(({ resourceRef }) => ({ result: mayRead(resourceRef) ? 'ALLOW' : 'DENY' })),
  };
  const [auth, httpAuth] = [mockServices.auth(), mockServices.httpAuth()];
  const userInfo = mockServices.userInfo();
  return new Access({ ...services, auth, httpAuth, userInfo, permissions }).viewer(
    mockCredentials.user(),
  );
}

async function answers({ queries, viewer }: Services, member: Services['viewer']) {
  const all = [];
  for (const caller of [member, viewer]) {
    const { releases, ...group } = await queries.entity(caller, TEAM, { limit: 2 });
    all.push(await queries.causes(caller, {}), await queries.causes(caller, { namespace: 'a' }), {
      ...group,
      releases: releases.map(({ ref, slice, status }) => [ref, slice, status]),
    });
  }
  return all;
}

it.each([3, 41])(
  'answers after each change as a new backend would (seed %i)',
  async start => {
    let seed = start;
    const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
    const anyName = () => NAMES[below(NAMES.length)];
    const entityNamed = (name: string) =>
      component(
        name,
        below(2) ? { [ID]: name } : { [RELEASES]: `Kustomization/flux-system/${name}` },
        {
          owner: below(3) ? 'team-a' : 'team-b',
        },
      );
    const workloadNamed = (name: string) =>
      workload(`${name}/${name}`, { crashes: below(3) === 0, labels: { [ID]: anyName() } }).slice(
        0,
        3,
      );
    const releaseNamed = (name: string) => {
      const applies = STAYING.filter(other => other < name && below(6) === 0);
      const earlier = STAYING.filter(other => other < name && below(4) === 0);
      const applied = [name, anyName()].flatMap(each => workload(`${each}/${each}`));
      const children = applies.map(child => kustomization(child, []));
      return kustomization(
        name,
        [...new Map([...applied, ...children].map(o => [o.metadata.uid, o])).values()],
        {
          waitsFor: earlier[0],
          unhealthy: below(3) === 0,
        },
      );
    };

    const byName = <T>(make: (name: string) => T) => new Map(NAMES.map(name => [name, make(name)]));
    const [entities, workloads] = [byName(entityNamed), byName(workloadNamed)];
    const releases: Map<string, Raw> = byName(releaseNamed);
    const fromScratch = () =>
      servicesWith({
        clusters: {
          production: [gitRepository(), ...releases.values(), ...workloads.values()].flat(),
        },
        entities: [GROUP, ...entities.values()],
      });
    const services = await fromScratch();
    const member = memberOfTeamA(services);

    for (let step = 0; step < 40; step++) {
      const [name, change] = [anyName(), below(10)];
      if (change < 4) {
        await services.put('production', workloads.set(name, workloadNamed(name)).get(name)!);
      } else if (change < 8) {
        await services.put('production', [releases.set(name, releaseNamed(name)).get(name)!]);
      } else if (change < 9 && !STAYING.includes(name)) {
        releases.delete(name);
        await services.remove('production', kustomization(name, []));
      } else {
        entities.set(name, entityNamed(name));
        const items = [...entities.values()];
        jest
          .spyOn(services.backstageCatalog, 'queryEntities')
          .mockResolvedValue({ items, totalItems: 0, pageInfo: {} });
        await services.catalog.refresh();
      }
      const fresh = await fromScratch();
      expect([step, await answers(services, member)]).toEqual([
        step,
        await answers(fresh, memberOfTeamA(fresh)),
      ]);
    }
  },
  60_000,
);

it('asks the fleet and the claims only about what has changed', async () => {
  const services = await servicesWith({ clusters: CLUSTERS, entities: ENTITIES });
  const { queries, fleet, claims, calls } = services;
  const member = memberOfTeamA(services);
  await queries.causes(member, {});

  await services.put('staging', workload('checkout/checkout', { crashes: true }));
  const [occurrences, claimsOn] = [
    jest.spyOn(fleet, 'occurrences'),
    jest.spyOn(claims, 'claimsOn'),
  ];
  expect((await queries.causes(member, { limit: 1 })).counts.failing).toBe(5);
  expect(occurrences.mock.calls).toEqual([[[{ ref: 'staging:Application/argocd/checkout' }]]]);
  expect(claimsOn).not.toHaveBeenCalledWith('production:Application/argocd/stray');

  calls.length = 0;
  await queries.entity(member, 'component:default/blog');
  expect(calls).toEqual(['details']);
});

it("counts another team's releases that wait for the same cause, and does not name them", async () => {
  const other = 'production:Kustomization/flux-system/other';
  const production = [
    ...CLUSTERS.production,
    kustomization('other', [], { waitsFor: 'ledger-db' }),
  ];
  const services = await servicesWith({ clusters: { production }, entities: ENTITIES });
  const waiting = async (viewer: Services['viewer']) => {
    const { groups } = await services.queries.causes(viewer, {});
    const { cause, count } = groups.find(group => group.cause.release === DATABASE)!;
    const entity = await services.queries.entity(viewer, 'component:default/orders');
    const isNamed = JSON.stringify([groups, entity]).includes(other);
    return { count, waiting: cause.overview!.waiting, isNamed };
  };
  expect(await waiting(services.viewer)).toEqual({
    count: 3,
    waiting: { count: 2, releases: [ORDERS, other] },
    isNamed: true,
  });
  expect(await waiting(memberOfTeamA(services))).toEqual({
    count: 1,
    waiting: { count: 2, releases: [ORDERS] },
    isNamed: false,
  });
});
