import { judgingWith, withOwnGrace } from '../../workloads/Judging';
import { isProtected, terminatingProblem } from '../../workloads/terminating';
import { isReleaseKind } from '../../tools';
import { refOf } from '../../store/record';
import type { Rule } from '../Rule';
import { kubectl } from '../../workloads/kubectl';

export const stuckFinalizer: Rule = {
  name: 'stuck-finalizer',
  onObject(record, { view, releases }) {
    if (record.deletedAt === undefined) return undefined;
    const problem = terminatingProblem(withOwnGrace(judgingWith(view), record), record);
    if (problem.status !== 'failing') return undefined;
    // A release that only waits for its objects to go is not the one to free: that would orphan them.
    const cause = isReleaseKind(record)
      ? releases.get(refOf(record))?.verdict.causes[0]
      : undefined;
    if (cause && (cause.next || cause.problem.path.length > 0)) return undefined;
    const explained = cause && cause.problem.reason !== problem.reason ? cause.problem : undefined;
    if (explained) {
      return {
        severity: 'error',
        message: `${problem.summary} ${explained.summary}`,
        fix: explained.advice ?? '',
        command: explained.command,
      };
    }
    const byHand = record.finalizers.length > 0 && !isProtected(record);
    return {
      severity: 'error',
      message: `${problem.summary} Whatever waits for its deletion hangs with it.`,
      fix: `${problem.advice}${byHand ? ' The command does that.' : ''}`,
      command: byHand
        ? kubectl('patch', record, '--type=merge', '-p', '{"metadata":{"finalizers":null}}')
        : problem.command,
    };
  },
};
