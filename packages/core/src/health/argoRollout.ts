import type { RolloutData } from '../kinds/workloads';
import { conditionIs, type ObjectRecord } from '../store/record';
import type { Command } from '../util/shell';
import { clockTime, gist, named } from '../util/words';
import type { Judging } from './Judging';
import { kubectlIn } from './kubectl';
import { isRoutine, problemOf, reported, type Health, type Problem } from './Problem';
import { REASONS } from './reasons';
import { hasFailure, judgeRollout, replicaSetPods } from './rollout';

type Rollout = ObjectRecord<RolloutData>;

export function judgeArgoRollout(judging: Judging, record: Rollout): Health {
  // Old versions put a hash in observedGeneration, which proves nothing.
  const comparable = (record.observedGeneration ?? Infinity) <= (record.generation ?? 0);
  const rollout = comparable ? record : { ...record, observedGeneration: record.generation };
  const { phase, paused } = rollout.data;
  const pods = replicaSetPods(judging.view, rollout);
  const stopped = failure(judging, rollout);
  const health = judgeRollout(judging, rollout, {
    ...pods,
    replaced: phase ? phase === 'Healthy' : pods.replaced,
    halted: paused || stopped !== undefined,
  });
  if (hasFailure(health) || rollout.observedGeneration !== rollout.generation) return health;

  const problem = stopped ?? (paused || phase === 'Paused' ? pause(rollout) : undefined);
  if (!problem) return health;
  return { ...health, problems: [problem, ...health.problems.filter(each => !isRoutine(each))] };
}

function plugin(rollout: Rollout, ...args: string[]): Command {
  // kubectl takes no flag before the name of a plugin.
  return kubectlIn(
    { cluster: rollout.cluster },
    'argo',
    'rollouts',
    ...args,
    rollout.name,
    '-n',
    rollout.namespace,
  );
}

function failure({ view }: Judging, rollout: Rollout): Problem | undefined {
  const { phase, aborted, abortedAt, message } = rollout.data;
  const stopped =
    conditionIs(rollout, 'InvalidSpec', 'True') ?? conditionIs(rollout, 'Progressing', 'False');
  if (!aborted && phase !== 'Degraded' && (phase || !stopped)) return undefined;
  return problemOf(aborted ? REASONS.RolloutAborted : REASONS.RolloutDegraded, {
    summary: `${named(rollout)} ${aborted ? 'was aborted and is back on its stable version' : 'cannot continue'}: ${gist(message ?? stopped?.message)}.`,

    command: plugin(rollout, 'get', 'rollout'),
    path: [rollout],
    since: abortedAt ?? stopped?.at,
    conditions: reported(rollout, stopped),
    events: view.warnings(rollout, abortedAt ?? stopped?.at),
  });
}

function pause(rollout: Rollout): Problem {
  const { pausedAt, pauseFor } = rollout.data;
  const until = pausedAt !== undefined && pauseFor ? pausedAt + pauseFor : undefined;
  return problemOf(REASONS.RolloutPaused, {
    summary: `${named(rollout)} is paused until ${until ? clockTime(until) : 'somebody promotes it'}.`,
    advice: until ? undefined : 'Promote it once the new version looks right, or abort it.',
    command: until ? plugin(rollout, 'get', 'rollout') : plugin(rollout, 'promote'),
    path: [rollout],
    since: pausedAt,
    until,
  });
}
