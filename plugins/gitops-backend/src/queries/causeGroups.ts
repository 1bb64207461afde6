import {
  groupByCause,
  IMPACTS,
  STATUSES,
  type CauseOccurrence,
  type CauseOverview,
  type SharedBackend,
} from '@gitops-health/plugin-gitops-common';
import { isShared } from '../claims/ReleaseFacts';
import type { ReleaseScope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import { urgencyOrder } from './environments';
import { descending, sortKey } from './paging';
import type { ReleaseFilter, Sources } from './types';

const BROKEN = ['failing', 'blocked', 'unknown', 'outdated'];

interface Rank {
  key: string;
  environment?: string;
}

/** The releases that have one cause, or several that blame one backend. */
export interface Group extends Rank {
  causeId: string;
  overview: CauseOverview;
  occurrences: (ReleaseScope & CauseOccurrence)[];
  backend?: SharedBackend;
}

const ranks = new WeakMap<CauseOverview, Rank>();

/** Puts each release under its worst cause. Neither the groups nor their occurrences are sorted. */
export async function causeGroups(
  sources: Sources,
  unhealthy: ReleaseScope[],
  { cause, status }: ReleaseFilter,
): Promise<Group[]> {
  const { causes, claims } = sources;
  const byCause = new Map<string, Group['occurrences']>();
  await forEachPaced((await causes.occurrences(unhealthy)).entries(), ([at, all = []]) => {
    const { ref, slice } = unhealthy[at];
    // Where several entities share a release, one team's fault must not hide another's.
    const hasSeveral = all.length > 1 && (cause || isShared(claims.facts(ref)));
    for (const found of hasSeveral ? all : all.slice(0, 1)) {
      if (!(status ?? BROKEN).includes(found.status)) continue;
      if (cause && found.causeId !== cause) continue;
      const occurrence = slice ? { ...found, slice } : found;
      if (!byCause.get(found.causeId)?.push(occurrence)) byCause.set(found.causeId, [occurrence]);
    }
  });

  const causeIds = [...byCause.keys()];
  const overviews = await causes.overviews(causeIds);
  // A cause that probably leads to another is shown with that one.
  const linked = new Set(overviews.map(overview => overview?.likelyCause?.id));
  const groups: Group[] = [];
  await forEachPaced(causeIds.entries(), ([at, causeId]) => {
    const overview = overviews[at];
    if (!overview || (!cause && linked.has(causeId))) return;
    const { key, environment } = ranks.get(overview) ?? rankOf(sources, causeId, overview);
    groups.push({ causeId, overview, occurrences: byCause.get(causeId)!, key, environment });
  });
  return groups;
}

/** The release nearest to the root cause first. */
export function withSortedOccurrences(group: Group): Group {
  if (group.backend) return group;
  return { ...group, occurrences: groupByCause(group.occurrences)[0].occurrences };
}

/** The key sorts by status, environment, impact, and how many releases the cause affects. */
export function rankOf(
  { clusters, settings }: Sources,
  causeId: string,
  overview: CauseOverview,
): Rank {
  const { status, impact, count, clusters: names } = overview;
  const urgency = (name?: string): number => urgencyOrder(settings.environments, name);
  const [environment] = names
    .map(name => clusters.settings(name)?.environment)
    .sort((a, b) => urgency(a) - urgency(b));
  const order = [
    STATUSES.indexOf(status),
    urgency(environment),
    impact ? IMPACTS.indexOf(impact) : IMPACTS.length,
    descending(count),
  ];
  const rank = { environment, key: sortKey(order, causeId) };
  ranks.set(overview, rank);
  return rank;
}
