import { pace } from '@gitops-health/core';
import {
  compareImpact,
  IMPACTS,
  STATUSES,
  worstStatus,
  type Cause,
  type Impact,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import { isShared } from '../claims/ReleaseFacts';
import { intersectWith } from '../claims/scopes';
import type { Holding } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import { urgencyOrder } from './environments';
import { descending, sortKey } from './paging';
import type { Selected } from './selection';
import type { Sources } from './types';

/** A report with this many causes may have left others out. */
const CAUSES_IN_A_REPORT = 10;

/** One release under one of its causes. */
export interface Member extends Holding {
  causeId: string;
  /** Where it is at hand already, since the report of a large release is dear. */
  cause?: Cause;
  status: Status;
  impact?: Impact;
  environment?: string;
  holdsUp: number;
  /** How far it is from the release of the root cause. */
  depth: number;
}

export interface Group {
  key: string;
  status: Status;
  impact?: Impact;
  environment?: string;
  /** The nearest to the root cause first. */
  members: Member[];
}

/** Groups by root cause. The keys sort by environment, impact, and how much each holds up. */
export async function groupByCause(
  sources: Sources,
  releases: Selected[],
  statuses: readonly Status[],
): Promise<Group[]> {
  const byCause = new Map<string, Member[]>();
  const add = (member: Member | undefined): void => {
    if (!member || !statuses.includes(member.status)) return;
    const members = byCause.get(member.causeId) ?? [];
    byCause.set(member.causeId, members);
    members.push(member);
  };
  const shared: Selected[] = [];
  await forEachPaced(
    releases.filter(({ status }) => status !== 'healthy'),
    release => (isShared(release.facts) ? shared.push(release) : add(underWorst(sources, release))),
  );
  for (const release of shared) (await underEachCause(sources, release)).forEach(add);

  const groups: Group[] = [];
  await forEachPaced(byCause.values(), members =>
    groups.push(toGroup(members, sources.settings.environments)),
  );
  return groups;
}

export function causesOf({ fleet }: Sources, { ref, slice }: Holding): Cause[] {
  const diagnosis = fleet.report(ref, { slice })?.diagnosis;
  if (!diagnosis) return [];
  const { others, lastChange, ...worst } = diagnosis;
  return [worst, ...others];
}

function underWorst({ fleet }: Sources, { ref, slice, facts }: Selected): Member | undefined {
  const brief = fleet.brief(ref, { slice });
  if (!brief?.causeId) return undefined;
  return { ...brief, causeId: brief.causeId, ref, slice, environment: facts.environment };
}

/** Where several entities share a release, one team's fault must not hide another's. */
async function underEachCause(sources: Sources, release: Selected): Promise<Member[]> {
  const worst = underWorst(sources, release);
  if (!worst) return [];
  const members = new Map<string, Member>();
  for (const cause of causesOf(sources, release)) {
    const { id: causeId, status, impact, holdsUp } = cause;
    const depth = cause.release === release.ref ? 0 : 1;
    const other = { ...worst, causeId, status, impact, holdsUp: holdsUp.count, depth };
    members.set(causeId, { ...(causeId === worst.causeId ? worst : other), cause });
  }

  const narrow = intersectWith(release);
  await forEachPaced(members.size < CAUSES_IN_A_REPORT ? [] : release.facts.claims, claim => {
    const slice = claim.slice && narrow(claim)?.slice;
    const member = slice && underWorst(sources, { ...release, slice });
    if (member && !members.has(member.causeId)) members.set(member.causeId, member);
  });
  await pace();
  return [...members.values()];
}

function toGroup(members: Member[], environments: string[]): Group {
  members.sort((a, b) => a.depth - b.depth || (a.ref < b.ref ? -1 : 1));
  const urgency = (environment?: string): number => urgencyOrder(environments, environment);
  let [{ environment, impact }] = members;
  let holdsUp = members.length - 1;
  for (const member of members) {
    if (urgency(member.environment) < urgency(environment)) environment = member.environment;
    if (compareImpact(member.impact, impact) < 0) impact = member.impact;
    holdsUp = Math.max(holdsUp, member.holdsUp);
  }
  const status = worstStatus(members.map(member => member.status));
  const ranks = [
    urgency(environment),
    impact ? IMPACTS.indexOf(impact) : IMPACTS.length,
    descending(holdsUp),
    STATUSES.indexOf(status),
  ];
  return { key: sortKey(ranks, members[0].causeId), status, impact, environment, members };
}
