import { POD, type Pod } from '../kinds/pods';
import type { StatefulSetData } from '../kinds/workloads';
import type { ObjectRecord } from '../store/record';
import type { Judging } from './Judging';
import { kubectl } from './kubectl';
import { countServing, isLive } from './pod';
import type { Health } from './Problem';
import { judgeRollout } from './rollout';

export function judgeStatefulSet(judging: Judging, set: ObjectRecord<StatefulSetData>): Health {
  const { wanted, updated, updateRevision, partition, firstOrdinal, parallel, strategy } = set.data;
  const all = judging.view.owned(set, POD);
  // With OnDelete, and below the partition, a Pod of an older revision is what was asked for.
  const isDue = (pod: Pod): boolean =>
    strategy !== 'OnDelete' &&
    Number(pod.name.split('-').at(-1)) >= firstOrdinal + partition &&
    updateRevision !== undefined &&
    (pod.labels['controller-revision-hash'] ?? updateRevision) !== updateRevision;
  const old = all.filter(pod => isLive(pod) && isDue(pod));

  const health = judgeRollout(judging, set, {
    all,
    current: all.filter(pod => !isDue(pod)),
    awaited: [...all.filter(pod => pod.deletedAt !== undefined), ...(parallel ? [] : old)],
    toMake: wanted - old.length,
    replaced: strategy === 'OnDelete' || (old.length === 0 && updated >= wanted - partition),
  });
  // A Pod that is deleted comes back with the newer template, which must not be the broken one.
  const renewed = all.filter(
    pod => isLive(pod) && pod.labels['controller-revision-hash'] === updateRevision,
  );
  if (old.length === 0 || countServing(judging, renewed) < renewed.length) return health;
  const problems = health.problems.map(problem => {
    const stale = old.find(pod => pod === problem.path[1]);
    if (!stale || problem.shared) return problem;
    return {
      ...problem,
      advice: `The StatefulSet has a newer template, but never replaces a Pod that is not ready. Delete ${stale.name} so that it is recreated from that template.`,
      command: kubectl('delete', stale),
    };
  });
  return { ...health, problems };
}
