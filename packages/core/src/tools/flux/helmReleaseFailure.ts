import { conditionIs, findCondition, type Condition } from '../../store/record';
import type { View } from '../../store/View';
import { gist, named } from '../../util/words';
import { reported, type Problem } from '../../workloads/Problem';
import { helmFailure } from '../helm/failure';
import type { HelmPlace } from '../helm/members';
import type { Member } from '../Release';
import { fluxCommand } from './commands';
import type { HelmRelease } from './kinds';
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
  place: HelmPlace,
  members: Member[],
): Problem | undefined {
  const { failedAttempts, history } = release.data;
  const ready = conditionIs(release, 'Ready', 'False');
  const released =
    conditionIs(release, 'Released', 'False') ?? conditionIs(release, 'TestSuccess', 'False');
  // The count is cleared by a new chart or new values, so while it stands this is a retry of the same.
  const retrying = !ready && !conditionIs(release, 'Ready', 'True') && failedAttempts > 0;
  const waiting = WAITING.test(ready?.reason ?? '') || ready?.reason === 'ArtifactFailed';
  // Waiting for a dependency or a source overwrites Ready, and mends nothing.
  const standing =
    failedAttempts > 0 &&
    (released?.observedGeneration ?? release.generation) === release.generation;
  let condition = waiting ? undefined : ready;
  if (retrying || (waiting && standing)) condition = released;
  if (!condition) return ready && downloadProblem(view, release, ready);
  const reason = condition.reason ?? '';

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
  if (!ACTION_FAILED.test(reason))
    return { ...otherFailure(release, reason, condition.message), ...evidence };

  const cause = released ?? condition;
  const failedFrom = history.filter(({ status }) => status === 'failed').at(-1)?.at;
  const problem =
    cause.reason === 'TestFailed'
      ? testFailure(release, cause)
      : helmFailure(view, {
          place,
          what: attemptName(release, cause),
          aftermath: aftermathOf(release),
          message: (cause.message ?? '').replace(
            /^Helm \w+ failed(?: for release \S+ with chart \S+)?: /,
            '',
          ),
          startedAt: failedFrom ?? (cause.at && cause.at - release.data.timeout),
          members,
        });
  const gaveUp = stalled !== undefined || /retries exhausted/.test(condition.message ?? '');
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

/** The reason of what Flux did about its last failure. A new attempt clears it. */
export function remediationOf(release: HelmRelease): string | undefined {
  const reasons = ['Ready', 'Remediated'].map(type => findCondition(release, type)?.reason ?? '');
  return reasons.find(reason => /^(Rollback|Uninstall)/.test(reason));
}

function aftermathOf(release: HelmRelease): string {
  const { history, attemptedRevision } = release.data;
  const reason = remediationOf(release);
  const back = history[0]?.chartVersion;
  if (reason === 'RollbackSucceeded')
    return ` and was rolled back${back && back !== attemptedRevision ? ` to ${back}` : ''}`;
  if (reason === 'RollbackFailed') return ', as did its rollback,';
  return reason === 'UninstallSucceeded' ? ' and was uninstalled' : '';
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

function testFailure(release: HelmRelease, condition: Condition): Problem {
  return {
    status: 'failing',
    reason: 'TestFailed',
    summary: `The Helm tests of ${named(release)} failed: ${gist(condition.message?.split(': ').slice(1).join(': '))}.`,
    advice: 'Read the log of the test Pod that the message names.',
    path: [],
    stopsApply: true,
    holds: true,
  };
}
