import {
  BLOCKS_DEPENDANTS,
  CLAIM,
  conditionIs,
  earliest,
  explainRefusal,
  gist,
  inProgress,
  isKind,
  isRoutine,
  isWorkload,
  JOB,
  judgeObject,
  judgingWith,
  kubectl,
  listed,
  named,
  objectKey,
  problemOf,
  REASONS,
  RELEASE_ONLY,
  reported,
  shortRevision,
  type Condition,
  type Member,
  type ToolProblem,
  type View,
} from '../../extension';
import { fluxCommand } from './commands';
import { fluxDestination } from './destination';
import { isFluxRelease, SOURCE_GROUP, type Kustomization, type SourceData } from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import { downloadProblem, missingInput, otherFailure } from './release';
import { sourceProblem } from './source';

const NO_FAULT_OF_ITS_OWN =
  /^(ReconciliationSucceeded|DependencyNotReady|HealthCheckCanceled|Progressing)$/;

/** Why its last run failed. Ready is Unknown during each retry, so the history is asked then. */
export function lastFailure(
  view: View,
  release: Kustomization,
  members: Member[],
): ToolProblem | undefined {
  const { history, attemptedRevision } = release.data;
  const [last] = history;
  const retrying = conditionIs(release, 'Ready', 'Unknown') && last?.revision === attemptedRevision;
  const condition =
    conditionIs(release, 'Ready', 'False') ??
    (retrying ? lastRunFailure(view, release) : undefined);
  if (!condition || NO_FAULT_OF_ITS_OWN.test(condition.reason ?? '')) return undefined;

  const problem = explain(view, release, members, condition);
  if (problem?.status !== 'failing') return problem;
  const events = view.warnings(release).filter(({ data }) => data.reason === condition.reason);
  return {
    ...problem,
    // Ready's own time moves with every run.
    since: earliest([
      last?.result === condition.reason ? last?.firstAt : undefined,
      events[0]?.data.firstAt,
      condition.at,
    ]),
    conditions: reported(release, condition),
    events: events.slice(0, 1),
  };
}

function lastRunFailure(view: View, release: Kustomization): Condition | undefined {
  const reason = release.data.history[0]?.result;
  if (!reason || NO_FAULT_OF_ITS_OWN.test(reason)) return undefined;
  const event = view.warnings(release).find(({ data }) => data.reason === reason);
  return { type: 'Ready', status: 'False', reason, message: event?.data.message };
}

function explain(
  view: View,
  release: Kustomization,
  members: Member[],
  condition: Condition,
): ToolProblem | undefined {
  const { reason = 'Failed', message = '' } = condition;
  const { path = './', attemptedRevision = '' } = release.data;
  const at = attemptedRevision && ` at ${shortRevision(attemptedRevision)}`;

  if (reason === 'HealthCheckFailed') return healthCheckFailure(view, release, members, condition);
  if (reason === 'ArtifactFailed' && MESSAGES.pathNotFound.test(message)) {
    return problemOf(REASONS.PathNotFound, {
      summary: `The folder ${path} of ${named(release)} is not in its source${at}.`,
      advice:
        'Correct spec.path, or restore the folder. Also check that .sourceignore does not exclude it.',
    });
  }
  if (reason === 'ArtifactFailed') return downloadProblem(view, release, condition);
  const missing = reason === 'BuildFailed' ? missingInput(release, message) : undefined;
  if (missing) return missing;
  if (reason === 'BuildFailed') {
    const decrypting = MESSAGES.cannotDecrypt.test(message);
    return problemOf(FLUX_REASONS.BuildFailed, {
      summary: `The manifests in ${path}${at} ${decrypting ? 'cannot be decrypted' : 'do not build'}, so nothing new is applied: ${gist(message.replace(MESSAGES.buildNoise, ''))}.`,
      advice: decrypting
        ? 'Encrypt the file for the cluster’s key, and check the Secret in spec.decryption.'
        : 'Run this command in a checkout to get the same error. Fix the manifest or patch, and push.',
      command: decrypting ? undefined : fluxCommand('build', release, '--path', path),
    });
  }
  if (reason !== 'ReconciliationFailed' || MESSAGES.kubeConfig.test(message))
    return otherFailure(release, reason, message);

  const [, kind, namespace = '', name] = MESSAGES.refusedObject.exec(message) ?? [];
  const cluster = fluxDestination(view, release, namespace).cluster ?? '';
  const { why, ...refusal } = explainRefusal(
    view,
    { cluster, namespace, kind },
    message.replace(MESSAGES.applyFailedPrefix, ''),
  );
  if (refusal.reason === REASONS.CrdCameLater) {
    const summary = 'The missing CRD is installed now, and Flux will try again.';
    return problemOf(FLUX_REASONS.Applying, { summary, action: 'reconcile' });
  }
  const what = kind ? named({ kind, namespace, name }) : 'its manifests';
  return problemOf(refusal.reason, {
    ...refusal,
    summary: `Flux cannot apply ${what}${at} because ${why}.`,
  });
}

