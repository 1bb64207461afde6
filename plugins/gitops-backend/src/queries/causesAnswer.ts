import { pace } from '@gitops-health/core';
import {
  STATUSES,
  type CauseGroup,
  type CausesResponse,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { causesOf, groupByCause, type Group } from './causeGroups';
import { takePage } from './paging';
import type { Presenter } from './Presenter';
import { narrows, selectReleases } from './selection';
import type { ReleaseFilter, Sources } from './types';

const BROKEN: readonly Status[] = ['failing', 'blocked', 'unknown', 'outdated'];
const MEMBERS_SHOWN = 20;

export async function causesAnswer(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  filter: ReleaseFilter,
): Promise<CausesResponse> {
  const { fleet } = sources;
  // The fleet keeps its own counts, so the whole of it need not be walked for the healthy.
  const isWholeFleet = !narrows(filter) && (await viewer.readsEverything());
  const among = isWholeFleet ? fleet.unwellRefs() : undefined;
  const selected = await selectReleases(sources, viewer, filter, among);
  const counts = Object.fromEntries(STATUSES.map(status => [status, 0])) as Record<Status, number>;
  if (isWholeFleet) fleet.counts().forEach(({ status, count }) => (counts[status] += count));
  else selected.forEach(({ status }) => (counts[status] += 1));

  const all = await groupByCause(sources, selected, filter.status ?? BROKEN);
  const { page, nextCursor } = takePage(all, filter);
  const groups: CauseGroup[] = [];
  for (const group of page) {
    const shown = await presentGroup(sources, presenter, viewer, group);
    if (shown) groups.push(shown);
    await pace();
  }
  const clusters = presenter.clusters(fleet.freshness());
  return { groups, total: all.length, nextCursor, counts, clusters };
}

/** Undefined where the cause has gone since it was grouped. */
async function presentGroup(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  { status, impact, environment, members }: Group,
): Promise<CauseGroup | undefined> {
  const [nearest] = members;
  const cause =
    nearest.cause ?? causesOf(sources, nearest).find(({ id }) => id === nearest.causeId);
  if (!cause) return undefined;
  const releases: CauseGroup['releases'] = [];
  for (const { ref, slice, ...member } of members.slice(0, MEMBERS_SHOWN)) {
    // Of sixty entities that share a release, only those of the workload are hit.
    const hit = ref === cause.release && cause.workload ? [cause.workload] : slice;
    const claimants = await presenter.claimants(viewer, { ref, slice: hit });
    releases.push({ ref, status: member.status, claimants });
  }
  return {
    cause: await presenter.cause(viewer, cause, nearest),
    status,
    impact,
    environment,
    count: members.length,
    releases,
  };
}
