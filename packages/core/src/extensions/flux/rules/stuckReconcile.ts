import { REASONS, type Draft, type Rule, type ToolProblem } from '../../../extension';
import { SOURCE_GROUP, type Source } from '../kinds';
import { sourceProblem } from '../source';

function toDraft(problem: ToolProblem | undefined): Draft | undefined {
  if (problem?.reason !== REASONS.ReconcileUnanswered) return undefined;
  return {
    severity: 'error',
    message: problem.summary,
    fix: problem.advice ?? '',
    command: problem.command,
  };
}

export const stuckReconcile: Rule = {
  name: 'stuck-reconcile',
  needs: 'observed',
  onRelease: ({ problems }) =>
    problems.filter(({ path }) => path.length === 0).flatMap(each => toDraft(each) ?? []),
  onObject: (record, { view }) =>
    record.group === SOURCE_GROUP ? toDraft(sourceProblem(view, record as Source)) : undefined,
};
