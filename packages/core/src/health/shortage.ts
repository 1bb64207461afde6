// Pods that do not come, where nothing says why: events last an hour, and a controller that is down writes none.
import type { Pod } from '../kinds/pods';
import { REPLICA_SET, type Counts } from '../kinds/workloads';
import { findCondition, isKind, type ObjectRecord } from '../store/record';
import { latest } from '../util/collections';
import { named, sinceWords } from '../util/words';
import { creationProblem, replicaSetRefusal } from './creation';
import { onlyAfterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { hasEnded, isReady } from './pod';
import { problemOf, type Problem } from './Problem';
import { withQuota } from './quota';
import { REASONS } from './reasons';

/** All the Pods that a workload has are available, so nothing keeps it from creating the rest. */
export function shortageProblem(
  judging: Judging,
  workload: ObjectRecord<Counts>,
  pods: readonly Pod[],
): Problem | undefined {
  const { wanted, total, available, writtenAt } = workload.data;
  const standing = pods.filter(pod => !hasEnded(pod));
  // Where its status and its Pods disagree, one of the two is about to change.
  const settled = standing.length === total && available >= total && standing.every(isReady);
  if (!settled || total >= wanted) return undefined;
  const owned = judging.view.owned<Counts>(workload);
  const since = latest([
    writtenAt,
    ...[workload, ...owned, ...pods].map(({ createdAt }) => createdAt),
    // A rollback takes up an old ReplicaSet again.
    ...owned.filter(each => isKind(each, REPLICA_SET)).map(({ data }) => data.writtenAt),
    ...standing.map(pod => findCondition(pod, 'Ready')?.at),
  ]);
  const has = total === 0 ? 'has had no Pod' : `has had only ${total} of its ${wanted} Pods`;
  return podsNotCreatedProblem(judging, workload, {
    has: `${named(workload)} ${has}`,
    since,
    some: total > 0,
  });
}

export function podsNotCreatedProblem(
  judging: Judging,
  workload: ObjectRecord,
  { has, since, some }: { has: string; since?: number; some?: boolean },
): Problem | undefined {
  const problem = problemOf(REASONS.PodsNotMade, {
    summary: `${has}${sinceWords(since)}, and no event is left to say why.`,
    advice: `Check the quotas, Pod Security level and admission webhooks of namespace ${workload.namespace}, and that its ServiceAccount exists. If none of those refuses its Pods, check that the controller for ${workload.kind}s is running.`,
    command: kubectl('describe', workload),
    since,
    grace: some ? 'startup' : 'creation',
  });
  return onlyAfterGrace(judging, withQuota(judging.view, { ...workload, kind: 'Pod' }, problem));
}

/** Why a controller has not observed a workload's spec, if that is more than a matter of moments. */
export function unobservedProblem(
  judging: Judging,
  workload: ObjectRecord<Counts>,
  pods: readonly Pod[],
): Problem | undefined {
  // A refused ReplicaSet is why a spec stays unobserved. A refused Pod may be of the spec before.
  const isNew = !workload.observedGeneration;
  const refused =
    (isNew || replicaSetRefusal(workload)) && creationProblem(judging, workload, workload, pods);
  if (refused) return refused;
  const since = workload.data.editedAt ?? (isNew ? workload.createdAt : undefined);
  return onlyAfterGrace(
    judging,
    problemOf(REASONS.ChangeNotObserved, {
      summary: `No controller has observed the spec of ${named(workload)}${sinceWords(since)}.`,
      advice: `Check that the controller for ${workload.kind}s is running, and read its log.`,
      command: kubectl('describe', workload),
      since,
    }),
  );
}
