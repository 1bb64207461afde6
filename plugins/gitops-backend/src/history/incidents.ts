// When an incident opens and ends, and which deploy it is put down to.
import { BLAME_WINDOW_MS } from '@gitops-health/core';
import { compareStatus, parseRef } from '@gitops-health/plugin-gitops-common';
import { needsAPerson } from './alarms';
import { mergeCauses } from './evidence';
import type { Facts } from './Observation';
import type { Deploy, GoodRevision, Incident, StoredCause, SubjectState } from './records';
import { secondsBetween, type Step, type Timeline } from './Timeline';

/** Trouble that returns within this time has never been over. */
export const FLAP_WINDOW_MS = 15 * 60_000;

const MAX_UNRECOVERED = 10;

/** A step, or a removal, which has no facts. */
type Moment = Pick<Step, 'timeline' | 'now' | 'at'> & Partial<Facts>;

export function trackIncident(step: Step): void {
  const { timeline, status, at } = step;
  const { state } = timeline;
  // A fix that is on its way, or a crash loop between two crashes, is no recovery yet.
  if (status === 'progressing') return;
  if (status === 'healthy' || status === 'suspended') {
    endIncident(timeline, at);
    if (status === 'healthy') recover(step);
    return;
  }

  const current = timeline.incident(state.incidentSeq);
  const fresh = step.causes.filter(cause => !isCarriedOver(step, cause));
  const deploy = status === 'failing' ? blame(step, fresh) : undefined;
  const goesOn = current?.status === status && (!deploy || deploy.seq === current.deploySeq);
  if (goesOn) {
    const own = step.causes.filter(cause => !isCarriedOver(step, cause, current));
    current.causes = mergeCauses(current.causes, own);
  } else if (!reopen(step)) {
    open(step, deploy, deploy ? fresh : step.causes);
  }
  if (deploy) failDeploy(step, deploy);
}

export function endIncident(timeline: Timeline, at: number): void {
  const { state } = timeline;
  const incident = timeline.incident(state.incidentSeq);
  state.incidentSeq = undefined;
  if (!incident) return;
  incident.endedAt = Math.max(at, incident.at);
  state.endedSeq = incident.seq;
}

/** A revision whose deploy has failed is good only once it has outlasted a flap. */
export function lastGoodAt({ lastGood }: SubjectState, at: number): GoodRevision | undefined {
  if (lastGood?.meanwhile && at - lastGood.at < FLAP_WINDOW_MS) return lastGood.meanwhile;
  return lastGood && { ...lastGood, meanwhile: undefined };
}

export function failDeploy({ timeline, at }: Moment, deploy: Deploy): void {
  deploy.endedAt ??= Math.max(at, deploy.at);
  Object.assign(deploy, { status: 'progressing', outcome: 'failed', secondsToReady: undefined });
  if (deploy.changed) timeline.state.lastGood = deploy.goodBefore;
  timeline.state.waitingFor = undefined;
}

/** The tool gave up on a deploy before the release counted as failing. */
export function recordAbandoned(step: Moment, deploy: Deploy): void {
  const { timeline, at } = step;
  const causes = timeline.state.waitingFor ?? [];
  failDeploy(step, deploy);
  const { fingerprint, images, environment } = deploy;
  const incident = open(
    { ...step, status: 'failing', fingerprint, images, environment },
    deploy,
    causes,
  );
  endIncident(timeline, at);

  const [cause] = causes;
  const told = {
    summary: cause?.summary ?? 'The deploy was stopped before it was ready.',
    deploy: incident.failedDeploy,
  };
  const ending = step.attempt?.phase === 'rolled-back' ? 'rolled-back' : 'stopped';
  for (const to of timeline.state.owners ?? []) {
    timeline.alarmEvents.push({
      alarm: { ...to, ...told, causeId: cause?.id ?? to.ref, relation: 'own', status: 'failing' },
      at: step.now,
      ending,
    });
  }
}

function open(
  step: Moment & Pick<Step, 'status'>,
  deploy: Deploy | undefined,
  causes: StoredCause[],
): Incident {
  const { timeline, attempt } = step;
  const { state } = timeline;
  endIncident(timeline, step.at);
  const revision = deploy?.revision ?? step.revision;
  // The key is made of what the cluster says, so that the slices of one owner share a notice.
  const inObject = step.appliedObjectCauses?.includes(causes[0]?.id);
  const hasFailed =
    deploy || (!inObject && step.status === 'failing' && attempt?.phase === 'failed');
  const key = `${deploy ? state.attempt : attempt?.id}/${inObject || !state.attempt ? state.lastChange?.at : ''}`;
  const incident = timeline.add<Incident>(step, {
    type: 'incident',
    causes,
    revision,
    deploySeq: deploy?.seq,
    failedDeploy: hasFailed ? { key, revision: deploy?.revision } : undefined,
  });
  markOpen(step, incident);
  // A failed deploy is news, even if its cause is not.
  if (deploy) for (const { id } of causes) delete state.newsUntil[id];
  return incident;
}

