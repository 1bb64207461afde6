// A release among the others. A verdict holds only its next hop, so a chain of thousands costs nothing.
import { isRoutine } from '../health/Problem';
import { REASONS } from '../health/reasons';
import { POD } from '../kinds/pods';
import { JOB, REPLICA_SET } from '../kinds/workloads';
import { compareImpact, compareStatus, type Impact, type Status } from '../model';
import type { ReleaseProblem } from '../release/Effect';
import type { Wait } from '../release/Release';
import { isKind, parseObjectKey, refOf } from '../store/record';
import { groupBy } from '../util/collections';
import type { Assessment } from './assess';

export const MAX_CHAIN = 50;
/** Of a chain that is too long to show, this many releases are kept at each end. */
export const CHAIN_END = 20;
const MAX_BLOCKERS = 10;

/** A root cause, as seen from one release. */
export interface Link {
  ref: string;
  status: Status;
  /** The same for all who share the cause. */
  id: string;
  problem: ReleaseProblem;
  /** The release whose problem it is. */
  root: string;
  via?: Wait['via'];
  next?: Link;
  depth: number;
  /** The release is itself one of the cycle that is the cause. */
  inCycle?: boolean;
  /** Where the far end of a long chain begins. */
  tail?: Link;
}

export interface Verdict {
  status: Status;
  /** Worst first, each cause once. */
  causes: Link[];
  /** What keeps the tool from reporting success, and so blocks the releases that wait for this one. */
  blocking?: Link;
  /** It is one of several releases that wait for each other. */
  inCycle?: boolean;
}

export const HEALTHY: Verdict = { status: 'healthy', causes: [] };

/** Notices are stored under this, so an id that changes with an upgrade is a second notice. */
function causeId(ref: string, { shared, sameAs, path, reason }: ReleaseProblem): string {
  if (sameAs) return `${ref}#${reason.code}/${sameAs}`;
  const cluster = path.at(-1)?.cluster ?? ref.slice(0, ref.indexOf(':'));
  if (shared?.type === 'cluster') return `cluster/${shared.name}#${reason.code}`;
  if (shared)
    return `${/^(registry|host)$/.test(shared.type) ? '' : `${cluster}:`}${shared.type}/${shared.name}`;
  // Pods, and the ReplicaSets and Jobs above them, are replaced while the cause stays.
  const last = path.at(-1);
  const anchor = last && [POD, REPLICA_SET, JOB].some(kind => isKind(last, kind)) ? path[0] : last;
  return `${anchor ? refOf(anchor) : ref}#${reason.code}`;
}

export function ownLink(ref: string, problem: ReleaseProblem): Link {
  return { ref, status: problem.status, id: causeId(ref, problem), problem, root: ref, depth: 0 };
}

/** It is not known whether this blocks anything. */
function isNotVisible({ status, problem }: Link): boolean {
  return status === 'unknown' && (problem.effect.from === 'members' || !problem.effect.blocks);
}

function mayBlock({ next, problem: { status, effect } }: Link): boolean {
  if (next || (status === 'unknown' && effect.stopsApply)) return true;
  return effect.blocks && status !== 'progressing';
}

export function blockedLink(ref: string, { via }: Wait, next: Link): Link {
  const { id, problem, root, depth } = next;
  const tail = depth + 1 < CHAIN_END ? undefined : (next.tail ?? next);
  const status = isNotVisible(next) ? 'unknown' : 'blocked';
  return { ref, status, id, problem, root, via, next, depth: depth + 1, tail };
}

