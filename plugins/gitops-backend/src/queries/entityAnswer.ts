import {
  STATUSES,
  worstStatus,
  type EntityResponse,
  type NoMatch,
  type PortalCluster,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import { nearestNames } from '../claims/nearestNames';
import type { Holding } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import { blindSpots } from './blindSpots';
import { entityHoldings } from './entityHoldings';
import { deployOrder } from './environments';
import { sortKey, takePage } from './paging';
import type { Presenter } from './Presenter';
import { findingsOn } from './sliceFindings';
import type { EntityOptions, Sources } from './types';

const MAX_RELEASES = 200;
const NEAREST_ASKED_ABOUT = 50;
const NEAREST_SHOWN = 5;

export async function entityAnswer(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  entityRef: string,
  options: EntityOptions,
): Promise<EntityResponse> {
  const { fleet, settings } = sources;
  const { entity, members, ...held } = await entityHoldings(sources, viewer, entityRef);
  const holdings = await narrowed(sources, held.holdings, options);
  const shown = await worstOf(sources, holdings, options);
  const releases = await presenter.releases(viewer, shown, { ...options, withCaptured: true });
  const place = (environment?: string): number => deployOrder(settings.environments, environment);
  releases.sort((a, b) => place(a.environment) - place(b.environment) || (a.ref < b.ref ? -1 : 1));

  const clusters = presenter.clusters(fleet.freshness());
  const searched = clusters.filter(({ name, environment }) => isIn([name], environment, options));
  const heldRefs = new Set(held.holdings.map(({ ref }) => ref));
  const { warnings, hidesNamed } = blindSpots(sources, members, searched, heldRefs);
  const statuses: Status[] = releases.map(release => release.status);
  if (hidesNamed || releases.length === 0) statuses.push('unknown');

  return {
    entityRef,
    status: worstStatus(statuses),
    releases,
    ...(shown.length < holdings.length && { omitted: holdings.length - shown.length }),
    findings: await presenter.findings(viewer, findingsOn(sources, shown)),
    ...fleet.stages(releases.map(release => release.ref)),
    clusters,
    ...(releases.length === 0 && { noMatch: await noMatch(sources, viewer, entity, searched) }),
    warnings: [...held.warnings, ...warnings],
  };
}

function isIn(
  clusters: (string | undefined)[],
  environment: string | undefined,
  options: EntityOptions,
): boolean {
  return (
    (options.cluster?.some(name => clusters.includes(name)) ?? true) &&
    (options.environment?.some(name => name === environment) ?? true)
  );
}

async function narrowed(
  { claims }: Sources,
  holdings: Holding[],
  options: EntityOptions,
): Promise<Holding[]> {
  if (!options.cluster && !options.environment) return holdings;
  const kept: Holding[] = [];
  await forEachPaced(holdings, holding => {
    const { cluster, destination, environment } = claims.facts(holding.ref) ?? {};
    if (isIn([cluster, destination], environment, options)) kept.push(holding);
  });
  return kept;
}

async function worstOf(
  { fleet }: Sources,
  holdings: Holding[],
  { ignoreScheduledRuns }: EntityOptions,
): Promise<Holding[]> {
  if (holdings.length <= MAX_RELEASES) return holdings;
  const ranked: (Holding & { key: string })[] = [];
  await forEachPaced(holdings, ({ ref, slice }) => {
    const status = fleet.brief(ref, { slice, ignoreScheduledRuns })?.status;
    if (status) ranked.push({ ref, slice, key: sortKey([STATUSES.indexOf(status)], ref) });
  });
  return takePage(ranked, { limit: MAX_RELEASES }).page;
}

async function noMatch(
  { fleet, claims }: Sources,
  viewer: Viewer,
  entity: ClaimingEntity,
  searched: PortalCluster[],
): Promise<NoMatch> {
  const similar = claims.loaded ? await nearestNames(entity, [...fleet.refs()]) : [];
  const readable =
    similar.length > 0 ? await viewer.scopesOf(similar.slice(0, NEAREST_ASKED_ABOUT)) : [];
  return {
    lookedFor: Object.entries(entity.annotations).map(([annotation, value = '']) => ({
      annotation,
      value,
    })),
    clusters: searched.map(cluster => cluster.name),
    nearest: [...readable].map(([ref]) => ref).slice(0, NEAREST_SHOWN),
  };
}
