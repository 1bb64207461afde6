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
  const waits =
    stuck &&
    release.deletion !== 'keeps' &&
    record.finalizers.some(name => release.tool.finalizers?.test(name));
  return {
    ...problem,
    path: [],
    ...(waits && whatIsLeft(judging.view, release, record)),
    effect: stuck ? symptomOf() : BLOCKS_APPLY,
  };
}

function whatIsLeft(
  view: View,
  release: Release,
  record: ObjectRecord,
): Partial<Problem> | undefined {
  const terminating = `${named(record)} has been terminating${sinceWords(record.deletedAt)}`;
  const going: Member[] = [];
  const running: Member[] = [];
  const hidden: Member[] = [];
  for (const member of release.members) {
    if (member.foreign || member.hook || objectKey(member) === record.key) continue;
    const lookup = view.kinds.isReadWhole(member) ? view.find(member) : undefined;
    if (!lookup || lookup.state === 'unseen') hidden.push(member);
    else if (lookup.state === 'missing') continue;
    else if (lookup.record.deletedAt !== undefined) going.push(member);
    else if (isWorkload(member) && !release.tool.keepsOnDeletion?.(lookup.record))
      running.push(member);
  }

  if (going.length > 0) {
    return {
      summary: `${terminating}, and its finalizer waits for ${listed(going.map(named))} to go.`,
      advice: `Find out what keeps ${named(going[0])}. ${KEEP_FINALIZER}`,
      command: finalizersCommand(going.slice(0, MAX_NAMED)),
      path: [going[0]],
    };
  }
  // Later waves are deleted first, so a workload that still runs may only be waiting for its turn.
  const next = maxBy(running, ({ wave }) => wave);
  const suspects = hidden.filter(({ wave = 0 }) => !next || wave > (next.wave ?? 0));
  if (suspects.length > 0) {
    return {
      summary: `${terminating}. Its finalizer waits for its objects to go, and what is left cannot be seen from here: probably ${listed(suspects.map(named))}.`,
      advice: `Look for the object that is still there, and for the finalizer that holds it. If there is none, check that the controller of ${named(record)} runs. ${KEEP_FINALIZER}`,
      command: finalizersCommand(suspects.slice(0, MAX_NAMED)),
      path: suspects.length === 1 ? suspects : [],
    };
  }
  return (
    next && {
      summary: `${terminating}, and its finalizer stays until ${listed(running.map(named))} ${running.length > 1 ? 'have' : 'has'} been deleted.`,
      advice: `Check that its controller runs, and read that controller’s log. ${KEEP_FINALIZER}`,
    }
  );
}
