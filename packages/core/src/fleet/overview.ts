// A cause across the whole fleet. No filter, entity or slice goes in, so none can change it.
import { likelyInstallers } from '../diagnosis/installers';
import type { Releases } from '../diagnosis/Releases';
import { impactOf, type Link } from '../diagnosis/verdict';
import { compareImpact, worstStatus, type CauseOverview } from '../model';
import { groupBy, memoize, present, unique } from '../util/collections';
import type { FleetState } from './FleetState';
import { previousPods } from './previousPods';

const WAITING_NAMED = 20;

const linksById = memoize((links: readonly Link[]) => groupBy(links, ({ id }) => id));
/** A cluster's outage affects thousands, and every page asks about it. */
const known = new WeakMap<readonly string[], { overview: CauseOverview; own: Link[] }>();

export function overviewOf(state: FleetState, causeId: string): CauseOverview | undefined {
  const refs = state.releases.affectedBy(causeId);
  if (refs.length === 0) return undefined;
  const summed = known.get(refs) ?? sumUp(state.releases, causeId, refs);
  known.set(refs, summed);
  const { overview, own } = summed;
  return {
    ...overview,
    replicas: replicasOf(state, own),
    likelyCause: own[0] && likelyCauseOf(state.releases, own[0]),
  };
}

function sumUp(
  releases: Releases,
  causeId: string,
  refs: readonly string[],
): { overview: CauseOverview; own: Link[] } {
  const affected = present(refs.map(ref => releases.get(ref)));
  const links = affected
    .flatMap(({ verdict }) => linksById(verdict.causes).get(causeId) ?? [])
    .filter(({ status }) => status !== 'healthy');
  const own = links.filter(({ next, inCycle }) => !next || inCycle);
  const having = new Set(own.map(({ ref }) => ref));
  const waiting = refs.filter(ref => !having.has(ref));
  const clusters = affected
    .filter(({ release }) => having.has(release.ref))
    .map(({ release }) => release.destination.cluster);
  return {
    own,
    overview: {
      status: worstStatus(links.map(({ status }) => status)),
      impact: unique(present(links.map(impactOf))).sort(compareImpact)[0],
      clusters: unique(present(clusters)).sort(),
      count: refs.length,
      waiting: { count: waiting.length, releases: waiting.slice(0, WAITING_NAMED) },
    },
  };
}

/** Only where one workload has the cause. */
function replicasOf(state: FleetState, own: Link[]): CauseOverview['replicas'] {
  const effect = own[0]?.problem.effect;
  if (!effect?.member || !('replicas' in effect) || !effect.replicas) return undefined;
  if (own.some(({ problem }) => problem.effect.member !== effect.member)) return undefined;
  const workload = state.store.get(effect.member);
  const previous = workload ? previousPods(state.viewOf(workload.cluster), workload).ready : 0;
  const { ready, wanted } = effect.replicas;
  return { ready, wanted, previous: Math.min(previous, ready) };
}

function likelyCauseOf(releases: Releases, { problem, root }: Link): CauseOverview['likelyCause'] {
  const dependant = problem.lacksKind && releases.get(root);
  const link = dependant && likelyInstallers(releases, dependant)[0]?.verdict.causes[0];
  return link && { id: link.id, release: link.root };
}
