// Has what is wanted reached a release, and has its tool finished with it?
import { commitIn, parseRevision, type ReleaseReport } from '../model';
import { includesWanted } from './laterCommits';
import { commitsOf, isImage } from './matching';
import type { GateGoal, GateObservation, ReleaseMemory } from './types';

/** One release, with all that its verdict rests on. */
export interface Subject {
  goal: GateGoal;
  observation: GateObservation;
  release: ReleaseReport;
  /** Absent if it did not exist when the gate first looked. */
  before?: ReleaseReport;
  firstSeenAt: number;
  memory: ReleaseMemory;
}

/** Whether the tool has taken up anything new since the gate first looked. */
export function hasMoved({ release, before }: Subject): boolean {
  if (!before) return true;
  const { attempt, fingerprint } = release;
  return (
    attempt.id !== before.attempt.id ||
    attempt.revisions.some(revision => !before.attempt.revisions.includes(revision)) ||
    Boolean(fingerprint && before.fingerprint && fingerprint !== before.fingerprint)
  );
}

export function hasWanted(subject: Subject): boolean {
  const { goal, observation, release } = subject;
  // The same version may have been deployed before. Until the command acts, that is all there is.
  if (observation.command && observation.command !== 'succeeded' && !hasMoved(subject))
    return false;
  const { wanted } = goal;
  const { revisions, applied, id } = release.attempt;
  switch (wanted.type) {
    case 'revision':
      return [...revisions, ...applied].some(revision => includesWanted(subject, revision));
    case 'image':
      return release.images.some(image => isImage(wanted.image, image));
    case 'change':
      // Where attempts cannot be told apart, as without Helm's records, the command's exit code decides.
      return hasMoved(subject) || (id === undefined && revisions.length === 0);
    default:
      return !isBehindSource(release);
  }
}

/** Whether its last attempt is for an older revision than its source has by now. */
export function isBehindSource({ revision: { wanted }, attempt }: ReleaseReport): boolean {
  const known = [...attempt.revisions, ...attempt.applied];
  return wanted !== undefined && attempt.revisions.length > 0 && !known.includes(wanted);
}

/** Whether the tool is done with what is wanted, hooks included. Ask only once it has arrived. */
export function hasFinished(subject: Subject): boolean {
  const { goal, release, memory } = subject;
  const { phase, revisions, applied, checking } = release.attempt;
  // A shared release may wait for, or fail on, a workload outside this slice.
  if (release.slice && (checking || (phase === 'failed' && hasNoFault(release)))) return true;
  if (phase === 'rolled-back')
    return isRollbackWanted(subject) && release.controller.says === 'well';
  if (goal.wanted.type !== 'revision') return phase === 'succeeded';

  const done = applied.filter(revision => includesWanted(subject, revision));
  if (done.length === 0) return false;
  if (phase === 'succeeded') return true;
  if (done.some(revision => revisions.includes(revision))) return false;
  // In a busy repository the tool soon starts on the next commit. But Argo CD also calls a
  // later commit Synced while a hook of this one still runs, so we must have seen it move on.
  if (phase === 'running') return done.some(revision => memory.attempted.includes(revision));
  return phase === 'pending' && revisions.length > 0;
}

/** A rollback that was there before the wait has not undone this deploy: it is what the release targets. */
export function isRollbackWanted({ goal, release, before }: Subject): boolean {
  if (goal.rollsBack) return true;
  const { wanted } = goal;
  const { attempt, controller, revision } = release;
  if (controller.says === 'failed' || attempt.id !== before?.attempt.id) return false;
  if (wanted.type === 'revision') return wanted.names.includes(revision.wanted ?? '');
  return wanted.type === 'current';
}

/** Whether something else has taken the place of what is wanted. Ask only while that is absent. */
export function isSuperseded(subject: Subject): boolean {
  const { goal, observation, release, before, memory } = subject;
  if (goal.wanted.type === 'image')
    return Boolean(memory.arrived) && release.workloads !== 'unseen';
  if (goal.wanted.type !== 'revision' || release.attempt.phase === 'pending') return false;
  if (!namesAttempt(subject)) return false;

  const ancestries = commitsOf([release]).map(commit => observation.ancestry?.get(commit));
  if (ancestries.includes(undefined)) return false;
  if (memory.arrived) return true;
  // It may have skipped the wanted commit. Only the checkout can say that it will never come.
  const known = before ? commitsOf([before]) : commitsOf([release]);
  return release.attempt.applied
    .flatMap(revision => commitIn(revision) ?? [])
    .some(commit => !known.includes(commit) && observation.ancestry?.get(commit) === 'diverged');
}

/** False where the tool cannot say which revision it has: Argo CD gives a branch for one that it cannot render. */
export function namesAttempt({ release }: Subject): boolean {
  return release.attempt.revisions.some(
    revision => parseRevision(revision).hash !== undefined || /\d/.test(revision),
  );
}

function hasNoFault({ status }: ReleaseReport): boolean {
  return status !== 'failing' && status !== 'blocked';
}
