import { pace, type FleetService } from '@gitops-health/core';
import {
  IMPACTS,
  STATUSES,
  type Cause,
  type CauseGroup,
  type CausesResponse,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { isShared } from '../claims/ReleaseFacts';
import { forEachPaced } from '../util/forEachPaced';
import { urgencyOrder } from './environments';
import { descending, sortKey, takePage } from './paging';
import type { Presenter } from './Presenter';
import { narrows, selectReleases } from './selection';
import type { ReleaseFilter, Sources } from './types';

const BROKEN: readonly Status[] = ['failing', 'blocked', 'unknown', 'outdated'];
const RELEASES_SHOWN = 20;

type Group = Awaited<ReturnType<FleetService['groupByCause']>>[number];
type RankedGroup = Group & { key: string; environment?: string };

export async function causesAnswer(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  filter: ReleaseFilter,
): Promise<CausesResponse> {
  const { fleet, releases, tools } = sources;
  // Healthy releases only need counting, which is much quicker than selecting them.
  const isWholeFleet = !narrows(filter) && (await viewer.readsEverything());
  const among = isWholeFleet ? releases.unhealthyRefs() : undefined;
  const selected = await selectReleases(sources, viewer, filter, among);
  const counts = Object.fromEntries(STATUSES.map(status => [status, 0])) as Record<Status, number>;
  for (const { status } of isWholeFleet ? releases.all() : selected) counts[status] += 1;

  // Where several entities share a release, one team's fault must not hide another's.
  const unhealthy = selected
    .filter(({ status }) => status !== 'healthy')
    .map(({ ref, slice, facts }) => ({ ref, slice, everyCause: isShared(facts) }));
  const all: RankedGroup[] = [];
  await forEachPaced(await fleet.groupByCause(unhealthy, filter.status ?? BROKEN), group =>
    all.push(ranked(sources, group)),
  );

  const { page, nextCursor } = takePage(all, filter);
  const [causes, freshness] = await Promise.all([
    fleet.causes(page.map(({ occurrences }) => occurrences[0])),
    fleet.freshness(),
  ]);
  const groups: CauseGroup[] = [];
  for (const [index, cause] of causes.entries()) {
    // A cause may have gone since it was grouped.
    if (cause) groups.push(await presentGroup(presenter, viewer, page[index], cause));
    await pace();
  }
  return {
    groups,
    total: all.length,
    nextCursor,
    counts,
    tools,
    clusters: presenter.clusters(freshness),
  };
}

/** The key sorts by environment, impact, and how many releases the cause blocks. */
function ranked({ releases, settings }: Sources, group: Group): RankedGroup {
  const { causeId, status, impact, occurrences } = group;
  const urgency = (name?: string): number => urgencyOrder(settings.environments, name);
  const environment = occurrences
    .map(({ ref }) => releases.get(ref)?.environment)
    .reduce((most, other) => (urgency(other) < urgency(most) ? other : most));
  const ranks = [
    urgency(environment),
    impact ? IMPACTS.indexOf(impact) : IMPACTS.length,
    descending(group.reach),
    STATUSES.indexOf(status),
  ];
  return { ...group, environment, key: sortKey(ranks, causeId) };
}

async function presentGroup(
  presenter: Presenter,
  viewer: Viewer,
  { status, impact, environment, occurrences }: RankedGroup,
  cause: Cause,
): Promise<CauseGroup> {
  const releases: CauseGroup['releases'] = [];
  for (const { ref, slice, ...occurrence } of occurrences.slice(0, RELEASES_SHOWN)) {
    // Of the entities that share a release, only those of the workload are affected.
    const affected = ref === cause.release && cause.workload ? [cause.workload] : slice;
    const claimants = await presenter.claimants(viewer, { ref, slice: affected });
    releases.push({ ref, status: occurrence.status, claimants });
  }
  return {
    cause: await presenter.cause(viewer, cause, occurrences[0]),
    status,
    impact,
    environment,
    count: occurrences.length,
    releases,
  };
}
