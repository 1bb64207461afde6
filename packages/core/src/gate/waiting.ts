// What the gate says while it has no verdict.
import { type Cause, type ReleaseReport, shortRevision } from '../model';
import type { Subject } from './arrival';
import { causesOf, diagnosisOf } from './faults';
import { describeWanted } from './matching';
import type { GateDecision } from './types';
import { renderFailureOf } from './unrendered';

export const READING_GIT = 'ReadingGit';

export function notArrived(subject: Subject): GateDecision {
  return waiting(subject, 'NotArrived', whatIsAwaited(subject));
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
  const { goal, release } = subject;
  const { toolTitle } = release;
  const wanted = describeWanted(goal.wanted);
  const [reason, message] = ((): [string, string] => {
    if (!finished && release.attempt.phase === 'running') {
      return ['ToolRunning', 'The deploy is in progress.'];
    }
    if (!finished)
      return [
        'ToolPending',
        release.attempt.waitingFor ?? `${toolTitle} has not started to deploy ${wanted}.`,
      ];
    if (release.workloads !== 'unseen') return ['NotReady', 'The workloads are not ready yet.'];
    return goal.trustController
      ? ['ControllerNotReady', `${toolTitle} reports ${release.controller.word}.`]
      : ['WorkloadsUnseen', `${toolTitle} has finished, but the workloads are not visible.`];
  })();
  if (causes.length === 0) return waiting(subject, reason, message);
  const diagnosis = diagnosisOf(release, causes);
  return { ...waiting(subject, reason, message), diagnosis, ofThisDeploy: true };
}

export function readingGit(): GateDecision {
  return { outcome: 'waiting', reason: READING_GIT, message: 'Ready. Reading the Git checkout.' };
}

/** What the release has instead of what is wanted. */
export function insteadOfWanted({ goal, release }: Subject, revision: string | undefined): string {
  if (goal.wanted.type === 'image') return release.images.join(', ');
  return revision ? `revision ${shortRevision(revision)}` : '';
}

function waiting({ release }: Subject, reason: string, message: string): GateDecision {
  const hint = hintFor(release, reason);
  return { outcome: 'waiting', reason, message, hint, diagnosis: release.diagnosis };
}

function hintFor(release: ReleaseReport, reason: string): string | undefined {
  const stuck = causesOf(release).find(({ action }) => action?.name === 'terminate');
  if (stuck) return [stuck.advice, stuck.command].filter(Boolean).join(' ');
  if (reason !== 'NotArrived' || !renderFailureOf(release)) return undefined;
  return 'Rendering was already failing before this wait began, and the error does not name a commit. Still waiting, because the wanted commit may be the fix.';
}
