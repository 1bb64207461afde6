// When a deploy begins, and how it ends. One that causes an incident is failed in incidents.ts.
import { bareRef, type Change, type FieldChange } from '@gitops-health/plugin-gitops-common';
import { failDeploy, lastGoodAt, recordAbandoned } from './incidents';
import type { Deploy } from './records';
import { secondsBetween, type Step } from './Timeline';
import { isSameRevision } from './toolEntries';

/** Where the tool does not say that it is still applying, changes within this time are one deploy. */
const ONE_DEPLOY_MS = 60_000;

/** @param mayBegin - False for a first observation of something that was there before the portal. */
export function trackDeploy(step: Step, mayBegin: boolean): void {
  const { timeline, attempt } = step;
  const { state } = timeline;
  const rollout = newRollout(step);
  // While Argo CD cannot render, it also lists the objects that earlier syncs left unpruned.
  if (step.isWantedUnknown && !rollout) step.fingerprint = undefined;
  const { fingerprint } = step;
  const rolledBack = attempt.phase === 'rolled-back';
  let deploy = timeline.deploy(state.deploySeq);
  // Its objects go one by one, which is no deploy.
  if (attempt.phase === 'removed') return;

  if (isRetryByTool(step, deploy)) {
    const incident = timeline.incident(state.incidentSeq)!;
    if (rolledBack && !state.rolledBack) {
      const count = (incident.flaps?.count ?? 1) + 1;
      incident.flaps = { count, lastAt: new Date(step.at).toISOString() };
    }
    state.rolledBack = rolledBack;
    return;
  }

  const hasNewImages = step.images.some(image => deploy?.images?.includes(image) === false);
  // Argo CD changes its list of objects before any sync has applied or pruned one.
  const isUnapplied =
    (attempt.phase === 'pending' || step.status === 'outdated') &&
    !rollout &&
    !state.attemptRunning &&
    !hasNewImages;
  const isKnown = Boolean(state.fingerprint ?? rollout) || state.status === 'unknown';
  const changed =
    isKnown && !isUnapplied && Boolean(fingerprint && fingerprint !== state.fingerprint);
  const continues = isSameDeploy(step, deploy);
  if (mayBegin && !continues && (changed || isNewAttempt(step))) {
    if (deploy?.outcome === 'running') overtake(step, deploy);
    deploy = begin(step, changed && rollout ? startOf(step, rollout) : step.at);
  }
  if (deploy && (continues || deploy.outcome === 'running')) {
    if (changed) {
      Object.assign(deploy, { changed, fingerprint, images: step.images });
      state.changeSeq = deploy.seq;
    }
    if (deploy.changed && rollout) deploy.description = rollout.description;
    if (!deploy.changed && step.hooks[0]) deploy.description ??= `${step.hooks[0]} was started.`;
    if (deploy.changed) addFields(step, deploy, rollout ? step.fields : undefined);
    if (rolledBack) deploy.isRollback = true;
  }

  if (!isUnapplied || state.fingerprint === undefined)
    state.fingerprint = fingerprint ?? state.fingerprint;
  if (step.isWantedUnknown && rollout) state.fingerprint = undefined;
  if (!isUnapplied) state.chartVersion = step.chartVersion;
  state.lastChange = rollout ?? state.lastChange ?? step.lastChange;
  state.attempt ??= attempt.id ?? '';
  state.attemptRunning = attempt.phase === 'running' && step.status !== 'healthy';
  state.rolledBack = rolledBack;
  const isOver = step.status !== 'progressing' && !isToolOnIt(step);
  if (deploy?.outcome === 'running' && isOver && wasAbandoned(step, deploy))
    recordAbandoned(step, deploy);
}

/** Ends the running deploy if it is over. Call it once the incidents have had their say. */
export function settleDeploy(step: Step): void {
  const { timeline, status, attempt } = step;
  const { state } = timeline;
  const deploy = timeline.deploy(state.deploySeq);
  if (deploy?.outcome !== 'running' || attempt.phase === 'removed') return;

  const own = step.causes.filter(cause => cause.release === step.ref);
  const isWarning = (cause: { countsAt?: string }): boolean => cause.countsAt !== undefined;
  if (status === 'progressing') {
    const isBetter = own.some(isWarning) || !state.waitingFor?.some(isWarning);
    const isSame = own[0]?.id === state.waitingFor?.[0]?.id;
    const isOurs = attempt.phase !== 'pending' && (attempt.id ?? '') === state.attempt;
    if (isOurs && isBetter && !isSame && own.length > 0) state.waitingFor = own;
  } else if (isToolOnIt(step)) {
    if (attempt.phase === 'failed') failDeploy(step, deploy);
  } else if (status === 'healthy' || step.workloads === 'ready') {
    const wasSeenRunning = deploy.seq <= step.seqBefore;
    deploy.outcome = deploy.isRollback ? 'rolled-back' : 'succeeded';
    deploy.endedAt = wasSeenRunning ? Math.max(step.at, deploy.at) : deploy.at;
    if (wasSeenRunning) deploy.secondsToReady = secondsBetween(deploy.at, step.at);
    if (deploy.isRollback) deploy.revision = step.revision;
    if (status === 'healthy') deploy.status = status;
    state.waitingFor = undefined;
  }
}

/** Until the new ReplicaSet is there, `lastChange` still describes the deploy before. */
function newRollout({ timeline: { state }, lastChange }: Step): Change | undefined {
  if (!lastChange) return undefined;
  const seen = state.lastChange;
  const later = Date.parse(lastChange.at) - (seen ? Date.parse(seen.at) : state.observedAt);
  // The cluster's times are in seconds.
  return later > 0 || (later === 0 && lastChange.description !== seen?.description)
    ? lastChange
    : undefined;
}

