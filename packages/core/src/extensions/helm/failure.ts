import {
  BLOCKS_APPLY,
  formerPodWarnings,
  gist,
  isWorkload,
  kubectlIn,
  listed,
  named,
  problemOf,
  readRefusal,
  REASONS,
  symptomOf,
  type EventRecord,
  type ObjectId,
  type ProblemFacts,
  type Reason,
  type ToolProblem,
  type View,
} from '../../extension';
import { hookInMessage, type HelmPlace } from './members';
import { MESSAGES } from './messages';
import { HELM_REASONS } from './reasons';

export interface HelmFailure {
  place: HelmPlace;
  /** Such as "The upgrade to chart web 1.5.0". */
  what: string;
  /** Such as " and was rolled back". */
  aftermath?: string;
  /** It was rolled back or uninstalled, so the Pods that failed are gone. */
  undone?: boolean;
  message: string;
  startedAt?: number;
  members: readonly ObjectId[];
}

/** Reads Helm's error for a failed install or upgrade. */
export function helmFailure(view: View, failure: HelmFailure): ToolProblem {
  const { place, what, aftermath = '', undone = false, message, startedAt, members } = failure;
  const failed = `${what} failed${aftermath}`;

  const refusal = readRefusal(view, place, message);
  if (refusal) {
    const { why, ...rest } = refusal;
    return problemOf(rest.reason, { ...rest, summary: `${failed} because ${why}.` });
  }
  const hook = hookInMessage(place, message);
  if (hook) {
    return symptom(REASONS.HookFailed, {
      summary: `${failed} because its hook ${named(hook)} did not succeed, and that Job is gone.`,
      advice:
        'Look for the hook’s output in your log store. To keep the Job next time, remove hook-failed from its delete policy.',
      path: [hook],
      events: [...view.warnings(hook, startedAt), ...formerPodWarnings(view, hook, startedAt)],
    });
  }
  const phase = MESSAGES.hookFailed.exec(message);
  if (phase && MESSAGES.timedOut.test(message)) {
    return symptom(HELM_REASONS.HookTimedOut, {
      summary: `${failed} because a ${phase[1] ?? phase[2]} hook did not finish in time.`,
      command: kubectlIn(place, 'get', 'jobs'),
    });
  }
  if (MESSAGES.timedOut.test(message)) {
    const workloads = members.filter(isWorkload);
    const names = new Set(message.match(MESSAGES.namedObjects));
    const blamed = workloads.filter(({ kind, namespace, name }) =>
      names.has(`${kind}/${namespace}/${name}`),
    );
    const events = (blamed.length > 0 ? blamed : workloads).flatMap(each =>
      formerPodWarnings(view, each, startedAt),
    );

    const warning = events.find(({ data }) => !MESSAGES.podSymptom.test(data.message)) ?? events[0];
    const late = blamed.length > 0 ? listed(blamed.map(named)) : 'its workloads';
    const clue = warning ? `; ${lastWarning(warning)}` : '';
    const problem = symptom(HELM_REASONS.NotReadyInTime, {
      summary: `${failed} because ${late} did not become ready in time${clue}.`,
      advice: timeoutAdvice(undone, warning !== undefined),
      events,
    });
    // After a rollback, the Pods that are there are not the ones that failed.
    return undone ? { ...problem, effect: BLOCKS_APPLY } : problem;
  }
  if (MESSAGES.interrupted.test(message)) {
    return symptom(HELM_REASONS.Interrupted, {
      summary: `${what} was interrupted before it ended${aftermath}.`,
    });
  }
  if (MESSAGES.cannotRender.test(message)) {
    return problemOf(REASONS.RenderFailed, {
      summary: `${failed} because the chart does not render with these values: ${gist(message)}.`,
      advice: 'Fix that value or template. "helm template" gives the same error without a cluster.',
    });
  }
  return problemOf(HELM_REASONS.ReleaseFailed, { summary: `${failed}: ${gist(message)}.` });
}

export function symptom(reason: Reason, facts: ProblemFacts): ToolProblem {
  return { ...problemOf(reason, facts), effect: symptomOf() };
}

function lastWarning({ data: { target, message } }: EventRecord): string {
  return MESSAGES.crashLoop.test(message)
    ? `Pod ${target.name} kept crashing`
    : `Pod ${target.name} last warned: ${gist(message)}`;
}

function timeoutAdvice(undone: boolean, hasClue: boolean): string {
  if (!undone)
    return 'No Pod shows a fault now. If the Pods were only slow, raise the timeout and try again.';
  return hasClue
    ? 'The Pods that failed are gone. Find the cause in their events below or in your log store, then try again.'
    : 'The Pods that failed are gone, and so are their events. Look in the release’s history, or try again and watch them start.';
}
