// What the gate says while it has no verdict.
import { type Cause, type ReleaseReport, shortRevision } from '../model';
import type { Subject } from './arrival';
import { causesOf, diagnosisOf } from './faults';
import { describeWanted } from './matching';
import type { GateDecision } from './types';
import { renderFailureOf } from './unrendered';

export const READING_GIT = 'ReadingGit';

export function waiting(reason: string, message: string): GateDecision {
  return { outcome: 'waiting', reason, message };
}

export function notArrived(subject: Subject): GateDecision {
  return waitingOn(subject, 'NotArrived', whatIsAwaited(subject));
}

function whatIsAwaited(subject: Subject): string {
  const { goal, observation, release } = subject;
  if (goal.wanted.type === 'change' && observation.command === 'succeeded') {
    return 'The command has ended, but no new deploy has started. If the command is not expected to change anything, add --current.';
  }
  const has = insteadOfWanted(subject, release.revision.running);
  const why = release.attempt.waitingFor ? ` ${release.attempt.waitingFor}` : '';
  return `Waiting for ${describeWanted(goal.wanted)}${has ? `; the release runs ${has}` : ''}.${why}`;
}

export function inProgress(subject: Subject, finished: boolean, causes: Cause[]): GateDecision {
  const [reason, message] = progressOf(subject, finished);
  if (causes.length === 0) return waitingOn(subject, reason, message);
  const diagnosis = diagnosisOf(subject.release, causes);
  return { ...waitingOn(subject, reason, message), diagnosis, ofThisDeploy: true };
}

function progressOf(
  { goal, release }: Subject,
  finished: boolean,
): [reason: string, message: string] {
  const { toolTitle, attempt, workloads, controller } = release;
  if (!finished) {
    if (attempt.phase === 'running') return ['ToolRunning', 'The deploy is in progress.'];
    const notStarted = `${toolTitle} has not started to deploy ${describeWanted(goal.wanted)}.`;
    return ['ToolPending', attempt.waitingFor ?? notStarted];
  }
  if (workloads !== 'unseen') return ['NotReady', 'The workloads are not ready yet.'];
  return goal.trustController
    ? ['ControllerNotReady', `${toolTitle} reports ${controller.word}.`]
    : ['WorkloadsUnseen', `${toolTitle} has finished, but the workloads are not visible.`];
}

export function readingGit(): GateDecision {
  return waiting(READING_GIT, 'Ready. Reading the Git checkout.');
}

/** What the release has instead of what is wanted. */
export function insteadOfWanted({ goal, release }: Subject, revision: string | undefined): string {
  if (goal.wanted.type === 'image') return release.images.join(', ');
  return revision ? `revision ${shortRevision(revision)}` : '';
}

function waitingOn({ release }: Subject, reason: string, message: string): GateDecision {
  const hint = hintFor(release, reason);
  return { ...waiting(reason, message), hint, diagnosis: release.diagnosis };
}

function hintFor(release: ReleaseReport, reason: string): string | undefined {
  const stuck = causesOf(release).find(({ action }) => action?.name === 'terminate');
  if (stuck) return [stuck.advice, stuck.command].filter(Boolean).join(' ');
  if (reason !== 'NotArrived' || !renderFailureOf(release)) return undefined;
  return 'Rendering was already failing before this wait began, and the error does not name a commit. Still waiting, because the wanted commit may be the fix.';
}
