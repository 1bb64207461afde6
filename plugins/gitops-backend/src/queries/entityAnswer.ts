import { compareEnvironments } from '@gitops-health/core';
import {
  STATUSES,
  worstStatus,
  type EntityResponse,
  type NoMatch,
  type PortalCluster,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import { nearestNames } from '../claims/nearestNames';
import type { ReleaseScope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import { countByStatus } from './countByStatus';
import { entityPage } from './entityPage';
import { entityWarnings } from './entityWarnings';
import { deployOrder } from './environments';
import type { Presenter } from './Presenter';
import type { EntityOptions, Sources } from './types';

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
  const { entity, unmatched, ...claimed } = await sources.entityReleases.of(viewer, entityRef);
  const targets = await narrowed(sources, claimed.targets, options);
  const { page, nextCursor, others } = await entityPage(sources, targets, options);
  const { ignoreScheduledRuns, logLines } = options;
  const details = await fleet.details(page, { ignoreScheduledRuns });
  const { reports, overviews, findings, clusters: freshness, ...stages } = details;
  const releases = await presenter.releases(viewer, reports, {
    withCommits: true,
    withCaptured: true,
    logLines,
    overviews,
  });
  const place = (environment?: string): number => deployOrder(settings.environments, environment);
  releases.sort((a, b) => place(a.environment) - place(b.environment) || (a.ref < b.ref ? -1 : 1));
  compareEnvironments(releases).forEach((comparison, at) => (releases[at].comparison = comparison));

  const clusters = presenter.clusters(freshness);
  const searched = clusters.filter(({ name, environment }) => isIn([name], environment, options));
  const { warnings, isIncomplete } = await entityWarnings(sources, claimed, searched);
  const counts = countByStatus(others.concat(releases.map(({ status }) => status)));
  const statuses = STATUSES.filter(status => counts[status] > 0);
  const isEmpty = statuses.length === 0;
  // An `api` backend has no report on a stale release of a tool that it lacks.
  const isUnknown = ({ ref }: ReleaseScope): boolean => sources.releases.status(ref) === 'unknown';
  const isUnreported = reports.length < page.length && page.some(isUnknown);
  if (isIncomplete || isEmpty || isUnreported) statuses.push('unknown');

  return {
    entityRef,
    status: worstStatus(statuses),
    counts,
    releases,
    ...(others.length > 0 && { omitted: others.length, nextCursor }),
    findings: await presenter.findings(viewer, findings),
    ...stages,
    clusters,
    ...(unmatched.length > 0 && { unmatched }),
    ...(isEmpty && { noMatch: await noMatch(sources, viewer, entity, searched) }),
    warnings: [...claimed.warnings, ...warnings],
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
  { releases }: Sources,
  targets: ReleaseScope[],
  options: EntityOptions,
): Promise<ReleaseScope[]> {
  if (!options.cluster && !options.environment) return targets;
  const kept: ReleaseScope[] = [];
  await forEachPaced(targets, target => {
    const { cluster, destination, environment } = releases.get(target.ref) ?? {};
    if (isIn([cluster, destination], environment, options)) kept.push(target);
  });
  return kept;
}

async function noMatch(
  { releases, claims }: Sources,
  viewer: Viewer,
  entity: ClaimingEntity,
  searched: PortalCluster[],
): Promise<NoMatch> {
  const similar = claims.loaded ? await nearestNames(entity, [...releases.refs()]) : [];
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
