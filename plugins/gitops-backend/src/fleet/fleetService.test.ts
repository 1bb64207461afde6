import { component, ID } from '../__testUtils__/company';
import {
  application,
  gitRepository,
  kustomization,
  namespace,
  workload,
} from '../__testUtils__/objects';
import { servicesWith } from '../__testUtils__/services';

const SHARED = 'production:Kustomization/flux-system/shared';
const TEAM = 'group:default/team-a';

/** Each service crashes, both in an Application of its own and in one shared Kustomization. */
function fleetOf(size: number) {
  const names = Array.from({ length: size }, (_, index) => `web${index}`);
  const crashing = (place: string, name: string) =>
    workload(`${place}/${name}`, { crashes: true, labels: { [ID]: name } });
  const shared = names.flatMap(name => crashing('shared', name));
  const own = names.flatMap(name => [
    ...crashing(name, name),
    application(name, crashing(name, name)),
  ]);
  return servicesWith({
    clusters: { production: [gitRepository(), kustomization('shared', shared), ...shared, ...own] },
    entities: [
      ...names.map(name => component(name, { [ID]: name, 'argocd/app-name': name })),
      { ...component('team-a', {}), kind: 'Group', relations: [] },
    ],
  });
}

it('makes as many calls for 30 services as for 3', async () => {
  const callsFor = async (size: number) => {
    const { queries, viewer, calls } = await fleetOf(size);
    const made = async (request: Promise<unknown>) => {
      await request;
      return calls.splice(0);
    };
    calls.length = 0;
    return {
      entity: await made(queries.entity(viewer, TEAM)),
      release: await made(queries.release(viewer, SHARED)),
      releases: await made(queries.releases(viewer, { owner: [TEAM] })),
      search: await made(queries.releases(viewer, { q: 'web' })),
      causes: await made(queries.causes(viewer, {})),
      graph: await made(queries.graph(viewer, { entity: TEAM })),
      clusters: await made(queries.clusters(viewer)),
    };
  };
  const few = await callsFor(3);
  expect(await callsFor(30)).toEqual(few);
  expect(few.release).toEqual(['details', 'origins']);
  expect(Math.max(...Object.values(few).map(calls => calls.length))).toBeLessThanOrEqual(5);
});

it('lists every cause of a shared release, though a report has only ten', async () => {
  const { queries, viewer } = await fleetOf(14);
  const { groups } = await queries.causes(viewer, { tool: ['flux'] });
  expect(new Set(groups.map(({ cause }) => cause.workload)).size).toBe(14);
});

it.each([
  ['flux-system', undefined],
  ['shared', 'production:Deployment/shared/web0'],
])('follows the owners that the namespace %s names', async (name, ofWorkload) => {
  const { claims, put } = await fleetOf(1);
  const owners = () => claims.confirmationOf(SHARED, ofWorkload).owners;
  await put('production', [namespace(name, { 'gitops-health.dev/owners': 'team-a' })]);
  expect(owners()).toEqual([TEAM]);
  await put('production', [namespace(name)]);
  expect(owners()).toEqual([]);
});

it('compares the environments in the answer for an entity', async () => {
  const running = (tag: string) => {
    const web = JSON.parse(
      JSON.stringify(workload('shop/web')).replaceAll('-image:1', `-image:${tag}`),
    );
    return [...web, application('web', web)];
  };
  const { entity } = await servicesWith({
    clusters: { production: running('1'), staging: running('2') },
    entities: [component('web', { 'argocd/app-name': 'web' })],
  });
  const { releases } = await entity('web');
  expect(releases.map(({ comparison }) => comparison?.artifacts[0].drift)).toEqual([
    undefined,
    { relation: 'older', environment: 'staging', version: '2' },
  ]);
});

it('refuses a link for a tool that the fleet does not know', async () => {
  const gitopsHealth = { links: { argo: { title: 'x', url: 'https://x' } } };
  await expect(servicesWith({ clusters: {}, entities: [], gitopsHealth })).rejects.toThrow(
    /gitopsHealth.links.argo: must be one of .*argocd/,
  );
});
