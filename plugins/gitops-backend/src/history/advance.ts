import { BLAME_WINDOW_MS } from '@gitops-health/core';
import { updateAlarms } from './alarms';
import { settleDeploy, trackDeploy } from './deploys';
import { endIncident, recordAbandoned, trackIncident } from './incidents';
import type { Facts, Observation } from './Observation';
import type { Note } from './records';
import { emptyState, type Step, type Timeline } from './Timeline';

const ACTIONS_REMEMBERED = 5;

/**
 * Applies an observation to a timeline. It depends on nothing else, so every replica would write
 * the same, and an observation that is already recorded changes nothing.
 *
 * @param firstSeenAt - When any replica first watched the subject's cluster.
 */
export function advance(timeline: Timeline, observation: Observation, firstSeenAt: number): void {
  const { facts, action } = observation;
  if (facts) recordFacts(timeline, observation, facts, firstSeenAt);
  else if (action) recordAction(timeline, observation);
  else if (timeline.state.status !== 'unknown') recordRemoval(timeline, observation);
}

function recordFacts(
  timeline: Timeline,
  observation: Observation,
  facts: Facts,
  firstSeenAt: number,
): void {
  const { state } = timeline;
  const { ref, entityRef, at: now } = observation;
  const { status, revision, lastHealthy } = facts;
  const at = Math.min(facts.since ?? now, now);
  const step: Step = {
    ...facts,
    timeline,
    ref,
    isSlice: entityRef !== undefined,
    now,
    at,
    seqBefore: state.seq,
  };
  const known = state.status !== 'unknown';
  const wasHealthy = state.status === 'healthy';
  // Commits that changed nothing were not recorded, but the newest of them is the one to go back to.
  if (
    wasHealthy &&
    lastHealthy?.revision &&
    state.lastGood?.fingerprint === lastHealthy.fingerprint
  ) {
    state.lastGood &&= { ...state.lastGood, revision: lastHealthy.revision };
  }

  const beganAt = facts.lastChange?.at ?? facts.attempt.startedAt ?? '';
  trackDeploy(step, known || Date.parse(beganAt) > firstSeenAt);
  trackIncident(step);
  settleDeploy(step);
  recordStatus(step);

  if (status === 'healthy' && revision && (!wasHealthy || state.seq > step.seqBefore)) {
    const change = timeline.deploy(state.changeSeq);
    const meanwhile = change?.outcome === 'failed' ? change.goodBefore : undefined;
    state.lastGood = { revision, fingerprint: state.fingerprint, at, meanwhile };
  }
  timeline.alarmEvents.push(...updateAlarms(step, { known, firstSeenAt }));
  // Claims by label end as the workloads are deleted, a moment before the release itself is.
  if (facts.holders.length > 0) state.holders = facts.holders;
  Object.assign(state, { view: observation.view, observedAt: now, removedAt: undefined });
}

/** Adds the status, unless an incident or the newest deploy tells of it. */
function recordStatus(step: Step): void {
  const { timeline, status } = step;
  const { state, newest } = timeline;
  // Routine reconciles, and commits that change nothing, pass through `progressing` unrecorded.
  if (status === state.status || (status === 'progressing' && state.status !== 'unknown')) return;
  if (state.incidentSeq !== undefined || newest?.status === status) state.status = status;
  else
    timeline.add<Note>(step, { type: 'status', causes: status === 'suspended' ? step.causes : [] });
}

function recordAction(timeline: Timeline, { at, action }: Observation): void {
  const { state } = timeline;
  const { actions = [], status } = state;
  const key = `${at} ${action?.action}`;
  if (actions.includes(key)) return;
  state.actions = [...actions, key].slice(-ACTIONS_REMEMBERED);
  const mayDeploy = action && !['suspend', 'terminate'].includes(action.action);
  const deploy = timeline.deploy(state.deploySeq);
  state.asked = undefined;
  // The deploy may be seen before the cluster has answered the request.
  if (mayDeploy && deploy && deploy.recordedAt >= at) deploy.startedBy ??= action.startedBy;
  else if (mayDeploy) state.asked = { at, startedBy: action.startedBy };
  const { environment } = timeline.newest ?? {};
  timeline.add<Note>({ now: at, at, status, environment }, { type: 'action', ...action });
}

function recordRemoval(timeline: Timeline, { at, entityRef }: Observation): void {
  const { state } = timeline;
  const deploy = timeline.deploy(state.deploySeq);
  if (deploy?.outcome === 'running') {
    // Helm uninstalls a first install that times out. After a long gap, it may have been ready.
    const wasWatched = !entityRef && at - state.observedAt < BLAME_WINDOW_MS;
    if (wasWatched) recordAbandoned({ timeline, now: at, at }, deploy);
    else deploy.outcome = undefined;
  }
  endIncident(timeline, at);
  const description = entityRef
    ? 'This entity no longer holds any of its workloads'
    : 'Deleted from the cluster, or no longer watched';
  timeline.add<Note>(
    { now: at, at, status: 'unknown', environment: timeline.newest?.environment },
    { type: 'status', outcome: 'removed', description },
  );
  for (const alarm of state.alarms) timeline.alarmEvents.push({ alarm, at, ending: 'removed' });

  const { seq, lastEntryAt, holders, view, lastGood } = state;
  for (const key of Object.keys(state)) Reflect.deleteProperty(state, key);
  Object.assign(state, emptyState(), {
    seq,
    lastEntryAt,
    holders,
    view,
    lastGood,
    removedAt: at,
    observedAt: at,
  });
}
