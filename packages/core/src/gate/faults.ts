// Which of a release's faults are this deploy's, and which are left over from before it?
import type { Cause, Diagnosis, ReleaseReport } from '../model';
import { hasMoved, isBehindSource, namesAttempt, type Subject } from './arrival';

const OPERATOR_MS = 30_000;

export function causesOf({ diagnosis }: ReleaseReport): Cause[] {
  if (!diagnosis) return [];
  const { others, lastChange: _lastChange, change: _change, ...first } = diagnosis;
  return [first, ...others];
}

export function diagnosisOf(release: ReleaseReport, causes: Cause[]): Diagnosis | undefined {
  const [first, ...others] = causes;
  const { id, lastChange, change } = release.diagnosis ?? {};
  return first && { ...first, lastChange, change: first.id === id ? change : undefined, others };
}

export function isFault({ status }: Cause): boolean {
  return status === 'failing' || status === 'blocked';
}

/** The causes, warnings included, that belong to a deploy that has arrived. */
export function causesOfDeploy(subject: Subject): Cause[] {
  return causesOf(subject.release).filter(cause => !isLeftOver(subject, cause));
}

/** The faults that stop a deploy before it shows what it is for. */
export function faultsBeforeArrival(subject: Subject): Cause[] {
  const { goal, release, before } = subject;
  const fresh = causesOf(release).filter(cause => isFault(cause) && !wasThere(subject, cause));
  // An image shows only once it is applied, which a failed hook or a refused apply prevents.
  if (goal.wanted.type === 'image' && hasMoved(subject)) {
    return fresh.filter(cause => !isLeftOver(subject, cause) && !predates(subject, cause));
  }
  const stillOnOldAttempt = namesAttempt(subject) && !keepsAttempt(release, before);
  if (!before || stillOnOldAttempt || before.attempt.phase === 'running') return [];
  // A commit that cannot be rendered never becomes an attempt. It shows as the release's own new fault.
  return fresh.filter(cause => cause.status === 'failing' && cause.chain.length === 1);
}

/** Whether a fault is old enough, and of the kind, to end the wait. */
export function countsNow(subject: Subject, cause: Cause): boolean {
  const { goal, observation, memory } = subject;
  if (awaitsOperator(subject, cause)) return false;
  // A slow start may yet end well, and ending the command would make sure that it does not.
  if (cause.category === 'slow-start' && observation.command === 'running') return false;
  if (!cause.grace || goal.graceMs === 0) return true;
  const since = Math.min(memory.faultSince[cause.id] ?? observation.now, timeOf(cause.since));
  return observation.now >= since + goal.graceMs;
}

/** A custom resource that was unhealthy before the deploy stays so until its operator has seen the fix. */
function awaitsOperator(subject: Subject, cause: Cause): boolean {
  const { release, observation, memory } = subject;
  if (cause.grace !== 'startup' || cause.podCreatedAt || !predates(subject, cause)) return false;
  const seenAt = memory.faultSince[cause.id] ?? -Infinity;
  return observation.now < Math.min(seenAt, timeOf(release.attempt.finishedAt)) + OPERATOR_MS;
}

/** Whether the cause began before this deploy did, by the cluster's clock where that tells. */
export function predates(subject: Subject, cause: Cause): boolean {
  const { release, memory, observation, firstSeenAt } = subject;
  const commandStart = observation.command ? firstSeenAt : undefined;
  const startedAt = memory.startedAt ?? optionalTime(release.attempt.startedAt) ?? commandStart;
  return beganBefore(cause, startedAt) ?? wasThere(subject, cause);
}

function wasThere({ before }: Subject, cause: Cause): boolean {
  return before !== undefined && causesOf(before).some(({ id }) => id === cause.id);
}

function isLeftOver(subject: Subject, cause: Cause): boolean {
  const { release, observation } = subject;
  const { phase, checking, waitingFor } = release.attempt;
  const isOwn = cause.release === release.ref;
  if (!isOwn && isBeingFixed(observation, cause)) return true;
  // A backup that was failing already says nothing of this deploy.
  if (cause.impact === 'none' && (predates(subject, cause) || wasThere(subject, cause)))
    return true;
  if (phase === 'pending') {
    // Its workloads are still those from before. Any other fault keeps this deploy from beginning.
    return isOwn && (cause.workload !== undefined || waitingFor !== undefined);
  }
  // A hook or an earlier wave may run for minutes while the old Pods go on crashing.
  const isApplying = phase === 'running' ? !checking : observation.command === 'running';
  return isApplying && predates(subject, cause);
}

/** Whether the release with the root cause is about to deploy a change that may fix it. */
function isBeingFixed({ releases, related = [] }: Subject['observation'], cause: Cause): boolean {
  const causeRelease = [...releases, ...related].find(({ ref }) => ref === cause.release);
  if (!causeRelease || causesOf(causeRelease).some(({ status }) => status === 'suspended'))
    return false;
  const { phase, checking, startedAt, waitingFor } = causeRelease.attempt;
  if (phase === 'pending' && waitingFor) return true;
  if (cause.workload === undefined) return false;
  if (phase === 'pending' || isBehindSource(causeRelease)) return true;
  return phase === 'running' && !checking && beganBefore(cause, optionalTime(startedAt)) === true;
}

function keepsAttempt({ attempt }: ReleaseReport, before: ReleaseReport | undefined): boolean {
  return attempt.revisions.every(revision => before?.attempt.revisions.includes(revision));
}

function beganBefore(cause: Cause, startedAt: number | undefined): boolean | undefined {
  const began = optionalTime(cause.podCreatedAt ?? cause.since);
  if (began === undefined || startedAt === undefined) return undefined;
  // Kubernetes cuts its times to the second.
  return began < Math.floor(startedAt / 1000) * 1000;
}

export function optionalTime(time: string | undefined): number | undefined {
  return time === undefined ? undefined : Date.parse(time);
}

function timeOf(time: string | undefined): number {
  return optionalTime(time) ?? Infinity;
}
