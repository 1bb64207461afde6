import { STATUSES, type Status } from '@gitops-health/plugin-gitops-common';
import type { ReleaseScope } from '../claims/types';
import { pageOfSorted, sortKey } from './paging';
import type { EntityOptions, Sources } from './types';

const MAX_RELEASES = 200;

export interface EntityPage {
  page: ReleaseScope[];
  nextCursor?: string;
  /** The statuses of the releases on the other pages. */
  others: Status[];
}

/** Puts a service's releases in all clusters side by side, so that a page can compare them. */
export function nameFirst(ref: string): string {
  return `${ref.slice(ref.lastIndexOf('/') + 1)} ${ref}`;
}

/** The worst status first. The targets must be sorted by `nameFirst`. */
export async function entityPage(
  { fleet, releases }: Sources,
  targets: ReleaseScope[],
  { limit = MAX_RELEASES, cursor, ignoreScheduledRuns }: EntityOptions,
): Promise<EntityPage> {
  if (targets.length <= limit && !cursor) return { page: targets, others: [] };

  const rated = targets.map(target => ({ target, status: releases.status(target.ref) }));
  // A part is never worse than its release, so that of a healthy one needs no question.
  const parts = rated.filter(
    ({ target, status }) => status !== 'healthy' && (target.slice || ignoreScheduledRuns),
  );
  if (parts.length > 0) {
    const asked = parts.map(({ target }) => target);
    const statuses = await fleet.statuses(asked, { ignoreScheduledRuns });
    parts.forEach((part, at) => (part.status = statuses[at]));
  }

  const sorted = ([] as typeof rated).concat(
    ...STATUSES.map(wanted => rated.filter(({ status }) => status === wanted)),
  );
  const { page, nextCursor } = pageOfSorted(
    sorted,
    ({ target, status }) => sortKey([STATUSES.indexOf(status!)], nameFirst(target.ref)),
    { limit, cursor },
  );
  const others = sorted.map(({ status }) => status!);
  others.splice(sorted.indexOf(page[0]), page.length);
  return { page: page.map(({ target }) => target), nextCursor, others };
}
