import {
  conditionIs,
  findCondition,
  gist,
  idOf,
  isRoutine,
  JOB,
  judgeObject,
  judgingWith,
  named,
  POD,
  problemOf,
  readRefusal,
  REASONS,
  reported,
  type Condition,
  type Member,
  type ToolProblem,
  type View,
} from '../../extension';
import { helmFailure, type HelmFailure, type HelmPlace } from '../helm';
import { fluxCommand } from './commands';
import type { HelmRelease } from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import { isOfEarlierSpec } from './reconciled';
import { downloadProblem, otherFailure } from './release';

/** Reasons for which Ready is false without a fault of its own. */
export const WAITING =
  /^(DependencyNotReady|SourceNotReady|HelmChartNotReady|HealthCheckCanceled|Progressing)$/;
const ACTION_FAILED =
  /^(Install|Upgrade|Rollback|Test)(Failed|Succeeded)$|^UninstallSucceeded$|^RetriesExceeded$/;

/** Why its last install, upgrade or test failed, while that still stands. */
export function lastFailure(
  view: View,
  release: HelmRelease,
  { place, members, newChart }: { place: HelmPlace; members: Member[]; newChart: boolean },
): ToolProblem | undefined {
  const { failedAttempts, history } = release.data;
  const ready = conditionIs(release, 'Ready', 'False');
  const released =
    conditionIs(release, 'Released', 'False') ?? conditionIs(release, 'TestSuccess', 'False');
  // The count is cleared by a new chart or new values, so while it stands this is a retry of the same.
  const retrying = !ready && !conditionIs(release, 'Ready', 'True') && failedAttempts > 0;
  const waiting = WAITING.test(ready?.reason ?? '') || ready?.reason === 'ArtifactFailed';
  // Waiting for a dependency or a source overwrites Ready, and fixes nothing.
  const standing =
    failedAttempts > 0 &&
    (released?.observedGeneration ?? release.generation) === release.generation;
  let condition = waiting ? undefined : ready;
  if (retrying || (waiting && standing)) condition = released;
  if (!condition) return ready && downloadProblem(view, release, ready);
  const reason = condition.reason ?? '';
  // The conditions stay until the next attempt begins.
  const hasNextAttempt = ACTION_FAILED.test(reason) && (newChart || hasUntriedSpec(release));
  if (hasNextAttempt || isOfEarlierSpec(release, condition)) return undefined;

  const stalled = conditionIs(release, 'Stalled', 'True');
  const evidence = {
    since: (released ?? condition).at,
    conditions: reported(
      release,
      released,
      condition === released ? undefined : condition,
      stalled,
    ),
  };
  if (!ACTION_FAILED.test(reason)) {
    const other = otherFailure(release, reason, condition.message);
    const refusal = reason === 'StateError' && readRefusal(view, place, condition.message ?? '');
    if (!refusal || refusal.reason !== REASONS.ApplyForbidden) return { ...other, ...evidence };
    const summary = `Flux cannot read Helm’s records of ${named(release)} because ${refusal.why}.`;
    const advice =
      'Helm keeps its records in Secrets. Let the account in spec.serviceAccountName manage Secrets in the storage namespace.';
    return { ...other, ...evidence, summary, advice };
  }

  const cause = released ?? condition;
  const failedFrom = history.filter(({ status }) => status === 'failed').at(-1)?.at;
  const problem =
    cause.reason === 'TestFailed'
      ? testFailure(view, release, place, cause)
      : helmFailure(view, {
          place,
          what: attemptName(release, cause),
          ...aftermathOf(release),
          message: (cause.message ?? '').replace(MESSAGES.helmFailedPrefix, ''),
          startedAt: failedFrom ?? (cause.at && cause.at - release.data.timeout),
          members,
        });
  const gaveUp = stalled !== undefined || MESSAGES.retriesExhausted.test(condition.message ?? '');
  if (!gaveUp) return { ...problem, ...evidence };
  return {
    ...problem,
    ...evidence,
    followUp:
      'Flux has run out of retries, and does nothing more until the chart or values change or you retry.',
    command: fluxCommand('reconcile', release, '--reset'),
    action: 'retry',
  };
}

/** Its spec has changed since Helm last ran. The conditions cannot tell: they may have the new generation. */
export function hasUntriedSpec(release: HelmRelease): boolean {
  const { generation = 0, observedGeneration, data } = release;
  return observedGeneration !== generation && (data.attemptedGeneration ?? generation) < generation;
}

/** The reason of what Flux did about its last failure. A new attempt clears it. */
export function remediationOf(release: HelmRelease): string | undefined {
  const reasons = ['Ready', 'Remediated'].map(type => findCondition(release, type)?.reason ?? '');
  return reasons.find(reason => /^(Rollback|Uninstall)/.test(reason));
}

function aftermathOf(release: HelmRelease): Pick<HelmFailure, 'aftermath' | 'undone'> {
  const { history, attemptedRevision } = release.data;
  const back = history[0]?.chartVersion;
  const to = back && back !== attemptedRevision ? ` to ${back}` : '';
  switch (remediationOf(release)) {
    case 'RollbackSucceeded':
      return { aftermath: ` and was rolled back${to}`, undone: true };
    case 'UninstallSucceeded':
      return { aftermath: ' and was uninstalled', undone: true };
    case 'RollbackFailed':
      return { aftermath: ', as did its rollback,' };
    default:
      return {};
  }
}

function attemptName({ data }: HelmRelease, cause: Condition): string {
  if (cause.reason?.startsWith('Install'))
    return `The install of chart version ${data.attemptedRevision}`;
  const sameChart = data.history.some(
    ({ status, chartVersion }) => status === 'deployed' && chartVersion === data.attemptedRevision,
  );
  return sameChart
    ? 'The upgrade to new values'
    : `The upgrade to chart version ${data.attemptedRevision}`;
}

function testFailure(
  view: View,
  release: HelmRelease,
  place: HelmPlace,
  { message = '' }: Condition,
): ToolProblem {
  const match = MESSAGES.failedTest.exec(message);
  const kind = /job/i.test(match?.[1] ?? match?.[4] ?? '') ? JOB : POD;
  const test =
    match && idOf(kind, place.cluster, match[2] ?? place.namespace, match[3] ?? match[5]);
  const lookup = test && view.find(test);
  const [fault] =
    lookup?.state === 'found' ? judgeObject(judgingWith(view), lookup.record).problems : [];
  const why =
    fault && !isRoutine(fault)
      ? fault.summary
      : `${gist(message.split(': ').slice(1).join(': '))}.`;
  return problemOf(FLUX_REASONS.TestFailed, {
    summary: `The Helm tests of ${named(release)} failed: ${why}`,
    advice:
      lookup?.state === 'missing'
        ? 'The test Pod is gone, so look for its output in your log store. To keep it next time, remove hook-failed from its delete policy.'
        : 'The log of the test Pod shows which check failed.',
    command: fault?.command,
    exitCode: fault?.exitCode,
    events: fault?.events,
    logs: fault?.logs,
  });
}
