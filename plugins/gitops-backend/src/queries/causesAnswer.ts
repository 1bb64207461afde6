import { pace, type FleetService } from '@gitops-health/core';
import {
  backendError,
  groupByCause,
  IMPACTS,
  STATUSES,
  withBackend,
  type BackendError,
  type Cause,
  type CauseGroup,
  type CausesResponse,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { isShared } from '../claims/ReleaseFacts';
import { forEachPaced } from '../util/forEachPaced';
import { urgencyOrder } from './environments';
import { MAX_LOG_LINES_IN_AN_ANSWER } from './LogLines';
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

  const merged = await mergeByBackend(sources, presenter, viewer, all);
  const { page, nextCursor } = takePage(merged, filter);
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
    total: merged.length,
    nextCursor,
    counts,
    tools,
    clusters: presenter.clusters(freshness),
  };
}

/** Groups the worst failures again, now that their log lines may name a backend. */
async function mergeByBackend(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  all: RankedGroup[],
): Promise<RankedGroup[]> {
  const failing = all.filter(({ status }) => status === 'failing');
  const { page: worst } = takePage(failing, { limit: MAX_LOG_LINES_IN_AN_ANSWER });
  if (worst.length === 0) return all;
  const causes = await sources.fleet.causes(worst.map(({ occurrences }) => occurrences[0]));
  await presenter.logLines.load(
    viewer,
    causes.filter(cause => cause !== undefined),
  );
  const blaming = new Map<Group, BackendError>();
  for (const [index, cause] of causes.entries()) {
    const shown =
      cause?.logs.length && (await presenter.cause(viewer, cause, worst[index].occurrences[0]));
    const backend = shown && backendError(shown);
    if (backend) blaming.set(worst[index], backend);
  }
  const regrouped = groupByCause(
    [...blaming].flatMap(([group, backend]) =>
      group.occurrences.map(each => ({ ...each, backend })),
    ),
  );
  return [
    ...all.filter(group => !blaming.has(group)),
    ...regrouped.map(group => ranked(sources, group)),
  ];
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
  { status, impact, environment, occurrences, backend }: RankedGroup,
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
    cause: withBackend(await presenter.cause(viewer, cause, occurrences[0]), backend),
    status,
    impact,
    environment,
    count: occurrences.length,
    releases,
  };
}
