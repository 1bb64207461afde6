import type { Rule } from '../../extension';
import { HELM_REASONS } from './reasons';

export const stuckPending: Rule = {
  name: 'stuck-pending',
  needs: 'observed',
  onRelease({ problems }) {
    const problem = problems.find(({ reason }) => reason === HELM_REASONS.StuckPending);
    return (
      problem && {
        severity: 'error',
        message: `${problem.summary} Each deploy will fail with "another operation is in progress".`,
        fix: `${problem.advice} Stop Helm with SIGTERM, never SIGKILL, and give the pipeline longer than Helm’s own timeout.`,
        command: problem.command,
      }
    );
  },
};