function markOpen({ timeline: { state }, attempt }: Moment, incident: Incident): void {
  const { seq, status, deploySeq } = incident;
  state.incidentSeq = seq;
  if (!needsAPerson(incident)) return;
  state.unrecoveredSeqs = [...new Set([...state.unrecoveredSeqs, seq])].slice(-MAX_UNRECOVERED);
  const explainsRollback = deploySeq !== undefined || attempt?.phase !== 'rolled-back';
  if (status === 'failing' && explainsRollback) state.evidence = { seq };
}

/** The same trouble is back, with no deploy or action since: it is counted, and the pause is forgotten. */
function reopen(step: Step): boolean {
  const { timeline, status, at } = step;
  const { state, newest } = timeline;
  const last = timeline.incident(state.endedSeq);
  const isBack =
    last?.status === status &&
    at - (last.endedAt ?? 0) < FLAP_WINDOW_MS &&
    last.seq > (state.deploySeq ?? 0) &&
    last.causes.some(({ id }) => step.causes.some(cause => cause.id === id));
  const wasPause =
    newest?.previousStatus === status &&
    (newest.status === 'healthy' || newest.status === 'outdated') &&
    compareStatus(newest.status, status) > 0;
  if (!isBack || !wasPause) return false;

  timeline.dropNewest();
  Object.assign(last, { endedAt: undefined, secondsToRecover: undefined, recordedAt: step.now });
  last.flaps = { count: (last.flaps?.count ?? 1) + 1, lastAt: new Date(at).toISOString() };
  last.causes = mergeCauses(last.causes, step.causes);
  state.status = status;
  markOpen(step, last);
  const deploy = timeline.deploy(last.deploySeq);
  if (deploy) failDeploy(step, deploy);
  return true;
}

function recover({ timeline, at, attempt }: Step): void {
  const { state } = timeline;
  for (const incident of state.unrecoveredSeqs.map(seq => timeline.incident(seq))) {
    if (incident) incident.secondsToRecover = secondsBetween(incident.at, at);
  }
  state.unrecoveredSeqs = [];
  if (attempt.phase !== 'rolled-back') state.evidence = undefined;
}

/** The deploy that caused one of these. A dead node, or another release's fault, is no deploy's doing. */
function blame(step: Step, causes: StoredCause[]): Deploy | undefined {
  const { timeline, attempt } = step;
  const { state } = timeline;
  const own = causes.filter(
    cause => cause.status === 'failing' && cause.release === step.ref && !cause.shared,
  );
  const inObjects = own.filter(({ id }) => step.appliedObjectCauses.includes(id));

  const last = timeline.deploy(state.deploySeq);
  const isUnfinished = last?.outcome === 'running' || last?.outcome === 'failed';
  const isItsAttempt =
    /^(running|failed)$/.test(attempt.phase) && (attempt.id ?? '') === state.attempt;
  // A running sync has its manifests already, so what cannot be rendered is a later commit.
  const isOfLaterCommit = ({ chain }: StoredCause): boolean =>
    Boolean(step.isWantedUnknown) && attempt.phase === 'running' && chain.length === 1;
  const failsAttempt = own.some(cause => !inObjects.includes(cause) && !isOfLaterCommit(cause));
  if (failsAttempt && isUnfinished && isItsAttempt) return last;

  const change = timeline.deploy(state.changeSeq);
  if (!change || inObjects.length === 0) return undefined;
  const wasSeenRunning =
    change.outcome === 'running' && change.seq <= step.seqBefore && step.since === undefined;
  const began = Math.min(...inObjects.map(({ since }) => (since ? Date.parse(since) : step.at)));
  return wasSeenRunning || began - (change.endedAt ?? change.at) <= BLAME_WINDOW_MS
    ? change
    : undefined;
}

/** The Pods of a failed deploy go on failing while its fix rolls out. */
function isCarriedOver(step: Step, cause: StoredCause, except?: Incident): boolean {
  const { timeline } = step;
  if (!step.appliedObjectCauses.includes(cause.id)) return false;
  const change = timeline.deploy(timeline.state.changeSeq);
  return timeline.state.unrecoveredSeqs.some(seq => {
    const incident = timeline.incident(seq);
    const isDeployedAgain =
      change && change.seq > seq && change.fingerprint === incident?.fingerprint;
    return (
      incident !== except &&
      !isDeployedAgain &&
      incident?.causes.some(kept => originOf(kept) === originOf(cause))
    );
  });
}

/** Equal for the faults of one Pod template. */
function originOf({ id, chain, podCreatedAt, workload }: StoredCause): string {
  const replicaSet = chain.find(ref => parseRef(ref)?.kind === 'ReplicaSet');
  return replicaSet ?? (podCreatedAt ? `${workload}/${podCreatedAt}` : id);
}
