import { REASONS } from '../health/reasons';
import type { Cause } from '../model';
import { listed } from '../util/words';
import {
  hasFinished,
  hasMoved,
  hasWanted,
  isRollbackWanted,
  isSuperseded,
  type Subject,
} from './arrival';
import {
  causesOf,
  causesOfDeploy,
  countsNow,
  diagnosisOf,
  faultsBeforeArrival,
  isFault,
  optionalTime,
  predates,
} from './faults';
import { describeLaterFailure, describeLaterRun, describeRevert, revertOf } from './laterCommits';
import { commitsOf, describeWanted } from './matching';
import type { GateDecision, ReleaseMemory } from './types';
import { renderFaultsOfDeploy } from './unrendered';
import { inProgress, insteadOfWanted, notArrived, READING_GIT, readingGit } from './waiting';

export interface ReleaseVerdict {
  decision: GateDecision;
  memory: ReleaseMemory;
  /** Its tool is done with what is wanted. */
  finished: boolean;
}

export const SUSPENDED = 'Suspended';

export function decideRelease(given: Subject): ReleaseVerdict {
  const present = hasWanted(given);
  const subject = { ...given, memory: remember(given, present) };
  const finished = present && hasFinished(subject);
  const decision =
    ifReverted(subject) ?? (present ? onceArrived(subject, finished) : whileAbsent(subject));
  const passed =
    decision.outcome === 'succeeded' ||
    (decision.reason === READING_GIT && Boolean(given.memory.passed));
  return {
    decision: { ...decision, release: given.release.ref },
    memory: { ...subject.memory, passed },
    finished: finished || passed,
  };
}

function remember(subject: Subject, present: boolean): ReleaseMemory {
  const { release, memory, observation } = subject;
  const { phase, revisions } = release.attempt;
  const begun = present && phase !== 'pending';
  const shown = [release.revision.running, release.revision.wanted].flatMap(name => name ?? []);
  // Only a named revision is surely one deploy from one attempt to the next.
  const earlier = subject.goal.wanted.type === 'revision' ? memory.startedAt : undefined;
  const startedAt = earlier ?? (begun ? optionalTime(release.attempt.startedAt) : undefined);
  const causes = present ? causesOfDeploy({ ...subject, memory: { ...memory, startedAt } }) : [];
  return {
    ...memory,
    arrived: memory.arrived || present,
    startedAt,
    revisionsSeen: [...new Set([...memory.revisionsSeen, ...shown])],
    attempted: [...new Set([...memory.attempted, ...(phase === 'pending' ? [] : revisions)])],
    // A crash loop is not visible between restarts, so what was seen once is kept.
    faultSince: {
      ...Object.fromEntries(causes.filter(isFault).map(({ id }) => [id, observation.now])),
      ...memory.faultSince,
    },
  };
}

function ifReverted(subject: Subject): GateDecision | undefined {
  // The command may be about to bring the wanted commit back.
  if (subject.observation.command === 'running' && !hasMoved(subject)) return undefined;
  const revert = revertOf(subject);
  return revert ? superseded('Reverted', describeRevert(subject, revert)) : undefined;
}

function whileAbsent(subject: Subject): GateDecision {
  const { goal, release, memory } = subject;
  const undone = memory.arrived ? ifUndone(subject) : undefined;
  if (undone) return undone;
  const overtaken = ifOvertaken(subject);
  if (overtaken) return overtaken;

  if (isSuperseded(subject)) {
    const by = insteadOfWanted(subject, release.revision.wanted ?? release.revision.running);
    const message = `The wanted ${describeWanted(goal.wanted)} was replaced by ${by || 'another deploy'}.`;
    return superseded('Superseded', message);
  }
  return (
    ifFaulty(subject, [
      ...new Set([...faultsBeforeArrival(subject), ...renderFaultsOfDeploy(subject)]),
    ]) ??
    ifSuspended(subject, cause => cause.workload === undefined, release.attempt.heldBy) ??
    notArrived(subject)
  );
}

/** It passed, and another revision arrived while the gate was confirming that. */
function ifOvertaken(subject: Subject): GateDecision | undefined {
  const { goal, observation, release, memory } = subject;
  if (!memory.passed || goal.wanted.type !== 'revision' || !isReady(subject)) return undefined;
  const ancestries = commitsOf([release]).map(commit => observation.ancestry?.get(commit));
  if (observation.ancestry && ancestries.includes(undefined)) return readingGit();
  if (ancestries.length > 0 && ancestries.every(it => it === 'precedes' || it === 'diverged'))
    return undefined;
  const now = insteadOfWanted(subject, release.revision.running) || 'another revision';
  const message = `The wanted ${describeWanted(goal.wanted)} was ready. The release now runs ${now}, which is ready too.`;
  return { outcome: 'succeeded', reason: 'Ready', message };
}

function onceArrived(subject: Subject, finished: boolean): GateDecision {
  const causes = causesOfDeploy(subject);
  const faults = causes.filter(isFault);
  // A blocked next revision does not matter if this one is applied and ready.
  const isOnlyBlocked = faults.every(
    cause => cause.status === 'blocked' && !belongsToChild(subject, cause),
  );
  if (finished && isOnlyBlocked && isReady(subject))
    return ifHooksSkipped(subject) ?? success(subject);

  const failed =
    ifUndone(subject) ??
    ifFaulty(subject, faults) ??
    (finished ? ifFaulty(subject, causes.filter(hasOtherImage)) : undefined) ??
    (finished && subject.release.slice ? undefined : ifToolFailed(subject, causes));
  if (failed) {
    const later = describeLaterFailure(subject);
    return later ? { ...failed, message: `${failed.message} ${later}` } : failed;
  }
  return (
    ifSuspended(subject, cause => finished === (cause.workload !== undefined)) ??
    inProgress(subject, finished, causes)
  );
}

