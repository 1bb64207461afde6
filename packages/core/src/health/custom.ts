import { lastEditAt, lastStatusAt } from '../kinds/managers';
import { latest } from '../util/collections';
import { HOUR } from '../util/duration';
import { named, sinceWords } from '../util/words';
import {
  describeCondition,
  impactOfSign,
  isBehind,
  readSign,
  UNOBSERVED,
  type Custom,
  type Sign,
} from './conventions';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { inProgress, NO_PROBLEMS, problemOf, reported, type Health, type Problem } from './Problem';
import { REASONS } from './reasons';

/** Longer than a cloud takes to create a database. */
const ENDLESS = 2 * HOUR;

export function judgeCustom(judging: Judging, object: Custom): Health {
  // Some controllers raise status.observedGeneration only on success, so a fault counts all the same.
  const unobserved =
    isBehind(object, object.observedGeneration) &&
    !object.conditions.some(({ observedGeneration }) => observedGeneration === object.generation);
  const sign = readSign(object) ?? (unobserved ? UNOBSERVED : undefined);
  if (!sign || (sign.level === 'busy' && object.data.paused)) return NO_PROBLEMS;

  const editedAt = unobserved || sign === UNOBSERVED ? lastEditAt(object.managers) : undefined;
  if (sign.level === 'busy') {
    const since = editedAt ?? (sign.condition?.type === 'Ready' ? sign.condition.at : undefined);
    if (
      since !== undefined &&
      judging.view.passed(since + Math.max(ENDLESS, judging.grace.startup))
    ) {
      return { problems: [toProblem(judging, object, sign, since)] };
    }
    const summary = `${named(object)} is not ready yet: ${sign.says}.`;
    return { problems: [inProgress(REASONS.ResourceReconciling, summary, [object])] };
  }

  const since =
    sign.condition?.at ??
    lastStatusAt(object.managers) ??
    latest([judging.changedAt(judging.view), object.createdAt]);
  const problem = toProblem(judging, object, sign, since);
  const atOnce = sign.level === 'stalled' && !unobserved;
  return {
    problems: [
      atOnce
        ? problem
        : afterGrace(judging, { ...problem, grace: 'startup' }, latest([since, editedAt])),
    ],
  };
}

/** The first of its conditions that the table lists as trouble. */
export function conditionProblem(judging: Judging, object: Custom): Problem | undefined {
  for (const {
    type,
    status,
    reason,
    impact = 'degraded',
    advice,
  } of judging.view.kinds.conditionRules(object)) {
    // Some controllers append, so the last condition of a type is the current one.
    const condition = object.conditions.filter(each => each.type === type).at(-1);
    if (condition?.status !== status || (reason && condition.reason !== reason)) continue;
    if (isBehind(object, condition.observedGeneration)) continue;
    return afterGrace(
      judging,
      problemOf(REASONS.ConditionFailing, {
        summary: `${named(object)} reports a fault: ${describeCondition(condition)}.`,
        advice: advice ?? `Read the log of the controller for ${object.group}.`,
        command: kubectl('describe', object),
        path: [object],
        impact,
        since: condition.at ?? object.createdAt,
        conditions: reported(object, condition),
      }),
    );
  }
  return undefined;
}

function toProblem(
  { view }: Judging,
  object: Custom,
  sign: Sign,
  since: number | undefined,
): Problem {
  const state = {
    stalled: 'has stalled',
    failing: 'is unhealthy',
    busy: `has not become ready${sinceWords(since)}`,
  }[sign.level];
  return problemOf(sign.level === 'stalled' ? REASONS.ResourceStalled : REASONS.ResourceNotReady, {
    summary: `${named(object)} ${state}: ${sign.says}.`,
    advice: `Check the spec of ${named(object)}, and the objects that it refers to. The log of the controller for ${object.group} has more detail.`,
    command: kubectl('describe', object),
    path: [object],
    since,
    impact: impactOfSign(object, sign),
    conditions: reported(object, sign.condition),
    events: view.warnings(object, sign.condition?.at),
  });
}
