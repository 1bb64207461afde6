import { sleep } from '../../e2e/harness';
import { podName } from '../fleet/pods';
import { expectedStatus, REPLICAS, type Service } from '../fleet/services';
import { twinName, twinned, USER } from '../stage/catalog';
import type { Stage } from '../stage/Stage';
import { ensure, inParallel, type Spread, spreadOf, timed } from '../util';

export const CLIENTS = [1, 10] as const;

type Lookup = (service: Service) => Promise<void>;

/** `first` is of an entity that nobody has asked for lately, so that no cache of ours helps. */
type OwnLookup = 'first' | 'repeated' | 'empty';

export type LookupTimes = Record<OwnLookup | 'official' | 'cached', Spread>;

export interface LookupFigures {
  byClients: Record<number, LookupTimes>;
  /** Kubernetes requests for one lookup. */
  requests: { ours: number; official: number };
}

export type SearchFigures = Record<'byName' | 'byPod' | 'unfiltered', Spread>;

const WARM_UP_CALLS = 200;
const ROUNDS = 4;
const CALLS_PER_ROUND = 100;
/** The Kubernetes plugin gets no more calls after this long. */
const OFFICIAL_BUDGET_MS = 10_000;
/** Longer than the plugin remembers an entity or a permission. */
const FORGOTTEN_MS = 31_000;
/** It shares no factor with the fleet's patterns, so that any sample has every tool and fault. */
const STRIDE = 37;

export async function measureLookups(stages: Stage[]): Promise<LookupFigures[]> {
  const fleets = stages.map(stage => ({
    stage,
    ...lookupsOf(stage),
    unasked: forgetfulSampler(stage.services),
    samples: { first: [], repeated: [], empty: [] } as Record<OwnLookup, number[]>,
    figures: { byClients: {}, requests: { ours: 0, official: 0 } } as LookupFigures,
  }));
  // This is the warm-up too.
  for (const { stage, ours, empty, unasked, figures } of fleets) {
    const services = await unasked(WARM_UP_CALLS);
    figures.requests.ours = await requestsFor(stage, ours, services);
    await times(1, services, empty);
  }

  const own = new Map<number, Record<OwnLookup, Spread>[]>();
  for (const clients of CLIENTS) {
    // Routes and fleets take turns, so that whatever else happens on the machine falls on all alike.
    for (let round = 0; round < ROUNDS; round++) {
      for (const { ours, empty, unasked, samples } of fleets) {
        const services = await unasked(CALLS_PER_ROUND);
        samples.empty.push(...(await times(clients, services, empty)));
        samples.first.push(...(await times(clients, services, ours)));
        samples.repeated.push(...(await times(clients, services, ours)));
      }
    }
    own.set(
      clients,
      fleets.map(({ samples: { first, repeated, empty } }) => ({
        first: spreadOf(first.splice(0)),
        repeated: spreadOf(repeated.splice(0)),
        empty: spreadOf(empty.splice(0)),
      })),
    );
  }

  // Last, since it leaves garbage in the portal and work in the API server.
  for (const [at, { stage, official, cached, figures }] of fleets.entries()) {
    const [sample, twins] = [sampler(stage.services), sampler(twinned(stage.services))];
    figures.requests.official = await requestsFor(stage, official, sample(3));
    await times(1, twins(5), cached);
    for (const clients of CLIENTS) {
      figures.byClients[clients] = {
        ...own.get(clients)![at],
        official: await withinBudget(clients, sample, official),
        cached: await withinBudget(clients, twins, cached),
      };
    }
    await stage.untilIdle();
  }
  return fleets.map(({ figures }) => figures);
}

