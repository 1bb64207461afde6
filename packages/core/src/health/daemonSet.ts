import { POD, type Pod } from '../kinds/pods';
import { DAEMON_SET_GENERATION } from '../kinds/workloads';
import type { Judging } from './Judging';
import { deadNodeProblem } from './nodes';
import { isLive } from './pod';
import type { Health } from './Problem';
import { judgeRollout, type Replicated } from './rollout';

export function judgeDaemonSet(judging: Judging, set: Replicated): Health {
  const { wanted, updated, strategy } = set.data;
  const all = judging.view.owned(set, POD);
  const generation = set.annotations[DAEMON_SET_GENERATION];
  const isDue = (pod: Pod): boolean =>
    strategy !== 'OnDelete' &&
    updated < wanted &&
    generation !== undefined &&
    (pod.labels['pod-template-generation'] ?? generation) !== generation;
  const old = all.filter(pod => isLive(pod) && isDue(pod));

  return judgeRollout(judging, set, {
    all,
    current: all.filter(pod => !isDue(pod)),
    // An old Pod that is not ready is replaced at once, unless its node cannot remove it.
    awaited: [
      ...all.filter(pod => pod.deletedAt !== undefined),
      ...old.filter(pod => deadNodeProblem(judging, pod)),
    ],
    toMake: wanted - old.length,
    replaced: strategy === 'OnDelete' || updated >= wanted,
  });
}