/** A tool's timeout gives way to the fault behind it, and ends that fault's grace period. */
function withoutSymptoms(problems: ReleaseProblem[], blockers: Link[]): ReleaseProblem[] {
  const symptoms = problems.filter(({ effect }) => effect.from === 'symptom');
  let rest = problems.filter(({ effect }) => effect.from !== 'symptom');
  for (const symptom of symptoms) {
    const { member } = symptom.effect;
    const related = rest.filter(
      each =>
        each.effect.from === 'members' &&
        !isRoutine(each) &&
        (!member || each.effect.member === member),
    );
    const deeper =
      related.find(({ status }) => status === 'failing' || status === 'blocked') ??
      related.find(
        ({ status, reason }) => status === 'progressing' && reason !== REASONS.Restarting,
      );
    if (deeper)
      rest = rest.map(problem => (problem === deeper ? explained(deeper, symptom) : problem));
    else if (!blockers.some(link => standsFor(link, symptom))) rest.push(symptom);
  }
  return rest;
}

/** Whether a child's fault is what the tool's report is about. */
function standsFor({ via, next }: Link, { effect: { member } }: ReleaseProblem): boolean {
  return (
    via === 'child' ||
    (member !== undefined && next?.ref === refOf(parseObjectKey(member)) && via === 'child-health')
  );
}

function explained(problem: ReleaseProblem, symptom: ReleaseProblem): ReleaseProblem {
  return {
    ...problem,
    status: problem.status === 'blocked' ? 'blocked' : 'failing',
    countsAt: undefined,
    effect:
      problem.effect.from === 'members' ? { ...problem.effect, blocks: true } : problem.effect,
    followUp: symptom.followUp,
    action: problem.action ?? symptom.action,
    conditions: [...(problem.conditions ?? []), ...(symptom.conditions ?? [])],
  };
}

/** Whether the release's own users are affected. A release that is only blocked keeps serving. */
export function impactOf({ status, next, problem }: Link): Impact | undefined {
  if (status !== 'failing' && status !== 'blocked' && status !== 'outdated') return undefined;
  return (status === 'failing' && !next && problem.impact) || 'deploy-only';
}

function compareLinks(a: Link, b: Link): number {
  return (
    compareStatus(a.status, b.status) ||
    Number(isRoutine(a.problem)) - Number(isRoutine(b.problem)) ||
    compareImpact(impactOf(a), impactOf(b))
  );
}

/** `blockers` are the causes that block the releases that this one is waiting for. */
export function reachVerdict(
  { release, problems }: Assessment,
  blockers: Link[],
  extra: ReleaseProblem[] = [],
): Verdict {
  if (problems.length + blockers.length + extra.length === 0) return HEALTHY;
  const own = [...extra, ...withoutSymptoms(problems, blockers)].map(problem =>
    ownLink(release.ref, problem),
  );
  const distinct = [...groupBy(blockers, ({ id, via }) => `${id}/${via}`).values()].map(
    ([first]) => first,
  );
  const causes = [...own, ...distinct.slice(0, MAX_BLOCKERS)].sort(compareLinks);
  // A running deploy names the children that it waits for.
  const isRunning = release.attempt.phase === 'running';
  const blocking = causes.filter(
    link => mayBlock(link) && !(isRunning && link.via === 'child-health'),
  );
  return {
    status: causes[0]?.status ?? 'healthy',
    causes,
    blocking: blocking.find(link => !isNotVisible(link)) ?? blocking[0],
  };
}

export interface Scope {
  /** The keys of the members that an entity holds. Absent for the whole release. */
  members?: ReadonlySet<string>;
  ignoreScheduledRuns?: boolean;
}

/** A slice has the faults of its own objects, and those that stop the apply. */
export function isInScope(
  { problem: { effect }, via }: Link,
  { members, ignoreScheduledRuns }: Scope,
): boolean {
  if (via) return !members || (via !== 'child' && via !== 'child-health');
  if (ignoreScheduledRuns && effect.from === 'scheduled-run') return false;
  return !members || effect.stopsApply || members.has(effect.member ?? '');
}

/** Ordinary progress, and what a dump left out, are shown only where there is nothing else. */
export function worthShowing(links: Link[]): Link[] {
  return links.filter(
    ({ problem }, index) =>
      index === 0 || !(isRoutine(problem) || problem.reason === REASONS.NotInDump),
  );
}
