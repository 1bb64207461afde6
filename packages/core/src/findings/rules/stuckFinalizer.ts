import { refOf, type ObjectRecord } from '../../store/record';
import { isReleaseKind } from '../../tools';
import type { Command } from '../../util/shell';
import { judgingWith, withOwnGrace } from '../../workloads/Judging';
import { kubectl } from '../../workloads/kubectl';
import { terminatingProblem, waitsForOthers } from '../../workloads/terminating';
import { foreignFinalizers } from '../finalizers';
import type { Rule } from '../Rule';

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
  onObject(record, { view, releases }) {
    if (record.deletedAt === undefined) return undefined;
    const own = terminatingProblem(withOwnGrace(judgingWith(view), record), record);
    if (own.status !== 'failing') return undefined;
    // A release that only waits for its objects to go is not the one to free: that would orphan them.
    const cause = isReleaseKind(record)
      ? releases.get(refOf(record))?.verdict.causes[0]
      : undefined;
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
    const waits = waitsForOthers(record) || problem.summary !== own.summary;
    const [stuck] = waits ? [] : foreignFinalizers(record);
    return {
      severity: 'error',
      message: `${problem.summary} Whatever waits for its deletion hangs with it.`,
      fix: `${problem.advice}${stuck ? ` The command removes ${stuck}, and no other finalizer.` : ''}`,
      command: stuck ? removeFinalizer(record, stuck) : problem.command,
    };
  },
};
