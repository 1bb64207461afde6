import { pace } from '@gitops-health/core';
import {
  backendError,
  groupByCause,
  mergeOverviews,
  onlyWaits,
  withBackend,
  type BackendError,
  type Cause,
  type CauseGroup,
  type CausesResponse,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { WHOLE } from '../claims/scopes';
import type { ReleaseScope } from '../claims/types';
import { causeGroups, rankOf, withSortedOccurrences, type Group } from './causeGroups';
import { countByStatus } from './countByStatus';
import { MAX_LOG_LINES_IN_AN_ANSWER } from './LogLines';
import { takePage } from './paging';
import type { Presenter } from './Presenter';
import { narrows, rateSlices, selectReleases } from './selection';
import type { ReleaseFilter, Sources } from './types';

const RELEASES_SHOWN = 20;

interface Selection {
  /** At least the unhealthy ones. */
  selected: (ReleaseScope & { status: Status })[];
  total: number;
}

/** Gives each group's cause as its first release has it. Undefined if it has ended meanwhile. */
type ReadCauses = (groups: Group[]) => Promise<(Cause | undefined)[]>;

export async function causesAnswer(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  filter: ReleaseFilter,
): Promise<CausesResponse> {
  const [{ selected, total }, freshness] = await Promise.all([
    select(sources, viewer, filter),
    sources.fleet.freshness(),
  ]);
  const unhealthy = selected.filter(({ status }) => status !== 'healthy');
  const counts = countByStatus(unhealthy.map(({ status }) => status));
  counts.healthy = total - unhealthy.length;

  const readCauses = causeReader(sources);
  const all = await causeGroups(sources, unhealthy, filter);
  const blaming = await blamedBackends(presenter, viewer, all, readCauses);
  const merged = mergeByBackend(sources, all, blaming);
  const { page: unsorted, nextCursor } = takePage(merged, filter);
  const page = unsorted.map(withSortedOccurrences);
  const causes = await readCauses(page);
  const readable = await readableCounts(sources, viewer, page);
  const groups: CauseGroup[] = [];
  for (const [index, cause] of causes.entries()) {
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
    tools: sources.tools,
    clusters: presenter.clusters(freshness),
  };
}

/** With no filter, the healthy releases are counted without being walked. */
async function select(sources: Sources, viewer: Viewer, filter: ReleaseFilter): Promise<Selection> {
  if (narrows(filter)) {
    const selected = await selectReleases(sources, viewer, filter);
    return { selected, total: selected.length };
  }
  const { releases } = sources;
  const readable = (await viewer.readsEverything()) ? undefined : await viewer.readableReleases();
  const selected: Selection['selected'] = [];
  for (const ref of releases.unhealthyRefs()) {
    const scope = readable ? readable.get(ref) : WHOLE;
    if (scope) selected.push({ ref, slice: scope.slice, status: releases.status(ref)! });
  }
  const total = (readable ?? releases).size;
  await rateSlices(sources, selected);
  return { selected, total };
}

/** The worst failures are mostly on the page too, and are read once. */
function causeReader({ fleet }: Sources): ReadCauses {
  const known = new Map<string, Cause | undefined>();
  return async groups => {
    const missing = groups
      .filter(({ causeId }) => !known.has(causeId))
      .map(({ occurrences: [{ ref, slice, causeId }] }) => ({ ref, slice, causeId }));
    const found = missing.length > 0 ? await fleet.causes(missing) : [];
    missing.forEach(({ causeId }, at) => known.set(causeId, found[at]));
    return groups.map(({ causeId }) => known.get(causeId));
  };
}

/** Of the worst failures, those whose log line names a backend. */
async function blamedBackends(
  presenter: Presenter,
  viewer: Viewer,
  all: Group[],
  readCauses: ReadCauses,
): Promise<Map<string, BackendError>> {
  const failing = all.filter(({ overview }) => overview.status === 'failing');
  const { page } = takePage(failing, { limit: MAX_LOG_LINES_IN_AN_ANSWER });
  const worst = page.map(withSortedOccurrences);
  const causes = await readCauses(worst);
  await presenter.logLines.load(
    viewer,
    causes.filter(cause => cause !== undefined),
  );
  const blaming = new Map<string, BackendError>();
  for (const [index, cause] of causes.entries()) {
    const shown =
      cause?.logs.length && (await presenter.cause(viewer, cause, worst[index].occurrences[0]));
    const backend = shown && backendError(shown);
    if (backend) blaming.set(worst[index].causeId, backend);
    await pace();
  }
  return blaming;
}

function mergeByBackend(
  sources: Sources,
  all: Group[],
  blaming: Map<string, BackendError>,
): Group[] {
  const blamers = all.filter(({ causeId }) => blaming.has(causeId));
  const regrouped = groupByCause(
    blamers.flatMap(({ causeId, occurrences }) =>
      occurrences.map(each => ({ ...each, backend: blaming.get(causeId) })),
    ),
  );
  return [
    ...all.filter(({ causeId }) => !blaming.has(causeId)),
    ...regrouped.map(({ causeId, occurrences, backend }) => {
      const overviews = (backend?.causeIds ?? [causeId]).map(
        id => blamers.find(group => group.causeId === id)!.overview,
      );
      const overview = mergeOverviews(overviews, occurrences);
      return { causeId, occurrences, backend, overview, ...rankOf(sources, causeId, overview) };
    }),
  ];
}

/**
 * By cause, how many of the releases that the caller may read it affects, whatever the filter.
 * Undefined for a caller who may read them all.
 */
async function readableCounts(
  { releases, causes }: Sources,
  viewer: Viewer,
  page: Group[],
): Promise<Map<string, number> | undefined> {
  if (await viewer.readsEverything()) return undefined;
  const affected = page
    .filter(({ overview, occurrences }) => overview.count > occurrences.length)
    .flatMap(({ causeId }) => releases.affectedBy(causeId));
  const scopes = await viewer.scopesOf(new Set(affected));
  const found = await causes.occurrences([...scopes].map(([ref, { slice }]) => ({ ref, slice })));
  const counts = new Map<string, number>();
  for (const { causeId } of found.flatMap(occurrences => occurrences ?? [])) {
    counts.set(causeId, (counts.get(causeId) ?? 0) + 1);
  }
  return counts;
}

async function presentGroup(
  presenter: Presenter,
  viewer: Viewer,
  { overview, environment, occurrences, backend }: Group,
  cause: Cause,
): Promise<CauseGroup> {
  const releases: CauseGroup['releases'] = [];
  for (const occurrence of occurrences.slice(0, RELEASES_SHOWN)) {
    const { ref, slice, status } = occurrence;
    // Of the entities that share a release, only those of the workload are affected.
    const affected = ref === cause.release && cause.workload ? [cause.workload] : slice;
    const claimants = await presenter.claimants(viewer, { ref, slice: affected });
    releases.push({ ref, status, waits: onlyWaits(occurrence, overview), claimants });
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
