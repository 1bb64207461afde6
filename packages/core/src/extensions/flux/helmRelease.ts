import {
  afterGrace,
  BLOCKS_DEPENDANTS,
  conditionIs,
  DELAYS_APPLY,
  findCondition,
  inProgress,
  judgingWith,
  named,
  present,
  problemOf,
  type ReleaseDescription,
  type ToolProblem,
  type View,
} from '../../extension';
import { HELM_REASONS, helmRecords, isRollback, startedAt, type HelmRecord } from '../helm';
import { fluxCommand } from './commands';
import { fluxDestination } from './destination';
import { driftProblem } from './drift';
import { hasNewChart, isChartOutdated, unfetchedVersion } from './helmChart';
import { attemptOf, awaitedInput } from './helmReleaseAttempt';
import { lastFailure, WAITING } from './helmReleaseFailure';
import { membersOf } from './helmReleaseMembers';
import type { HelmRelease, Source } from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import { isUnseenSpec } from './reconciled';
import { describeCommon, sourceOf } from './release';
import { failingFetch, judgeSource } from './source';
import { unreadValues } from './valuesFrom';

export function describeHelmRelease(view: View, release: HelmRelease): ReleaseDescription {
  const { data } = release;
  const source = judgeSource(view, { ...data.source, cluster: release.cluster }, release);
  const destination = fluxDestination(view, release, data.targetNamespace);
  const place = {
    cluster: destination.cluster ?? '',
    namespace: data.targetNamespace,
    name: data.releaseName,
  };
  const records = helmRecords(view, { ...place, namespace: data.storageNamespace });
  const manual = manualRevision(release, records);
  const [chartSource] = source.chain;
  const deployed = data.history.find(({ status }) => status === 'deployed');
  const running =
    manual?.data.content?.chart?.version ?? deployed?.chartVersion ?? data.appliedRevision;
  const newChart = hasNewChart(release, chartSource);
  const unfetched = unfetchedVersion(release, chartSource);
  const wanted =
    unfetched ??
    (newChart || !data.attemptedRevision
      ? chartSource?.data.artifact?.revision
      : data.attemptedRevision) ??
    data.chart?.version;

  const reverted = isReverted(release, chartSource);
  const ready = findCondition(release, 'Ready');
  const unfinished = release.observedGeneration !== release.generation;
  const acting =
    ready?.status === 'Unknown' &&
    (unfinished ||
      MESSAGES.runningHelm.test(ready.message ?? '') ||
      data.attemptedRevision !== running);
  const hasWork = !reverted && (newChart || unfinished || acting || !running);
  const settled =
    reverted ||
    ready?.status === 'True' ||
    (ready?.status === 'False' &&
      WAITING.test(ready.reason ?? '') &&
      conditionIs(release, 'Released', 'True') !== undefined);
  const { members, discovered } = membersOf(view, release, {
    place,
    records,
    settled,
    manual: manual !== undefined,
  });
  const failure =
    reverted || isUnseenSpec(release)
      ? undefined
      : lastFailure(view, release, { place, members, newChart });
  // A run that is about to begin reads the newest values.
  const values = hasWork && !acting && !failure ? undefined : unreadValues(view, release);
  const progress = acting
    ? inProgress(
        HELM_REASONS.HelmRunning,
        `Flux is running Helm for chart version ${data.attemptedRevision ?? wanted}.`,
      )
    : inProgress(
        FLUX_REASONS.Applying,
        `Flux is about to ${running ? 'upgrade' : 'install'} it${wanted ? `, with chart version ${wanted}` : ''}.`,
      );

  const [outcome] = present([
    reverted && staleErrorNote(release),
    failure,
    hasWork && progress,
    manual && manualProblem(view, release, manual),
    values?.problem,
    driftProblem(view, release),
  ]);
  const common = describeCommon(view, release, {
    source,
    hasWork,
    behind: newChart,
    outcome,
    newRevisionAt: newChart && ready?.status === 'True' ? chartSource.data.artifact?.at : undefined,
  });
  const awaited = data.suspended
    ? undefined
    : (awaitedInput(view, release, source.chain, wanted) ?? values?.waitingFor);
  const attempt = attemptOf(release, chartSource, {
    wanted,
    running,
    hasWork: hasWork || manual !== undefined || isChartOutdated(source.chain),
    acting,
    failure,
    awaited,
  });
  const chartName = data.chart?.name ?? data.history[0]?.chart ?? data.source.name;
  return {
    ...common,
    destination,
    members,
    discovered,
    appliedAt: data.history[0]?.at,
    attempt: { ...attempt, waitingFor: awaited ?? failingFetch(source, common.problems) },
    revision: { wanted: reverted ? running : wanted, running },
    source: sourceOf(source),
    chart: {
      name: chartName,
      version: running ?? wanted,
      changedAt: manual ? startedAt(manual) : versionChangedAt(release, running),
    },
    notes: present([...(common.notes ?? []), values?.note]),
    deletion: data.suspended ? 'keeps' : 'together',
  };
}

function versionChangedAt({ data }: HelmRelease, running: string | undefined): number | undefined {
  const same = data.history.filter(({ chartVersion }) => chartVersion === running);
  return same.length < data.history.length ? same.at(-1)?.at : undefined;
}

/** A revision that somebody deployed with Helm itself. Flux does not watch Helm's records. */
function manualRevision(release: HelmRelease, [newest]: HelmRecord[]): HelmRecord | undefined {
  const known = release.data.history[0]?.version ?? Infinity;
  const isIdle =
    !conditionIs(release, 'Ready', 'Unknown') && !conditionIs(release, 'Reconciling', 'True');
  return isIdle && newest?.data.status === 'deployed' && newest.data.version > known
    ? newest
    : undefined;
}

function manualProblem(view: View, release: HelmRelease, record: HelmRecord): ToolProblem {
  const { version, content } = record.data;
  const how = isRollback(record) ? 'rolled back' : 'changed';
  const chart = content?.chart?.version ? `, with chart version ${content.chart.version},` : '';
  const problem = problemOf(FLUX_REASONS.ChangedOutsideFlux, {
    summary: `${named(release)} was ${how} with Helm, outside Flux: Helm revision ${version}${chart} is deployed, while Flux still reports ${release.data.history[0]?.chartVersion}.`,
    command: fluxCommand('suspend', release),
    since: startedAt(record),
  });
  return { ...afterGrace(judgingWith(view), problem), effect: DELAYS_APPLY };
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

function staleErrorNote(release: HelmRelease): ToolProblem {
  const problem = problemOf(FLUX_REASONS.StaleError, {
    summary: `${named(release)} runs what Git asks for, but Flux still shows the error of a change that was reverted.`,

    command: fluxCommand('reconcile', release, '--force'),
  });
  return { ...problem, effect: BLOCKS_DEPENDANTS };
}
