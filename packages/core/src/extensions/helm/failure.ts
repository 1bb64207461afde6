import {
  BLOCKS_APPLY,
  formerPodWarnings,
  gist,
  isWorkload,
  kubectlIn,
  listed,
  named,
  readRefusal,
  REASONS,
  symptomOf,
  type EventRecord,
  type ObjectId,
  type ToolProblem,
  type View,
} from '../../extension';
import { hookInMessage, type HelmPlace } from './members';
import { HELM_REASONS } from './reasons';

// A timeout that ends between two polls is reported by the client's rate limiter, as "would exceed".
// https://github.com/golang/time/blob/master/rate/rate.go
const TIMED_OUT =
  /timeout waiting|timed out waiting|deadline exceeded|would exceed context deadline|not ready\. status|stalled resources/;
const RENDERING = /template: |execution error|parse error|values don't meet|error converting YAML/;

export interface HelmFailure {
  place: HelmPlace;
  /** Such as "The upgrade to chart web 1.5.0". */
  what: string;
  /** Such as " and was rolled back". */
  aftermath?: string;
  message: string;
  startedAt?: number;
  members: readonly ObjectId[];
}

/** Reads Helm's error for a failed install or upgrade. */
export function helmFailure(view: View, failure: HelmFailure): ToolProblem {
  const { place, what, aftermath = '', message, startedAt, members } = failure;
  const failed = `${what} failed${aftermath}`;
  // Helm applies a release whole, or rolls it back whole.
  const base = { status: 'failing' as const, path: [] };

  const refusal = readRefusal(view, place, message);
  if (refusal) {
    const { why, ...rest } = refusal;
    return { ...base, ...rest, summary: `${failed} because ${why}.` };
  }
  const hook = hookInMessage(place, message);
  if (hook) {
    return {
      ...base,
      reason: REASONS.HookFailed,
      summary: `${failed} because its hook ${named(hook)} did not succeed, and that Job is gone.`,
      advice:
        'Look for the hook’s output in your log store. Take hook-failed out of its delete policy to keep it next time.',
      path: [hook],
      events: [...view.warnings(hook, startedAt), ...formerPodWarnings(view, hook, startedAt)],
      effect: symptomOf(),
    };
  }
  const phase = /\b((?:pre|post)-\w+) hooks? failed|failed ((?:pre|post)-\w+)/.exec(message);
  if (phase && TIMED_OUT.test(message)) {
    return {
      ...base,
      reason: HELM_REASONS.HookTimedOut,
      summary: `${failed} because a ${phase[1] ?? phase[2]} hook did not finish in time.`,
      advice:
        'Look at the chart’s hook Jobs. If one is only slow, raise the timeout and try again.',
      command: kubectlIn(place, 'get', 'jobs'),
      effect: symptomOf(),
    };
  }
  if (TIMED_OUT.test(message)) {
    const workloads = members.filter(isWorkload);
    const blamed = workloads.filter(({ kind, namespace, name }) =>
      message.includes(`${kind}/${namespace}/${name}`),
    );
    const events = (blamed.length > 0 ? blamed : workloads).flatMap(each =>
      formerPodWarnings(view, each, startedAt),
    );
    // "Error: ImagePullBackOff" and "Back-off restarting" come beside the event that says why.
    const telling =
      events.find(({ data }) => !/^(Error: \w+$|Back-off)/.test(data.message)) ?? events[0];
    const late = blamed.length > 0 ? listed(blamed.map(named)) : 'its workloads';
    const clue = telling ? `; ${lastWarning(telling)}` : '';
    return {
      ...base,
      reason: HELM_REASONS.NotReadyInTime,
      summary: `${failed} because ${late} did not become ready in time${clue}.`,
      advice: timeoutAdvice(aftermath !== '', telling !== undefined),
      events,
      // After a rollback, the Pods that are there are not the ones that failed.
      effect: /rolled back|uninstalled/.test(aftermath) ? BLOCKS_APPLY : symptomOf(),
    };
  }
  if (/context canceled/.test(message)) {
    return {
      ...base,
      reason: HELM_REASONS.Interrupted,
      summary: `${what} was interrupted before it ended${aftermath}.`,
      advice: 'Run it again, or roll back.',
      effect: symptomOf(),
    };
  }
  const rendering = RENDERING.test(message);
  return {
    ...base,
    reason: rendering ? REASONS.RenderFailed : HELM_REASONS.ReleaseFailed,
    summary: `${failed}${rendering ? ' because the chart does not render with these values' : ''}: ${gist(message)}.`,
    advice: rendering
      ? 'Correct the value or template that the message names. "helm template" shows the same without a cluster.'
      : 'Correct what the message names, and try again.',
  };
}

function lastWarning({ data: { target, message } }: EventRecord): string {
  // https://github.com/kubernetes/kubernetes/blob/master/pkg/kubelet/kuberuntime/kuberuntime_manager.go
  return message.startsWith('Back-off restarting failed container')
    ? `Pod ${target.name} kept crashing`
    : `Pod ${target.name} last warned: ${gist(message)}`;
}

function timeoutAdvice(undone: boolean, hasClue: boolean): string {
  if (!undone)
    return 'No Pod is seen to have a fault now. If they were only slow, raise the timeout and try again.';
  return hasClue
    ? 'The Pods that failed are gone. Find the cause in their events below or in your log store, then try again.'
    : 'The Pods that failed are gone, and so are their events. Look in the release’s history, or try again and watch them start.';
}