function healthCheckFailure(
  view: View,
  release: Kustomization,
  members: Member[],
  { message = '', at = 0 }: Condition,
): ToolProblem {
  const names = new Set([...message.matchAll(MESSAGES.unhealthyObjects)].map(([, name]) => name));
  const blamed = members.filter(({ kind, namespace, name }) =>
    names.has([kind, namespace, name].filter(Boolean).join('/')),
  );
  // A child release is followed by itself, and a workload that has recovered passes the next check.
  const unexplained = blamed.filter(member => {
    const lookup = view.find(member);
    if (lookup.state !== 'found' || member.toolJudges) return true;
    if (isFluxRelease(member)) return false;
    const readyAt = conditionIs(lookup.record, 'Ready', 'True')?.at ?? 0;
    const recovered = isWorkload(member) || readyAt > at;
    return !recovered || judgeObject(judgingWith(view), lookup.record).problems.length > 0;
  });
  if (blamed.length > 0 && unexplained.length === 0) {
    const summary = `The last health check failed on ${listed(blamed.map(named))}, and Flux will check again.`;
    return {
      ...inProgress(FLUX_REASONS.HealthCheckRetrying, summary),
      action: 'reconcile',
      effect: RELEASE_ONLY,
    };
  }
  const [first] = unexplained;
  const source =
    first?.group === SOURCE_GROUP ? view.byKey<SourceData>(objectKey(first)) : undefined;
  const ofSource = source && sourceProblem(view, source);
  if (ofSource && !isRoutine(ofSource))
    return { ...ofSource, status: 'blocked', effect: BLOCKS_DEPENDANTS };
  const how = first?.toolJudges ? 'its healthCheckExprs' : 'its health check';
  const facts = {
    summary: first
      ? `${listed(unexplained.map(named))} did not pass ${how} in ${named(release)}.`
      : `${named(release)} fails its health check: ${gist(message)}.`,
    advice: healthCheckAdvice(view, first),
    command: first && kubectl('describe', first),
    path: first ? [first] : [],
  };
  return {
    ...problemOf(FLUX_REASONS.HealthCheckFailed, facts),
    effect: { from: 'symptom', member: first && objectKey(first), stopsApply: false, blocks: true },
  };
}

function healthCheckAdvice(view: View, member: Member | undefined): string {
  if (member && isKind(member, JOB) && view.find(member).state === 'missing') {
    return 'The Job was cleaned up before Flux checked it. Remove ttlSecondsAfterFinished from the Job.';
  }
  if (member && isKind(member, CLAIM)) {
    return 'With WaitForFirstConsumer a claim is bound only once a Pod uses it: check the workloads with healthChecks rather than wait.';
  }
  return 'Look at the status of the object that failed the check. If it is only slow, raise spec.timeout.';
}