/** Waiting does not make such a workload run what was deployed. */
function hasOtherImage({ reason }: Cause): boolean {
  return reason === REASONS.ImageChangedByHand.code;
}

function ifHooksSkipped(subject: Subject): GateDecision | undefined {
  const { goal, observation, release } = subject;
  const { skippedSync } = release.attempt;
  if (!skippedSync || !observation.changedHooks || goal.wanted.type !== 'revision')
    return undefined;
  // The command may be the one that syncs.
  if (observation.command === 'running') return undefined;
  const files = observation.changedHooks.get(release.ref);
  if (!files) return readingGit();
  if (files.length === 0) return undefined;
  const message =
    `The hook in ${listed(files)} has changed since the last sync, and has not run: ` +
    `changing only a hook does not start a sync. Run this against cluster ${release.cluster}: ${skippedSync.command}`;
  return { ...failure(subject, 'HookNotRun', message, []), needsConfirmation: true };
}

function belongsToChild({ observation, release }: Subject, cause: Cause): boolean {
  return observation.releases.some(it => it.ref === cause.release && it.parent === release.ref);
}

function isReady({ goal, release }: Subject): boolean {
  if (release.workloads !== 'unseen') return release.workloads === 'ready';
  return goal.trustController && release.controller.says === 'well';
}

function success(subject: Subject): GateDecision {
  const { goal, release } = subject;
  const ready =
    release.workloads === 'ready'
      ? 'its workloads are ready'
      : `${release.toolTitle} reports ${release.controller.word}. The workloads are not visible`;
  const runs = describeLaterRun(subject) ?? `The release runs ${describeWanted(goal.wanted)}`;
  return { outcome: 'succeeded', reason: 'Ready', message: `${runs}, and ${ready}.` };
}

function ifUndone(subject: Subject): GateDecision | undefined {
  const { release } = subject;
  const { phase } = release.attempt;
  if (phase === 'removed') return failure(subject, 'Removed', 'The release was removed.', []);
  if (phase !== 'rolled-back' || isRollbackWanted(subject)) return undefined;
  return failure(subject, 'RolledBack', 'The deploy was rolled back.', causesOf(release));
}

function ifFaulty(subject: Subject, faults: Cause[]): GateDecision | undefined {
  const counted = faults.filter(cause => countsNow(subject, cause) && !isTimedPause(cause));
  if (!subject.goal.failFast || counted.length === 0) return undefined;
  const decision = failure(subject, counted[0].reason, counted[0].summary, counted);
  const mayBeStale = counted.every(cause => predates(subject, cause));
  return { ...decision, needsConfirmation: decision.needsConfirmation || mayBeStale };
}

function ifToolFailed(subject: Subject, causes: Cause[]): GateDecision | undefined {
  const { attempt, controller, toolTitle } = subject.release;
  // Argo CD calls a sync a success, and the Application Degraded later. A new one starts out so too.
  const degraded =
    attempt.phase === 'succeeded' &&
    controller.says === 'failed' &&
    (subject.release.workloads === 'unseen'
      ? subject.goal.trustController
      : !subject.goal.failFast && causes.some(isFault));
  if (attempt.phase !== 'failed' && !degraded) return undefined;
  const detail = controller.message ? `: ${controller.message}` : '.';
  const decision = failure(
    subject,
    'ToolFailed',
    `${toolTitle} reports ${controller.word}${detail}`,
    causes,
  );
  return { ...decision, needsConfirmation: decision.needsConfirmation || degraded };
}

function ifSuspended(
  subject: Subject,
  matters: (cause: Cause) => boolean,
  heldBy?: string,
): GateDecision | undefined {
  const { goal, observation, release } = subject;
  // The command may be the one that resumes it, and a pause does not stop what has begun.
  if (observation.command === 'running' || release.attempt.phase === 'running') return undefined;
  const pauses = causesOf(release).filter(
    cause => cause.status === 'suspended' && !isTimedPause(cause) && matters(cause),
  );
  const message = pauses[0]?.summary ?? heldBy;
  if (!message) return undefined;
  const decision = failure(subject, SUSPENDED, message, pauses);
  return goal.failFast ? decision : { ...decision, outcome: 'waiting' };
}

/** A step of a canary that goes on by itself. A sync window has an end too, but is no part of the rollout. */
function isTimedPause({ workload, until }: Cause): boolean {
  return workload !== undefined && until !== undefined;
}

function superseded(reason: string, message: string): GateDecision {
  return { outcome: 'superseded', reason, message, needsConfirmation: true };
}

function failure(subject: Subject, reason: string, message: string, causes: Cause[]): GateDecision {
  return {
    outcome: 'failed',
    reason,
    message,
    diagnosis: diagnosisOf(subject.release, causes),
    ofThisDeploy: true,
    // What the command did may still be on its way to us.
    needsConfirmation: subject.observation.command !== undefined && !hasMoved(subject),
  };
}