/** What the on-call page asks: a service's name, a Pod's name from an alert, or nothing. */
export async function measureSearch(stages: Stage[]): Promise<SearchFigures[]> {
  const search = async (query: (service: Service) => string, calls: number): Promise<Spread[]> => {
    const fleets = stages.map(stage => ({
      sample: sampler(stage.services),
      samples: [] as number[],
      async lookup(service: Service): Promise<void> {
        const { counts } = await stage.get(`/v1/causes?${query(service)}`);
        ensure(counts[expectedStatus(service)] > 0, `A search did not find ${service.name}.`);
      },
    }));
    // The first round is the warm-up.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const { sample, samples, lookup } of fleets) {
        const taken = await times(1, sample(calls / ROUNDS), lookup);
        if (round > 0) samples.push(...taken);
      }
    }
    return fleets.map(({ samples }) => spreadOf(samples));
  };
  const byName = await search(({ name }) => `q=${name}`, 400);
  const byPod = await search(service => `q=${podName(service, 1)}`, 400);
  const unfiltered = await search(() => '', 20);
  return stages.map((_, at) => ({
    byName: byName[at],
    byPod: byPod[at],
    unfiltered: unfiltered[at],
  }));
}

async function requestsFor(stage: Stage, lookup: Lookup, services: Service[]): Promise<number> {
  const before = await stage.usage();
  await times(1, services, lookup);
  return ((await stage.usage()).requests - before.requests) / services.length;
}

function lookupsOf(stage: Stage): Record<'ours' | 'empty' | 'official' | 'cached', Lookup> {
  const official = async (name: string): Promise<void> => {
    const entity = { apiVersion: 'backstage.io/v1alpha1', kind: 'Component', metadata: { name } };
    const options = { as: USER, body: { entity, auth: {} } };
    const { body } = await stage.portal.request(`/api/kubernetes/services/${name}`, options);
    const pods = body.items?.[0]?.resources.find(({ type }: { type: string }) => type === 'pods');
    const problem = JSON.stringify(body.items?.[0]?.errors ?? body);
    ensure(pods?.resources.length === REPLICAS, `The Kubernetes plugin missed Pods: ${problem}`);
  };
  return {
    async ours(service) {
      const { status } = await stage.portal.entity(service.name, USER);
      ensure(status === expectedStatus(service), `${service.name} is wrongly ${status}.`);
    },
    async empty(service) {
      const { name, result } = await stage.get(`/api/gitops/bench/empty?name=${service.name}`);
      ensure(name === service.name && result === 'ALLOW', `The empty route gave ${result}.`);
    },
    official: service => official(service.name),
    cached: service => official(twinName(service)),
  };
}

async function times(
  clients: number,
  services: Iterable<Service>,
  lookup: Lookup,
): Promise<number[]> {
  const samples: number[] = [];
  await inParallel(clients, services, async each => samples.push(await timed(() => lookup(each))));
  return samples;
}

async function withinBudget(
  clients: number,
  sample: (count: number) => Service[],
  lookup: Lookup,
): Promise<Spread> {
  const end = performance.now() + OFFICIAL_BUDGET_MS;
  function* untilEnd(): Iterable<Service> {
    for (let calls = 0; calls < ROUNDS * CALLS_PER_ROUND && performance.now() < end; calls++) {
      yield* sample(1);
    }
  }
  return spreadOf(await times(clients, untilEnd(), lookup));
}

/** Each call gives the next services, and none comes twice before all have come. */
function sampler(services: Service[]): (count: number) => Service[] {
  const turn = ({ index }: Service): number => index % STRIDE;
  const order = services.toSorted((a, b) => turn(a) - turn(b));
  let next = 0;
  return count => Array.from({ length: count }, () => order[next++ % order.length]);
}

/** Where a small fleet runs out of services, it waits until the plugin has forgotten them. */
function forgetfulSampler(services: Service[]): (count: number) => Promise<Service[]> {
  const sample = sampler(services);
  let given = 0;
  return async count => {
    given += count;
    if (given > services.length && given > count) {
      await sleep(FORGOTTEN_MS);
      given = count;
    }
    return sample(count);
  };
}