/** The tool is still applying the last deploy, or reports its failure. */
function isToolOnIt({ timeline, status, attempt: { id = '', phase } }: Step): boolean {
  const isUnfinished =
    phase === 'running' ? status !== 'healthy' : phase === 'failed' && status === 'failing';
  return isUnfinished && id === timeline.state.attempt;
}

/** A rollout that takes up an old ReplicaSet at first has the time of the rollout before it. */
function startOf({ timeline, attempt, at }: Step, rollout: Change): number {
  const rolloutAt = Date.parse(rollout.at);
  const startedAt = attempt.startedAt ? Date.parse(attempt.startedAt) : 0;
  const isStale = rolloutAt < timeline.state.lastEntryAt;
  return Math.min(isStale ? Math.max(rolloutAt, startedAt) : rolloutAt, at);
}

function begin(step: Step, at: number): Deploy {
  const { timeline } = step;
  const { state } = timeline;
  const { asked } = state;
  const isAsked = asked && step.at - asked.at < ONE_DEPLOY_MS;
  const deploy = timeline.add<Deploy>(step, {
    type: 'deploy',
    at,
    status: 'progressing',
    outcome: 'running',
    startedBy: isAsked ? asked.startedBy : undefined,
    goodBefore: lastGoodAt(state, step.at),
    revisionBefore: timeline.deploy(state.deploySeq)?.revision ?? state.lastGood?.revision,
  });
  Object.assign(state, {
    deploySeq: deploy.seq,
    attempt: step.attempt.id ?? '',
    asked: undefined,
    waitingFor: undefined,
    owners: step.owners,
  });
  return deploy;
}

function addFields(step: Step, deploy: Deploy, rolledOut: FieldChange[] = []): void {
  const [before, after] = [step.timeline.state.chartVersion, step.chartVersion];
  const chart = { object: bareRef(step.ref), field: 'chart.version', before, after };
  const all = [
    ...(deploy.fields ?? []),
    ...(before && after && before !== after ? [chart] : []),
    ...rolledOut,
  ];
  if (all.length > 0)
    deploy.fields = [...new Map(all.map(each => [`${each.object} ${each.field}`, each])).values()];
}

/** One deploy changes its objects one by one. */
function isSameDeploy(step: Step, deploy?: Deploy): boolean {
  const { state } = step.timeline;
  if (!deploy || (step.attempt.id ?? '') !== state.attempt) return false;
  const isRunning = deploy.outcome === 'running';
  if (deploy.isRollback) return isRunning;
  // Flux rolls back within the attempt that failed.
  if (undoes(step, deploy) || (step.attempt.phase === 'rolled-back' && !isRunning)) return false;
  return state.attemptRunning || (isRunning && step.at - deploy.at < ONE_DEPLOY_MS);
}

function undoes({ fingerprint }: Step, deploy: Deploy): boolean {
  const before = deploy.goodBefore?.fingerprint;
  return (
    deploy.changed &&
    before !== undefined &&
    fingerprint === before &&
    before !== deploy.fingerprint
  );
}

/** A rollback, a hook or a failed apply is a deploy too, though no workload changes. */
function isNewAttempt(step: Step): boolean {
  const { timeline, attempt } = step;
  const { state } = timeline;
  // A slice has no part in its neighbours' attempts. A row of 0.1.0 does not know the last attempt.
  if (step.isSlice || (state.attempt === undefined && state.status !== 'unknown')) return false;
  const isNew = (attempt.id ?? '') !== state.attempt;
  if (attempt.phase === 'rolled-back') return isNew || !state.rolledBack;
  if (!isNew) return false;
  if (attempt.phase === 'running') return step.hooks.length > 0;
  const [cause] = step.causes;
  if (attempt.phase !== 'failed' || step.status !== 'failing' || !cause) return false;
  if (step.appliedObjectCauses.includes(cause.id)) return false;
  if (attempt.startedAt) return true;
  // A Kustomization fails in the same way at each commit, and gives those attempts no start.
  const open = timeline.incident(state.incidentSeq);
  return step.revision !== step.running && !open?.causes.some(({ id }) => id === cause.id);
}

/** Flux may try one attempt and roll it back, over and over. */
function isRetryByTool({ timeline, attempt, status, fingerprint }: Step, last?: Deploy): boolean {
  const { state } = timeline;
  const incident = timeline.incident(state.incidentSeq);
  return (
    last?.outcome === 'rolled-back' &&
    incident !== undefined &&
    attempt.id === state.attempt &&
    (status === 'failing' || status === 'progressing') &&
    (fingerprint === incident.fingerprint || fingerprint === last.fingerprint)
  );
}

/** Another deploy begins before this one was seen to end. */
function overtake(step: Step, deploy: Deploy): void {
  // A replica that was not watching can't know that it was never ready.
  const isUndone = step.attempt.phase === 'rolled-back' || undoes(step, deploy);
  if (wasAbandoned(step, deploy) || (isUndone && step.since === undefined))
    recordAbandoned(step, deploy);
  else deploy.outcome = undefined;
}

/** The tool has stopped it, by a timeout or at somebody's request. */
function wasAbandoned({ toolHistory, running, attempt, status }: Step, deploy: Deploy): boolean {
  if (deploy.isRollback) return false;
  const reported = toolHistory.find(
    ({ revision, at = '' }) =>
      isSameRevision(revision, deploy.revision) && Date.parse(at) > deploy.at - ONE_DEPLOY_MS,
  );
  const isApplied = running === deploy.revision || attempt.applied.includes(deploy.revision ?? '');
  if (isApplied && status === 'healthy') return false;
  // Argo CD keeps no entry for a sync that was terminated.
  return reported ? reported.outcome === 'failed' : !deploy.changed && !isApplied;
}
