import { remainingObjects } from '../diagnosis/deletion';
import { judgingWith, withOwnGrace } from '../health/Judging';
import { kubectl } from '../health/kubectl';
import { terminatingProblem, waitsForOthers } from '../health/terminating';
import type { ObjectRecord } from '../store/record';
import type { Command } from '../util/shell';
import { foreignFinalizers } from './finalizers';
import type { Rule } from './Rule';

/** The `test` makes it fail, and not remove another finalizer, if the list has changed since. */
function removeFinalizer(record: ObjectRecord, name: string): Command {
  const path = `/metadata/finalizers/${record.finalizers.indexOf(name)}`;
  const patch = [
    { op: 'test', path, value: name },
    { op: 'remove', path },
  ];
  return kubectl('patch', record, '--type=json', '-p', JSON.stringify(patch));
}

export const stuckFinalizer: Rule = {
  name: 'stuck-finalizer',
  needs: 'observed',
  onObject(record, { view, releases }) {
    if (record.deletedAt === undefined) return undefined;
    const own = terminatingProblem(withOwnGrace(judgingWith(view), record), record);
    if (own.status !== 'failing') return undefined;
    // A release that only waits for its objects to go is not the one to free: that would orphan them.
    const judged = view.kinds.isRelease(record)
      ? releases.get(view.kinds.releaseRef(record))
      : undefined;
    const cause = judged?.verdict.causes[0];
    if (cause && (cause.next || cause.problem.path.length > 0)) return undefined;
    const problem = cause?.problem ?? own;
    if (problem.reason !== own.reason) {
      return {
        severity: 'error',
        message: `${own.summary} ${problem.summary}`,
        fix: problem.advice ?? '',
        command: problem.command,
      };
    }
    const waits =
      waitsForOthers(record) || (judged && remainingObjects(view, judged.release, record));
    const [stuck] = waits ? [] : foreignFinalizers(view.kinds, record);
    return {
      severity: 'error',
      message: `${problem.summary} Anything that waits for this deletion is blocked too.`,
      fix: `${problem.advice}${stuck ? ` The command removes ${stuck}, and no other finalizer.` : ''}`,
      command: stuck ? removeFinalizer(record, stuck) : problem.command,
    };
  },
};
