import type { Pod } from '../kinds/pods';
import { CRON_JOB } from '../kinds/workloads';
import { conditionIs, isKind, type Condition, type ObjectRecord } from '../store/record';
import { latest, maxBy } from '../util/collections';
import { MINUTE } from '../util/duration';
import { gist, named } from '../util/words';
import { admissionRefusal, refusalOf } from './admission';
import { failedRunProblem } from './failedRun';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { KUBELET, REFUSALS } from './messages';
import { isLive } from './pod';
import { problemOf, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

const REPEATED_FAILURES = 3;
const RECENTLY = 10 * MINUTE;

/** A Deployment that is refused its ReplicaSet says so here, and never observes the change. */
export function replicaSetRefusal(workload: ObjectRecord): Condition | undefined {
  const stopped = conditionIs(workload, 'Progressing', 'False');
  return stopped?.reason === 'ReplicaSetCreateError' ? stopped : undefined;
}

/** Why `maker`, such as a ReplicaSet of `workload`, cannot create the Pods that it lacks. */
export function creationProblem(
  judging: Judging,
  workload: ObjectRecord,
  maker: ObjectRecord,
  pods: readonly Pod[],
  lastCreatedAt = latest(pods.map(pod => pod.createdAt)),
): Problem | undefined {
  const { view } = judging;
  const condition = replicaSetRefusal(maker) ?? conditionIs(maker, 'ReplicaFailure', 'True');
  // A refusal from before the newest Pod was created is history.
  const events = view
    .warnings(maker, lastCreatedAt)
    .filter(({ data }) => data.reason === 'FailedCreate');
  const message = condition?.message ?? events[0]?.data.message;
  if (message === undefined) return undefined;
  const created = isKind(maker, CRON_JOB) ? 'Jobs' : 'Pods';

  const { why, reason, ...refusal } = admissionRefusal(view, maker, message) ?? {
    ...refusalOf(
      REASONS.FailedCreate,
      `the API server refuses them: ${gist(message.replace(REFUSALS.preamble, ''))}`,
    ),
    command: kubectl('describe', maker),
  };
  const none = !pods.some(isLive);
  return afterGrace(
    judging,
    problemOf(reason, {
      ...refusal,
      summary: `${named(workload)} cannot create ${none ? 'any' : 'all its'} ${created} because ${why}.`,
      since: condition?.at ?? events.at(-1)?.data.firstAt,
      conditions: reported(maker, condition),
      events: [...events, ...(refusal.events ?? [])],
      grace: none ? 'creation' : 'startup',
    }),
  );
}

/** Pods that are evicted as fast as they are created leave no live Pod to show a fault. */
export function evictionProblem(judging: Judging, pods: readonly Pod[]): Problem | undefined {
  const failed = pods.filter(
    pod => pod.data.phase === 'Failed' && !judging.view.passed((pod.createdAt ?? 0) + RECENTLY),
  );
  const newest = maxBy(failed, pod => pod.createdAt);
  const creationTimes = new Set(failed.map(pod => pod.createdAt));
  if (!newest || creationTimes.size < REPEATED_FAILURES) return undefined;
  return {
    ...failedRunProblem(judging, newest, `Like each Pod before it, ${named(newest)}`),
    reason: REASONS.PodsKeepFailing,
    ...(KUBELET.nodePressure.test(newest.data.message ?? '') && newest.data.node
      ? {
          advice: `Free disk or memory on node ${newest.data.node}, which is rejecting Pods.`,
          shared: { type: 'node' as const, name: newest.data.node },
        }
      : { advice: REASONS.PodsKeepFailing.advice }),
    affected: failed.length,
  };
}
