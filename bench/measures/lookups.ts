import { podName } from '../fleet/pods';
import { expectedStatus, LARGE_TEAM, REPLICAS, type Service } from '../fleet/services';
import { BASE_SIZE } from '../options';
import { atLeast, atMost, count, exactly } from '../report';
import type { Backend } from '../stage/Backend';
import { LOOKUP_USER, twinsOf, USER } from '../stage/catalog';
import { sampler } from '../stage/sampler';
import type { Stage } from '../stage/Stage';
import { ensure, inParallel, inTurns, type Spread, spreadOf, timed } from '../util';

type Call = () => Promise<void>;

export const CLIENTS = { '1 client': 1, '10 clients': 10 };
/** The Kubernetes plugin gets no more calls after this long. */
const OFFICIAL_BUDGET_MS = 5000;
const SEARCHES = 200;

/** How many first lookups each use gets. Together they ask for no entity twice. */
export function lookupCounts(entities: number): Record<'warmUp' | 'timed' | 'group', number> {
  const unit = Math.min(Math.floor(entities / 10), 100);
  return { warmUp: 2 * unit, timed: Math.floor(3.5 * unit), group: unit };
}

/** `first` takes its services from `nextUnasked`, and `repeated` asks for the last of those again. */
export function lookupsOn(
  backend: Backend,
  services: Service[],
  nextUnasked: () => Service,
): Record<'first' | 'repeated' | 'empty', Call> {
  const lookUp = async (service: Service): Promise<void> => {
    const { status } = await backend.portal.entity(service.entity, LOOKUP_USER);
    ensure(status === expectedStatus(service), `${service.entity} is wrongly ${status}.`);
  };
  // Others than ours, or one route would warm the catalog's database for the other.
  const nextForEmpty = sampler(services.toReversed());
  let last = services[0];
  return {
    async first() {
      const service = nextUnasked();
      await lookUp(service);
      last = service;
    },
    repeated: () => lookUp(last),
    async empty() {
      const { entity } = nextForEmpty();
      const { name, result } = await backend.portal.get(
        `/api/gitops/bench/empty?name=${entity}`,
        LOOKUP_USER,
      );
      ensure(name === entity && result === 'ALLOW', `The empty route gave ${result}.`);
    },
  };
}

/** The last stage is the largest. */
export async function measureLookups(stages: Stage[]): Promise<void> {
  const counts = lookupCounts(stages[0].services.length);
  const lookups = stages.map(each => lookupsOn(each.backend, each.services, each.nextUnasked));
  for (const [at, { backend, figures }] of stages.entries()) {
    const { first, empty } = lookups[at];
    const requests = await requestsFor(backend, [first, empty], counts.warmUp);
    figures.add('Kubernetes requests for a lookup', requests, '', exactly(0));
  }

  const ours = new Map<string, Spread[]>();
  for (const [load, clients] of Object.entries(CLIENTS)) {
    const calls = lookups.flatMap(({ first, repeated, empty }) => [first, repeated, empty]);
    const spreads = await inTurns(calls, counts.timed, clients);
    const firsts = stages.map(({ figures }) => {
      const [first, repeated, empty] = spreads.splice(0, 3);
      figures.addTimes(`lookup, ${load}`, first);
      figures.addTimes(`lookup of the same entity again, ${load}`, repeated);
      figures.addTimes(`empty route, ${load}`, empty);
      figures.addTimeRatios(
        `lookup against the empty route, ${load}`,
        [first, empty],
        atMost(1.25),
      );
      return first;
    });
    addGrowth(stages, `lookup, ${load}`, firsts, 1.5);
    ours.set(load, firsts);
  }

  // Last, since it leaves garbage in the portal and work in the API server.
  for (const [at, { backend, services, figures }] of stages.entries()) {
    const official = officialLookup(backend, services);
    const cached = officialLookup(backend, twinsOf(services));
    const requests = await requestsFor(backend, [official], 1);
    figures.add('Kubernetes requests for a lookup by the Kubernetes plugin', requests, '');
    await inTurns([cached], 5);
    // In a larger fleet, ten of its lookups at once run into the API server's timeout.
    const loads = Object.entries(CLIENTS).slice(0, services.length > BASE_SIZE ? 1 : undefined);
    for (const [load, clients] of loads) {
      const compare = async (name: string, call: Call, least?: number): Promise<void> => {
        const times = [await withinBudget(call, clients), ours.get(load)![at]];
        const target = least === undefined ? undefined : atLeast(least);
        figures.addTimeRatios(`lookup, faster than ${name}, ${load}`, times, target);
      };
      await compare('the Kubernetes plugin', official, 10);
      await compare('the Kubernetes plugin from the watch cache', cached);
    }
    await backend.untilIdle();
  }
}

