import type { DeploymentData } from '../kinds/workloads';
import { conditionIs, type ObjectRecord } from '../store/record';
import { named } from '../util/words';
import type { Judging } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { isRoutine, problemOf, reported, type Health, type Problem } from './Problem';
import { delayedProbe } from './readiness';
import { REASONS } from './reasons';
import { hasFailure, isUnobserved, judgeRollout, replicaSetPods } from './rollout';

export function judgeDeployment(
  judging: Judging,
  deployment: ObjectRecord<DeploymentData>,
): Health {
  const pods = replicaSetPods(judging.view, deployment);
  const health = judgeRollout(judging, deployment, { ...pods, halted: deployment.data.paused });
  if (hasFailure(health) || isUnobserved(deployment) || health.problems.length === 0) return health;

  if (deployment.data.paused && !pods.replaced) {
    const paused = problemOf(REASONS.RolloutPaused, {
      summary: `The rollout of ${named(deployment)} is paused until somebody resumes it.`,
      command: kubectlIn(deployment, 'rollout', 'resume', 'deployment', deployment.name),
      path: [deployment],
    });
    return {
      ...health,
      problems: [paused, ...health.problems.filter(problem => !isRoutine(problem))],
    };
  }

  const deadline = conditionIs(deployment, 'Progressing', 'False');
  if (deadline?.reason !== 'ProgressDeadlineExceeded') return health;
  const conditions = reported(deployment, deadline);
  // The deadline ends every grace period: a warning that was waiting is now the cause.
  const warning = health.problems.find(
    problem => problem.status === 'progressing' && !isRoutine(problem),
  );
  const delayed = pods.current.map(pod => delayedProbe(judging, pod)).find(Boolean);
  const overdue: Problem = warning
    ? {
        ...warning,
        status: 'failing',
        countsAt: undefined,
        conditions: [...(warning.conditions ?? []), ...conditions],
      }
    : problemOf(REASONS.ProgressDeadlineExceeded, {
        summary: `${named(deployment)} has passed its progress deadline with ${deployment.data.updated} of ${deployment.data.wanted} Pods updated, ${delayed ? `because ${delayed}` : 'and no Pod shows why'}.`,
        ...(delayed && {
          advice: 'Lower the probe’s initialDelaySeconds, or raise progressDeadlineSeconds.',
        }),

        command: kubectl('describe', deployment),
        path: [deployment],
        since: deadline.at,
        conditions,
      });
  return { ...health, problems: [overdue] };
}
