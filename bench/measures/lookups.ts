import { sleep } from '../../e2e/harness';
import { podName } from '../fleet/pods';
import { expectedStatus, REPLICAS, type Service } from '../fleet/services';
import { twinName, twinned, USER } from '../stage/catalog';
import type { Stage } from '../stage/Stage';
import { ensure, inParallel, type Spread, spreadOf, timed } from '../util';

export const CLIENTS = [1, 10] as const;

type Lookup = (service: Service) => Promise<void>;

/** `first` is of an entity that nobody has asked for lately, so that no cache of ours helps. */
export type LookupTimes = Record<'first' | 'repeated' | 'empty' | 'official' | 'cached', Spread>;

export interface LookupFigures {
  byClients: Record<number, LookupTimes>;
  /** Kubernetes requests for one lookup. */
  requests: { ours: number; official: number };
}

export type SearchFigures = Record<'byName' | 'byPod' | 'unfiltered', Spread>;

const ROUNDS = 4;
const CALLS_PER_ROUND = 100;
/** The Kubernetes plugin gets no more calls after this long. */
const OFFICIAL_BUDGET_MS = 10_000;
/** Longer than the plugin remembers an entity or a permission. */
const FORGOTTEN_MS = 31_000;
/** It shares no factor with the fleet's patterns, so that any sample has every tool and fault. */
const STRIDE = 37;

export async function measureLookups(stage: Stage): Promise<LookupFigures> {
  const { ours, empty, official, cached } = lookupsOf(stage);
  const sample = sampler(stage.services);
  const unasked = forgetfulSampler(stage.services);
  const requestsOf = async (lookup: Lookup, services: Service[]): Promise<number> => {
    const before = await stage.usage();
    await times(1, services, lookup);
    return ((await stage.usage()).requests - before.requests) / services.length;
  };
  // These are the warm-up too.
  const requests = {
    ours: await requestsOf(ours, await unasked(200)),
    official: await requestsOf(official, sample(3)),
  };
  await times(1, sample(200), empty);
  await times(1, twinned(stage.services).slice(0, 5), cached);

  const byClients: LookupFigures['byClients'] = {};
  for (const clients of CLIENTS) {
    const samples: Record<'first' | 'repeated' | 'empty', number[]> = {
      first: [],
      repeated: [],
      empty: [],
    };
    // In turns, so that whatever else happens on the machine falls on all alike.
    for (let round = 0; round < ROUNDS; round++) {
      const services = await unasked(CALLS_PER_ROUND);
      samples.empty.push(...(await times(clients, services, empty)));
      samples.first.push(...(await times(clients, services, ours)));
      samples.repeated.push(...(await times(clients, services, ours)));
    }
    byClients[clients] = {
      first: spreadOf(samples.first),
      repeated: spreadOf(samples.repeated),
      empty: spreadOf(samples.empty),
      official: await withinBudget(clients, sample, official),
      cached: await withinBudget(clients, sampler(twinned(stage.services)), cached),
    };
  }
  return { byClients, requests };
}

/** What the on-call page asks: a service's name, a Pod's name from an alert, or nothing. */
export async function measureSearch(stage: Stage): Promise<SearchFigures> {
  const search = async (query: (service: Service) => string, calls: number): Promise<Spread> => {
    const sample = sampler(stage.services);
    const lookup: Lookup = async service => {
      const { counts } = await stage.get(`/v1/causes?${query(service)}`);
      ensure(counts[expectedStatus(service)] > 0, `A search did not find ${service.name}.`);
    };
    await times(1, sample(calls / 4), lookup);
    return spreadOf(await times(1, sample(calls), lookup));
  };
  return {
    byName: await search(({ name }) => `q=${name}`, 400),
    byPod: await search(service => `q=${podName(service, 1)}`, 400),
    unfiltered: await search(() => '', 20),
  };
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