/** The entity route for the Group that owns half of the fleet, as the pages ask it. */
export async function measureGroup(stage: Stage): Promise<void> {
  const { backend, services, figures } = stage;
  const owned = services.filter(({ team }) => team === LARGE_TEAM).length;
  const route = `/v1/entities/group/default/${LARGE_TEAM}?limit=20`;
  const group = async (): Promise<void> => {
    const { status, releases, omitted = 0 } = await backend.get(route);
    const total = releases.length + omitted;
    ensure(
      status === 'failing' && total === owned,
      `The Group is ${status}, with ${total} releases.`,
    );
  };
  const name = `a Group of ${count(owned)} releases`;
  figures.add(`${name}, first answer`, await timed(group), 'ms');
  figures.add(`${name}, size`, JSON.stringify(await backend.get(route)).length / 1000, 'kB');

  const { first, repeated, empty } = lookupsOn(backend, services, stage.nextUnasked);
  const calls = lookupCounts(services.length).group;
  await inTurns([group, repeated, empty], calls);
  const [ofGroup, ofFirst, ofRepeated] = await inTurns([group, first, repeated], calls);
  figures.addTimeRatios(`${name} against a lookup`, [ofGroup, ofFirst], atMost(3));
  figures.addTimeRatios(`${name} against a repeated lookup`, [ofGroup, ofRepeated]);
}

/** What the on-call page asks: a service's name, a Pod's name from an alert, or nothing. */
export async function measureSearch(stages: Stage[]): Promise<void> {
  const search = async (
    name: string,
    query: (service: Service) => string,
    mostGrowth: number,
  ): Promise<void> => {
    const calls = stages.map(({ backend, services }): Call => {
      const next = sampler(services);
      return async () => {
        const service = next();
        const { counts } = await backend.get(`/v1/causes?${query(service)}`);
        ensure(counts[expectedStatus(service)] > 0, `A search did not find ${service.name}.`);
      };
    });
    await inTurns(calls, SEARCHES / 4);
    const spreads = await inTurns(calls, SEARCHES);
    stages.forEach(({ figures }, at) => figures.addTimes(name, spreads[at]));
    addGrowth(stages, name, spreads, mostGrowth);
  };
  await search('on-call search for a service', ({ name }) => `q=${name}`, 3);
  await search('on-call search for a Pod', service => `q=${podName(service, 1)}`, 3);
  await search('on-call page with no filter', () => '', 1.5);
}

function addGrowth([small, large]: Stage[], name: string, spreads: Spread[], most: number): void {
  const growth = `${name}, against ${small.figures.title}`;
  large?.figures.addTimeRatios(growth, spreads.toReversed(), atMost(most));
}

/** The Kubernetes requests for one round of the calls. */
async function requestsFor(backend: Backend, calls: Call[], rounds: number): Promise<number> {
  const before = await backend.kubernetesRequests();
  await inTurns(calls, rounds);
  return ((await backend.kubernetesRequests()) - before) / rounds;
}

function officialLookup({ portal }: Backend, services: Service[]): Call {
  const next = sampler(services);
  return async () => {
    const name = next().entity;
    const entity = { apiVersion: 'backstage.io/v1alpha1', kind: 'Component', metadata: { name } };
    const options = { as: USER, body: { entity, auth: {} } };
    const { body } = await portal.request(`/api/kubernetes/services/${name}`, options);
    const pods = body.items?.[0]?.resources.find(({ type }: { type: string }) => type === 'pods');
    const problem = JSON.stringify(body.items?.[0]?.errors ?? body);
    ensure(pods?.resources.length === REPLICAS, `The Kubernetes plugin missed Pods: ${problem}`);
  };
}

async function withinBudget(call: Call, clients: number): Promise<Spread> {
  const end = performance.now() + OFFICIAL_BUDGET_MS;
  const samples: number[] = [];
  await inParallel(clients, Array(clients), async () => {
    while (performance.now() < end) samples.push(await timed(call));
  });
  return spreadOf(samples);
}
