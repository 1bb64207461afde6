// Controllers skip commits, so a later one often stands in for the wanted one. When may it?
import { commitIn, shortRevision } from '../model';
import { listed } from '../util/words';
import type { Subject } from './arrival';
import { describeWanted, namesRevision } from './matching';
import type { UndoneFiles } from './types';

export function isWanted({ goal: { wanted } }: Subject, revision: string | undefined): boolean {
  if (wanted.type !== 'revision' || revision === undefined) return false;
  return wanted.names.some(name => namesRevision(name, revision));
}

/** Whether a revision is the wanted one, or a later commit that has kept its change. */
export function includesWanted(subject: Subject, revision: string): boolean {
  if (isWanted(subject, revision)) return true;
  return isLater(subject, revision) && !reverts(subject, revision) && !isPinnedToWanted(subject);
}

/** The later commit that the tool has moved to, if that undoes the wanted change. */
export function revertOf(subject: Subject): string | undefined {
  const { phase, revisions, applied } = subject.release.attempt;
  const stillRuns = phase === 'pending' && applied.some(each => includesWanted(subject, each));
  if (stillRuns || isPinnedToWanted(subject)) return undefined;
  return revisions.find(revision => isLater(subject, revision) && reverts(subject, revision));
}

export function describeRevert(subject: Subject, revision: string): string {
  const files = listed(undoneIn(subject, revision).undone);
  return `The wanted ${describeWanted(subject.goal.wanted)} was reverted: the later revision ${shortRevision(revision)} undoes its change to ${files}.`;
}

/** What a release that passes runs, where that is not the wanted revision itself. */
export function describeLaterRun(subject: Subject): string | undefined {
  const later = subject.release.attempt.applied.find(
    revision => isLater(subject, revision) && includesWanted(subject, revision),
  );
  if (!later) return undefined;
  const { undone } = undoneIn(subject, later);
  const except = undone.length > 0 ? ` but undoes its change to ${listed(undone)}` : '';
  return `The release runs revision ${shortRevision(later)}, a later commit that contains the wanted ${describeWanted(subject.goal.wanted)}${except}`;
}

/** For a failure after what is wanted has arrived: a sentence, if the tool has gone past it. */
export function describeLaterFailure(subject: Subject): string | undefined {
  const { goal, release } = subject;
  const { revisions, skippedSync } = release.attempt;
  const lastSynced = skippedSync?.folders.map(folder => folder.lastSynced) ?? [];
  if (goal.wanted.type !== 'revision' || revisions.length === 0) return undefined;
  if ([...revisions, ...lastSynced].some(each => isWanted(subject, each))) return undefined;
  const later = revisions.find(each => isLater(subject, each)) ?? revisions.find(commitIn);
  const what = later ? `revision ${shortRevision(later)}, a later commit` : 'a later change';
  return `The failure is at ${what} than the wanted ${describeWanted(goal.wanted)}, so another change may have caused it.`;
}

function isLater(subject: Subject, revision: string): boolean {
  const ancestry = subject.observation.ancestry?.get(commitIn(revision) ?? '');
  return (
    subject.goal.wanted.type === 'revision' &&
    ancestry === 'contains' &&
    !isWanted(subject, revision)
  );
}

/** A tool that is set to the wanted commit while a later one runs is about to roll back. */
function isPinnedToWanted(subject: Subject): boolean {
  const { revision, source, attempt } = subject.release;
  return [revision.wanted, source?.ref, ...attempt.revisions].some(each => isWanted(subject, each));
}

function reverts(subject: Subject, revision: string): boolean {
  const { undone, kept } = undoneIn(subject, revision);
  return undone.length > 0 && kept.length === 0;
}

/** One commit may change many releases. Where it changes this one's folder, only that part matters. */
function undoneIn({ observation, release }: Subject, revision: string): UndoneFiles {
  const all = observation.undone?.get(commitIn(revision) ?? '') ?? { undone: [], kept: [] };
  const folder = release.source?.path?.split('/').filter(part => part && part !== '.') ?? [];
  const isOwn = (file: string): boolean => folder.every((part, at) => file.split('/')[at] === part);
  const own = { undone: all.undone.filter(isOwn), kept: all.kept.filter(isOwn) };
  return own.undone.length + own.kept.length > 0 ? own : all;
}
