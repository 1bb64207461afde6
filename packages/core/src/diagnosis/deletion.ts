// A tool keeps its finalizer on a release until the release's objects are gone.
import type { Judging } from '../health/Judging';
import { finalizersCommand } from '../health/kubectl';
import type { Problem } from '../health/Problem';
import { terminatingProblem } from '../health/terminating';
import { isWorkload } from '../kinds/workloads';
import { BLOCKS_APPLY, symptomOf, type ReleaseProblem } from '../release/Effect';
import type { Member, Release } from '../release/Release';
import { objectKey, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { maxBy } from '../util/collections';
import { listed, named, sinceWords } from '../util/words';

const KEEP_FINALIZER =
  'Do not remove the release’s own finalizer: its objects would be left behind.';
const MAX_NAMED = 20;

/** What to say of a release that is being deleted. */
export function deletionProblem(
  judging: Judging,
  release: Release,
  record: ObjectRecord,
): ReleaseProblem {
  const problem = terminatingProblem(judging, record);
  const stuck = problem.status === 'failing';

  return {
    ...problem,
    path: [],
    ...(stuck && remainingObjects(judging.view, release, record)),
    effect: stuck ? symptomOf() : BLOCKS_APPLY,
  };
}

/** The objects that the tool's finalizer on a release still waits for, if any. */
export function remainingObjects(
  view: View,
  release: Release,
  record: ObjectRecord,
): Partial<Problem> | undefined {
  const hasFinalizer = record.finalizers.some(name => release.tool.finalizers?.test(name));
  if (release.deletion === 'keeps' || !hasFinalizer) return undefined;
  const terminating = `${named(record)} has been terminating${sinceWords(record.deletedAt)}`;
  const deleting: Member[] = [];
  const running: Member[] = [];
  const hidden: Member[] = [];
  for (const member of release.members) {
    if (member.foreign || member.hook || objectKey(member) === record.key) continue;
    const lookup = view.kinds.isReadWhole(member) ? view.find(member) : undefined;
    if (!lookup || lookup.state === 'unseen') hidden.push(member);
    else if (lookup.state === 'missing') continue;
    else if (lookup.record.deletedAt !== undefined) deleting.push(member);
    else if (isWorkload(member) && !release.tool.keepsOnDeletion?.(lookup.record))
      running.push(member);
  }

  if (deleting.length > 0) {
    return {
      summary: `${terminating}, and its finalizer waits for ${listed(deleting.map(named))} to be deleted.`,
      advice: `Find out what blocks the deletion of ${named(deleting[0])}. ${KEEP_FINALIZER}`,
      command: finalizersCommand(deleting.slice(0, MAX_NAMED)),
      path: [deleting[0]],
    };
  }
  // Later waves are deleted first, so a workload that still runs may only be waiting for its turn.
  const next = maxBy(running, ({ wave }) => wave);
  const suspects = hidden.filter(({ wave = 0 }) => !next || wave > (next.wave ?? 0));
  if (suspects.length > 0) {
    return {
      summary: `${terminating}. Its finalizer waits for its objects to be deleted. The remaining ones are not visible, and are probably ${listed(suspects.map(named))}.`,
      advice: `Look for the object that is still there, and for the finalizer that blocks its deletion. If there is none, check that the controller of ${named(record)} runs. ${KEEP_FINALIZER}`,
      command: finalizersCommand(suspects.slice(0, MAX_NAMED)),
      path: suspects.length === 1 ? suspects : [],
    };
  }
  return (
    next && {
      summary: `${terminating}, and its finalizer stays until ${listed(running.map(named))} ${running.length > 1 ? 'have' : 'has'} been deleted.`,
      advice: `Check that ${release.tool.title} is running, and read its controller’s log. ${KEEP_FINALIZER}`,
    }
  );
}
