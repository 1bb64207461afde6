import {
  conditionIs,
  explainRefusal,
  findCondition,
  gist,
  kubectl,
  lastEditAt,
  named,
  problemOf,
  REASONS,
  reported,
  symptomOf,
  type Condition,
  type ToolProblem,
  type View,
} from '../../extension';
import type { ResourceSet } from './kinds';
import { APPLY_FAILED, HEALTH_CHECK_FAILED } from './messages';

const NO_FAULT = ['DependencyNotReady', 'HealthCheckCanceled'];

/** Its Ready condition, unless that is about an earlier spec. There is no `status.observedGeneration`. */
export function currentReady(set: ResourceSet): Condition | undefined {
  const ready = findCondition(set, 'Ready');
  return (ready?.observedGeneration ?? Infinity) < (set.generation ?? 0) ? undefined : ready;
}

/** Why its last run failed, if it did. */
export function lastFailure(view: View, set: ResourceSet): ToolProblem | undefined {
  const ready = currentReady(set);
  const failed = ready?.status === 'Unknown' ? failureBeingRetried(view, set) : ready;
  if (failed?.status !== 'False' || NO_FAULT.includes(failed.reason ?? '')) return undefined;
  const [last] = set.data.history;
  return {
    command: kubectl('describe', set),
    ...explain(view, set, failed),
    // Ready's own time moves with every run.
    since: last?.result === failed.reason ? last?.firstAt : failed.at,
    conditions: reported(set, failed),
  };
}

/** Ready is Unknown during each retry. The failure stands unless the spec has changed since. */
function failureBeingRetried(view: View, set: ResourceSet): Condition | undefined {
  const { result: reason, lastAt = 0 } = set.data.history[0] ?? {};
  if (reason !== 'ReconciliationFailed' || (lastEditAt(set.managers) ?? 0) > lastAt)
    return undefined;
  const message = view.warnings(set).find(({ data }) => data.reason === reason)?.data.message;
  // A health check that runs again may well pass, and the workloads are judged by themselves.
  return message && !HEALTH_CHECK_FAILED.test(message)
    ? { type: 'Ready', status: 'False', reason, message }
    : undefined;
}

function explain(view: View, set: ResourceSet, { reason, message = '' }: Condition): ToolProblem {
  if (reason === 'BuildFailed') {
    return problemOf(REASONS.RenderFailed, {
      summary: `${named(set)} does not build, so nothing new is applied: ${gist(message)}.`,
      advice:
        'Correct the template or the input that the message names. Flux Operator does not retry until something changes.',
    });
  }
  if (HEALTH_CHECK_FAILED.test(message)) {
    const problem = problemOf(REASONS.ResourceNotReady, {
      summary: `${named(set)} fails its health check: ${gist(message)}.`,
      advice:
        'See what the object in the message is waiting for. If it is only slow, raise the annotation fluxcd.controlplane.io/reconcileTimeout.',
      action: 'reconcile',
    });
    return { ...problem, effect: symptomOf() };
  }
  if (conditionIs(set, 'Stalled', 'True')) {
    return problemOf(REASONS.ResourceStalled, {
      summary: `Flux Operator has given up on ${named(set)}: ${gist(message)}.`,
      advice: 'Correct the field of its spec that the message names.',
    });
  }
  const [, kind, namespace = '', name, error = message] = APPLY_FAILED.exec(message) ?? [];
  const { why, ...refusal } = explainRefusal(
    view,
    { cluster: set.cluster, namespace, kind },
    error,
  );
  const what = kind ? named({ kind, namespace, name }) : `the objects of ${named(set)}`;
  return problemOf(refusal.reason, {
    ...refusal,
    summary: `Flux Operator cannot apply ${what} because ${why}.`,
  });
}
