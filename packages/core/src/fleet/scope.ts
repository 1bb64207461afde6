import { isInScope, type Link, type Scope } from '../diagnosis/verdict';
import { objectKey, refOf } from '../store/record';
import type { Member } from '../release/Release';
import { groupBy, memoize, unique } from '../util/collections';
import type { Judged } from '../diagnosis/Releases';

/** Narrows a report. @public */
export interface ReportScope {
  /** The refs of the workloads that an entity holds. */
  slice?: readonly string[];
  /** Leave out the runs of CronJobs, as a deploy gate does. */
  ignoreScheduledRuns?: boolean;
}

/** Above this, a release may have so many slices that a scan for each would add up. */
const SCANNED_MEMBERS = 50;

const placesByName = memoize((members: readonly Member[]) =>
  groupBy(members.keys(), at => members[at].name),
);

/** In the release's own order. */
export function membersIn({ release }: Judged, { slice }: ReportScope): readonly Member[] {
  const { members } = release;
  if (!slice) return members;
  const refs = new Set(slice);
  const candidates = members.length > SCANNED_MEMBERS ? namesakes(members, slice) : members;
  return candidates.filter(member => refs.has(refOf(member)));
}

function namesakes(members: readonly Member[], refs: readonly string[]): Member[] {
  const places = placesByName(members);
  return unique(refs.map(ref => ref.slice(ref.lastIndexOf('/') + 1)))
    .flatMap(name => places.get(name) ?? [])
    .sort((a, b) => a - b)
    .map(at => members[at]);
}

export function scopeOf(members: readonly Member[], scope: ReportScope): Scope {
  const { slice, ignoreScheduledRuns } = scope;
  return { members: slice && new Set(members.map(objectKey)), ignoreScheduledRuns };
}

/** The causes that are reported, the worst first. */
export function linksIn({ verdict }: Judged, scope: Scope): Link[] {
  return verdict.causes.filter(link => link.status !== 'healthy' && isInScope(link, scope));
}
