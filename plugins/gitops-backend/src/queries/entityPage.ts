import { STATUSES, type Status } from '@gitops-health/plugin-gitops-common';
import type { ReleaseScope } from '../claims/types';
import { nameFirst, pageOfSorted, sortKey } from './paging';
import { rateSlices } from './selection';
import type { EntityOptions, Sources } from './types';

const MAX_RELEASES = 200;

export interface EntityPage {
  page: ReleaseScope[];
  nextCursor?: string;
  /** The statuses of the releases on the other pages. */
  others: Status[];
}

/** The worst status first. The targets must be sorted by `nameFirst`. */
export async function entityPage(
  sources: Sources,
  targets: ReleaseScope[],
  { limit = MAX_RELEASES, cursor, ignoreScheduledRuns }: EntityOptions,
): Promise<EntityPage> {
  if (targets.length <= limit && !cursor) return { page: targets, others: [] };

  const { fleet, releases } = sources;
  const rated = targets.map(({ ref, slice }) => ({ ref, slice, status: releases.status(ref) }));
  if (ignoreScheduledRuns) {
    const unhealthy = rated.filter(({ status }) => status !== 'healthy');
    const statuses = await fleet.statuses(unhealthy, { ignoreScheduledRuns });
    unhealthy.forEach((release, at) => (release.status = statuses[at] ?? release.status));
  } else {
    await rateSlices(sources, rated);
  }

  const sorted = ([] as typeof rated).concat(
    ...STATUSES.map(wanted => rated.filter(({ status }) => status === wanted)),
  );
  const { page, nextCursor } = pageOfSorted(
    sorted,
    ({ ref, status }) => sortKey([STATUSES.indexOf(status!)], nameFirst(ref)),
    { limit, cursor },
  );
  const others = sorted.map(({ status }) => status!);
  others.splice(sorted.indexOf(page[0]), page.length);
  return { page: page.map(({ ref, slice }) => ({ ref, slice })), nextCursor, others };
}
