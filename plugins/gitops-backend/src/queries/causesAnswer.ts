import { pace, type FleetService } from '@gitops-health/core';
import {
  backendError,
  groupByCause,
  IMPACTS,
  mergeOverviews,
  STATUSES,
  withBackend,
  type BackendError,
  type Cause,
  type CauseGroup,
  type CausesResponse,
  type SharedBackend,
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

type Group = Awaited<ReturnType<FleetService['groupByCause']>>[number] & {
  backend?: SharedBackend;
};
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
    .map(({ ref, slice, facts }) => ({
      ref,
      slice,
      everyCause: Boolean(filter.cause) || isShared(facts),
    }));
  const found = await fleet.groupByCause(unhealthy, filter.status ?? BROKEN);
  // A cause that probably leads to another is shown with that one.
  const linked = new Set(found.map(({ overview }) => overview.likelyCause?.id));
  const all: RankedGroup[] = [];
  await forEachPaced(found, group => {
    const isWanted = filter.cause ? group.causeId === filter.cause : !linked.has(group.causeId);
    if (isWanted) all.push(ranked(sources, group));
  });

  const merged = await mergeByBackend(sources, presenter, viewer, all);
  const { page, nextCursor } = takePage(merged, filter);
  const [causes, freshness] = await Promise.all([
    fleet.causes(page.map(({ occurrences }) => occurrences[0])),
    fleet.freshness(),
  ]);
  const readable = (await viewer.readsEverything())
    ? undefined
    : await readableCounts(sources, viewer);
  const groups: CauseGroup[] = [];
  for (const [index, cause] of causes.entries()) {
    // A cause may have gone since it was grouped.
    if (!cause) continue;
    const group = await presentGroup(presenter, viewer, page[index], cause);
    const count = readable ? Math.max(readable.get(cause.id) ?? 0, group.matches) : group.count;
    groups.push({ ...group, count });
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
  const failing = all.filter(({ overview }) => overview.status === 'failing');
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
    ...regrouped.map(({ causeId, occurrences, backend }) => {
      const overviews = [...blaming.keys()]
        .filter(group => (backend?.causeIds ?? [causeId]).includes(group.causeId))
        .map(({ overview }) => overview);
      const overview = mergeOverviews(overviews, occurrences);
      return ranked(sources, { causeId, occurrences, backend, overview });
    }),
  ];
}

/** By cause, how many of the releases that the caller may read it affects, whatever the filter. */
async function readableCounts(sources: Sources, viewer: Viewer): Promise<Map<string, number>> {
  const unhealthy = await selectReleases(sources, viewer, {}, sources.releases.unhealthyRefs());
  const groups = await sources.fleet.groupByCause(
    unhealthy.map(({ ref, slice }) => ({ ref, slice, everyCause: true })),
    STATUSES,
  );
  return new Map(groups.map(({ causeId, occurrences }) => [causeId, occurrences.length]));
}

/** The key sorts by status, environment, impact, and how many releases the cause affects. */
function ranked({ clusters, settings }: Sources, group: Group): RankedGroup {
  const { status, impact, count, clusters: names } = group.overview;
  const urgency = (name?: string): number => urgencyOrder(settings.environments, name);
  const [environment] = names
    .map(name => clusters.settings(name)?.environment)
    .sort((a, b) => urgency(a) - urgency(b));
  const ranks = [
    STATUSES.indexOf(status),
    urgency(environment),
    impact ? IMPACTS.indexOf(impact) : IMPACTS.length,
    descending(count),
  ];
  return { ...group, environment, key: sortKey(ranks, group.causeId) };
}

async function presentGroup(
  presenter: Presenter,
  viewer: Viewer,
  { overview, environment, occurrences, backend }: RankedGroup,
  cause: Cause,
): Promise<CauseGroup> {
  const releases: CauseGroup['releases'] = [];
  for (const { ref, slice, ...occurrence } of occurrences.slice(0, RELEASES_SHOWN)) {
    // Of the entities that share a release, only those of the workload are affected.
    const affected = ref === cause.release && cause.workload ? [cause.workload] : slice;
    const claimants = await presenter.claimants(viewer, { ref, slice: affected });
    releases.push({ ref, status: occurrence.status, waits: occurrence.depth > 0, claimants });
  }
  return {
    cause: withBackend(
      await presenter.cause(viewer, { ...cause, overview }, occurrences[0]),
      backend,
    ),
    status: overview.status,
    impact: overview.impact,
    environment,
    count: overview.count,
    matches: occurrences.length,
    releases,
  };
}
