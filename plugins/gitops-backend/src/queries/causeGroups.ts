import {
  compareImpact,
  IMPACTS,
  STATUSES,
  worstStatus,
  type Cause,
  type Impact,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import type { Holding } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import { urgencyOrder } from './environments';
import { descending, sortKey } from './paging';
import type { Selected } from './selection';
import type { Sources } from './types';

/** One release under one of its causes. */
export interface Member extends Holding {
  causeId: string;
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
  await forEachPaced(releases, release => {
    if (release.status === 'healthy') return;
    for (const member of membershipsOf(sources, release)) {
      if (!statuses.includes(member.status)) continue;
      const members = byCause.get(member.causeId) ?? [];
      byCause.set(member.causeId, members);
      members.push(member);
    }
  });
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

function membershipsOf(sources: Sources, { ref, slice, facts }: Selected): Member[] {
  const { causeId, ...brief } = sources.fleet.brief(ref, { slice }) ?? {};
  if (!causeId || !('status' in brief)) return [];
  const worst: Member = { ref, slice, environment: facts.environment, causeId, ...brief };
  // Where several entities share a release, one team's fault must not hide another's.
  if (facts.claims.filter(claim => claim.slice).length < 2) return [worst];
  const others = causesOf(sources, { ref, slice }).filter(cause => cause.id !== causeId);
  return [
    worst,
    ...others.map(({ id, status, impact, holdsUp, release }) => ({
      ...worst,
      causeId: id,
      status,
      impact,
      holdsUp: holdsUp.count,
      depth: release === ref ? 0 : 1,
    })),
  ];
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
