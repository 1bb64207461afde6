import type { Attempt } from '../../model';
import { conditionIs, findCondition, objectKey, type Condition } from '../../store/record';
import type { View } from '../../store/View';
import { present, uniqueBy } from '../../util/collections';
import { gist, isoTime, named } from '../../util/words';
import { inProgress, reported, type Problem } from '../../workloads/Problem';
import { helmFailure } from '../helm/failure';
import {
  annotatedObjects,
  helmRecords,
  hookInMessage,
  hookMembers,
  isKept,
  recordedMembers,
  type HelmPlace,
} from '../helm/members';
import type { Member, Release } from '../Release';
import { fluxCommand } from './commands';
import { fluxDestination } from './destination';
import type { HelmRelease, Source } from './kinds';
import { isUnseenSpec } from './reconciled';
import { describeCommon, downloadProblem, fluxMember, otherFailure, sourceOf } from './release';
import { judgeSource } from './source';

const WAITING =
  /^(DependencyNotReady|SourceNotReady|HelmChartNotReady|HealthCheckCanceled|Progressing)$/;
const ACTION_FAILED =
  /^(Install|Upgrade|Rollback|Test)(Failed|Succeeded)$|^UninstallSucceeded$|^RetriesExceeded$/;

export function describeHelmRelease(view: View, release: HelmRelease): Release {
  const { data } = release;
  const source = judgeSource(view, { ...data.source, cluster: release.cluster }, release);
  const destination = fluxDestination(view, release, data.targetNamespace);
  const place = {
    cluster: destination.cluster ?? '',
    namespace: data.targetNamespace,
    name: data.releaseName,
  };
  const [chartSource] = source.chain;
  const deployed = data.history.find(({ status }) => status === 'deployed');
  const running = deployed?.chartVersion ?? data.appliedRevision;
  const newChart = hasNewChart(release, chartSource);
  const wanted =
    (newChart || !data.attemptedRevision
      ? chartSource?.data.artifact?.revision
      : data.attemptedRevision) ?? data.chart?.version;

  const reverted = isReverted(release, chartSource);
  const ready = findCondition(release, 'Ready');
  const unfinished = release.observedGeneration !== release.generation;
  const acting =
    ready?.status === 'Unknown' &&
    (unfinished || /^Running '/.test(ready.message ?? '') || data.attemptedRevision !== running);
  const hasWork = !reverted && (newChart || unfinished || acting || !running);
  const { members, discovered } = membersOf(
    view,
    release,
    place,
    reverted ||
      ready?.status === 'True' ||
      (ready?.status === 'False' &&
        WAITING.test(ready.reason ?? '') &&
        conditionIs(release, 'Released', 'True') !== undefined),
  );
  const failure =
    reverted || isUnseenSpec(release) ? undefined : lastFailure(view, release, place, members);
  const progress = acting
    ? inProgress(
        'HelmRunning',
        `Flux is running Helm for chart version ${data.attemptedRevision ?? wanted}.`,
      )
    : inProgress(
        'Applying',
        `Flux is about to ${running ? 'upgrade' : 'install'} it${wanted ? `, with chart version ${wanted}` : ''}.`,
      );

  const common = describeCommon(view, release, {
    source,
    hasWork,
    behind: newChart,
    outcome: reverted
      ? staleErrorNote(release)
      : (failure ?? (hasWork ? { ...progress, stopsApply: true } : undefined)),
    newRevisionAt: newChart && ready?.status === 'True' ? chartSource.data.artifact?.at : undefined,
  });
  const chartName = data.chart?.name ?? data.history[0]?.chart ?? data.source.name;
  const firstOfVersion = data.history.filter(({ chartVersion }) => chartVersion === running).at(-1);
  const changed = data.history.some(({ chartVersion }) => chartVersion !== running);
  return {
    ...common,
    destination,
    members,
    discovered,
    appliedAt: data.history[0]?.at,
    attempt: attemptOf(release, chartSource, { wanted, running, hasWork, acting, failure }),
    revision: { wanted: reverted ? running : wanted, running },
    source: sourceOf(source),
    chart: {
      name: chartName,
      version: running ?? wanted,
      changedAt: changed ? firstOfVersion?.at : undefined,
    },
    deletion: data.suspended ? 'keeps' : 'together',
  };
}

function hasNewChart({ data }: HelmRelease, source: Source | undefined): boolean {
  const revision = source?.data.artifact?.revision;
  if (!revision || !data.attemptedRevision) return false;
  if (source.kind === 'HelmChart') return revision !== data.attemptedRevision;
  // From an OCIRepository, the chart's version and the source's revision are spelt differently.
  return data.attemptedDigest !== undefined && !revision.endsWith(data.attemptedDigest);
}

/** A refused upgrade was reverted in Git: Flux has nothing to do, and so never clears the old error. */
function isReverted(release: HelmRelease, source: Source | undefined): boolean {
  const { history, attemptedGeneration = Infinity } = release.data;
  const [newest] = history;
  return (
    conditionIs(release, 'Ready', 'False')?.reason === 'UpgradeFailed' &&
    !conditionIs(release, 'Reconciling', 'True') &&
    !conditionIs(release, 'Stalled', 'True') &&
    release.observedGeneration === release.generation &&
    attemptedGeneration < (release.generation ?? 0) &&
    newest?.status === 'deployed' &&
    (source?.kind !== 'HelmChart' || source.data.artifact?.revision === newest.chartVersion)
  );
}

function staleErrorNote(release: HelmRelease): Problem {
  return {
    status: 'healthy',
    reason: 'StaleError',
    summary: `${named(release)} runs what Git asks for, but Flux still shows the error of a change that was reverted.`,
    advice: 'Force one upgrade to clear it. Until then, whatever depends on it waits.',
    command: fluxCommand('reconcile', release, '--force'),
    path: [],
    holds: true,
  };
}

function membersOf(
  view: View,
  release: HelmRelease,
  place: HelmPlace,
  settled: boolean,
): { members: Member[]; discovered: boolean } {
  const { inventory, storageNamespace, waits } = release.data;
  const rolledBack = conditionIs(release, 'Ready', 'False')?.reason === 'RollbackSucceeded';
  const records = helmRecords(view, { ...place, namespace: storageNamespace });
  const listed = inventory ?? recordedMembers(view, place, records)?.filter(member => !member.hook);
  // The inventory is that of the last release, so what an unfinished one added is found by annotation.
  const found =
    listed && settled
      ? []
      : annotatedObjects(view, place).filter(object => !listed || !isKept(object));
  const failedHook = settled
    ? undefined
    : hookInMessage(place, conditionIs(release, 'Released', 'False')?.message ?? '');
  const hooks: Member[] = present([
    ...(records[0] ? hookMembers(view, place, records[0]) : []),
    failedHook && { ...failedHook, expected: false, hook: `The hook ${named(failedHook)}` },
  ]);
  const members = [...(listed ?? []), ...found].map(object =>
    fluxMember(release, place.cluster, object, {
      expected: settled || (rolledBack && inventory?.includes(object) === true),
      awaited: waits && !settled,
    }),
  );
  return {
    members: uniqueBy([...hooks.map(hook => ({ ...hook, awaited: true })), ...members], objectKey),
    discovered: !listed,
  };
}

function lastFailure(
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
function remediationOf(release: HelmRelease): string | undefined {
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

function attemptOf(
  release: HelmRelease,
  source: Source | undefined,
  state: {
    wanted?: string;
    running?: string;
    hasWork: boolean;
    acting: boolean;
    failure?: Problem;
  },
): Attempt {
  const { wanted, running, hasWork, acting, failure } = state;
  const { attemptedRevision, attemptedDigest, attemptedGeneration, history } = release.data;
  const ready = findCondition(release, 'Ready');
  let phase: Attempt['phase'] = hasWork ? 'pending' : 'succeeded';
  if (acting) phase = 'running';
  if (failure?.status === 'failing')
    phase = remediationOf(release)?.endsWith('Succeeded') ? 'rolled-back' : 'failed';
  if (release.deletedAt !== undefined) phase = 'removed';

  const artifact = source?.data.artifact;
  const names =
    hasNewChart(release, source) && phase !== 'pending'
      ? [attemptedDigest]
      : [artifact?.revision, artifact?.originRevision];
  const revisions = [
    ...new Set(present([phase === 'pending' ? wanted : attemptedRevision, ...names])),
  ];
  return {
    phase,
    id: `${revisions[0]}/${phase === 'pending' ? release.generation : (attemptedGeneration ?? release.observedGeneration)}`,
    revisions,
    applied: present(phase === 'succeeded' ? [...new Set([running, ...names])] : [running]),
    startedAt: isoTime(acting ? ready?.at : history[0]?.at),
    finishedAt: isoTime(acting ? undefined : findCondition(release, 'Released')?.at),
  };
}
