import type { Attempt } from '../../model';
import { conditionIs, findCondition, objectKey } from '../../store/record';
import type { View } from '../../store/View';
import { present, uniqueBy } from '../../util/collections';
import { isoTime, named } from '../../util/words';
import { inProgress, type Problem } from '../../workloads/Problem';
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
import { lastFailure, remediationOf, WAITING } from './helmReleaseFailure';
import type { HelmRelease, Source } from './kinds';
import { isUnseenSpec } from './reconciled';
import { describeCommon, fluxMember, sourceOf } from './release';
import { judgeSource } from './source';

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
    attempt: attemptOf(release, chartSource, {
      wanted,
      running,
      hasWork: hasWork || isBeingPackaged(source.chain),
      acting,
      failure,
    }),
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

/** Its repository has moved on, and it is not yet known whether that gives a new chart. */
function isBeingPackaged([chart, repository]: Source[]): boolean {
  const [seen, newest] = [chart?.data.upstreamRevision, repository?.data.artifact?.revision];
  if (!seen || !newest) return false;
  const isUnbuilt = ['ArtifactOutdated', 'BuildFailed'].some(type =>
    conditionIs(chart, type, 'True'),
  );
  return seen !== newest || isUnbuilt;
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
