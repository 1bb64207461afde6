import { STATUSES, type ReleasesResponse } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { forEachPaced } from '../util/forEachPaced';
import { urgencyOrder } from './environments';
import { nameFirst, sortKey, takePage } from './paging';
import type { Presenter } from './Presenter';
import { selectReleases, type Selected } from './selection';
import type { ReleaseFilter, Sources } from './types';

/** An exact match of the search comes first, then the worst status, then the last environment. */
export async function releasesAnswer(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
  filter: ReleaseFilter,
): Promise<ReleasesResponse> {
  // A slice is never worse than its release, so the healthy need not be walked or asked about.
  const among =
    filter.status?.includes('healthy') === false ? sources.releases.unhealthyRefs() : undefined;
  const ranked: { key: string; release: Selected }[] = [];
  await forEachPaced(await selectReleases(sources, viewer, filter, among), release => {
    const { ref, status, identity, isExact } = release;
    if (filter.status && !filter.status.includes(status)) return;
    const urgency = urgencyOrder(sources.settings.environments, identity.environment);
    const ranks = [isExact ? 0 : 1, STATUSES.indexOf(status), urgency];
    ranked.push({ release, key: sortKey(ranks, nameFirst(ref)) });
  });
  const { page, nextCursor } = takePage(ranked, filter);
  const reports = await sources.fleet.reports(
    page.map(({ release: { ref, slice } }) => ({ ref, slice })),
  );
  const releases = await presenter.releases(
    viewer,
    reports.flatMap(report => report ?? []),
  );
  const guessed = page.some(({ release }) => release.isGuess) || undefined;
  return { releases, total: ranked.length, nextCursor, guessed };
}
