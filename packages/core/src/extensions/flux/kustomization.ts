import {
  conditionIs,
  findCondition,
  HOUR,
  inProgress,
  isoTime,
  objectKey,
  present,
  refOf,
  RELEASE_ONLY,
  shortRevision,
  unattendedNote,
  uniqueBy,
  type Attempt,
  type Member,
  type ReleaseDescription,
  type ToolProblem,
  type View,
  type Wait,
} from '../../extension';
import { dependencyNotReady } from './dependencies';
import { fluxDestination } from './destination';
import { queuedRevision, runningHealthCheck } from './healthChecks';
import { isFluxRelease, type Kustomization } from './kinds';
import { lastFailure } from './kustomizationFailure';
import { FLUX_REASONS } from './reasons';
import { isReady, isUnseenSpec } from './reconciled';
import { describeCommon, fluxMember, sourceOf } from './release';
import { skippedMembers, skippedNote } from './skipped';
import { failingFetch, hasUnfetchedSpec, judgeSource } from './source';
import { unreadVariables } from './valuesFrom';

export function describeKustomization(view: View, release: Kustomization): ReleaseDescription {
  const { data } = release;
  const source = judgeSource(view, { ...data.source, cluster: release.cluster }, release);
  const artifact = source.chain[0]?.data.artifact;
  const wanted = artifact?.revision ?? data.attemptedRevision;
  const ready = findCondition(release, 'Ready');
  const hasWork =
    wanted !== data.appliedRevision || !wanted || release.observedGeneration !== release.generation;
  const checking = runningHealthCheck(release) !== undefined;
  const applying = ready?.status === 'Unknown' && !checking;

  const destination = fluxDestination(view, release, release.namespace);
  const listed = membersOf(release, destination.cluster ?? '', !applying);
  const skipped = skippedMembers(view, release, listed);
  const members = listed.map(member =>
    skipped.has(member) ? { ...member, expected: false } : member,
  );
  const failure = isUnseenSpec(release) ? undefined : lastFailure(view, release, members);
  const untouched = ready?.status === 'True' && wanted !== data.attemptedRevision;
  const values = hasWork || !isReady(release) ? undefined : unreadVariables(view, release);
  const common = describeCommon(view, release, {
    source,
    hasWork,
    behind: wanted !== data.appliedRevision,
    outcome: failure ?? (hasWork ? progress(release, wanted, checking) : values?.problem),
    nextRunAt: dependencyNotReady(release) || !ready?.at ? undefined : ready.at + data.interval,
    newRevisionAt: untouched ? artifact?.at : undefined,
  });
  const origin = artifact?.originRevision;
  // A commit to a parent may have pointed this release's source at another tag.
  const isFetched = !source.chain.some(hasUnfetchedSpec);
  const attempt = attemptOf(release, {
    wanted,
    origin,
    hasWork: hasWork || !isFetched || values !== undefined,
    checking,
    failure,
  });
  const queued = queuedRevision(release, wanted);
  const applied = checking || failedHealthCheck(failure);
  return {
    ...common,
    destination,
    members,
    attempt: {
      ...attempt,
      waitingFor: values?.waitingFor ?? failingFetch(source, common.problems),
    },
    revision: { wanted, running: applied ? data.attemptedRevision : data.appliedRevision },
    needs: data.substituteFrom.filter(({ optional }) => !optional),
    source: sourceOf(source, data.path),
    notes: [
      ...(common.notes ?? []),
      ...skippedNote(skipped),
      // When that will be depends on its children too, so only wait-holds-fix gives a time.
      ...(queued?.until
        ? [`${shortRevision(queued.newer)} waits until the running health check ends.`]
        : []),
      ...(data.suspended || !isReady(release)
        ? []
        : unattendedNote(view, 'Flux', data.history[0]?.lastAt, data.interval + HOUR)),
    ],
    waits: [...common.waits, ...(data.suspended ? [] : childWaits(view, release, members))],
    deletion: data.prunesOnDelete && !data.suspended ? 'together' : 'keeps',
  };
}

function membersOf(release: Kustomization, cluster: string, expected: boolean): Member[] {
  const { inventory = [], wait, healthChecks } = release.data;
  const checks = (wait ? [] : healthChecks).map(check =>
    fluxMember(release, cluster, check, {
      expected: expected && release.data.inventory !== undefined,
      awaited: true,
    }),
  );
  const checked = new Set(checks.map(objectKey));
  const applied = inventory.map(object =>
    fluxMember(release, cluster, object, {
      expected,
      awaited: wait || (checked.size > 0 && checked.has(objectKey({ ...object, cluster }))),
    }),
  );
  if (checks.length === 0) return applied;
  return uniqueBy([...applied, ...checks.map(check => ({ ...check, foreign: true }))], objectKey);
}

function childWaits(view: View, release: Kustomization, members: Member[]): Wait[] {
  const deleting = release.deletedAt !== undefined;
  return members
    .filter(member => isFluxRelease(member) && member.awaited && objectKey(member) !== release.key)
    .filter(member => {
      const child = view.byKey(objectKey(member));
      return (
        child && !member.toolJudges && (deleting ? child.deletedAt !== undefined : !isReady(child))
      );
    })
    .map(member => ({ ref: refOf(member), via: 'child' }));
}

function progress(
  release: Kustomization,
  wanted: string | undefined,
  checking: boolean,
): ToolProblem {
  const { appliedRevision, attemptedRevision } = release.data;
  if (checking) {
    const summary = `Flux has applied ${shortRevision(attemptedRevision ?? '')} and is waiting for it to become healthy.`;
    return { ...inProgress(FLUX_REASONS.HealthChecking, summary), effect: RELEASE_ONLY };
  }
  const what =
    wanted && wanted !== appliedRevision ? shortRevision(wanted) : 'a change of its spec';
  return inProgress(FLUX_REASONS.Applying, `Flux is about to apply ${what}.`);
}

function attemptOf(
  release: Kustomization,
  state: {
    wanted?: string;
    origin?: string;
    hasWork: boolean;
    checking: boolean;
    failure?: ToolProblem;
  },
): Attempt {
  const { attemptedRevision, appliedRevision, appliedOriginRevision, history } = release.data;
  const { wanted, origin, hasWork, checking, failure } = state;
  const running = conditionIs(release, 'Ready', 'Unknown') !== undefined;
  let phase: Attempt['phase'] = 'pending';
  if (release.deletedAt !== undefined) phase = 'removed';
  else if (failure?.status === 'failing') phase = 'failed';
  else if (!hasWork) phase = 'succeeded';
  else if ((running || failure) && !isUnseenSpec(release)) phase = 'running';

  const revision = phase === 'pending' ? wanted : (attemptedRevision ?? appliedRevision);
  return {
    phase,
    checking: phase === 'running' && (checking || failedHealthCheck(failure)),
    id: `${revision}/${release.generation}`,
    revisions: present([revision, revision === wanted ? origin : undefined]),
    applied: present([appliedRevision, appliedOriginRevision]),
    startedAt: isoTime(phase === 'running' ? findCondition(release, 'Ready')?.at : undefined),
    finishedAt: isoTime(phase === 'succeeded' ? history[0]?.firstAt : undefined),
  };
}

function failedHealthCheck(failure: ToolProblem | undefined): boolean {
  return [FLUX_REASONS.HealthCheckFailed, FLUX_REASONS.HealthCheckRetrying].some(
    reason => reason === failure?.reason,
  );
}
