import { type HistoryEntry, parseRef } from '@gitops-health/plugin-gitops-common';
import { clearAlarms, updateAlarms } from './alarms';
import { bestCause, mergeCauses, weightOf } from './evidence';
import { foldReturn, trackTrouble } from './flapping';
import { trackLastGood } from './lastGood';
import type { Observation, Sight } from './Observation';
import type { StoredEntry } from './stored';
import type { Timeline } from './Timeline';

/** One deploy changes its objects one by one. Within this time, they are one change. */
const ONE_DEPLOY_MS = 60_000;
const MAX_UNRECOVERED = 10;

/**
 * Applies an observation to a timeline. It depends on nothing else, so every replica would write
 * the same, and an observation that is already recorded changes nothing.
 *
 * @param firstSeenAt - When any replica first watched the subject's cluster.
 */
export function advance(timeline: Timeline, observation: Observation, firstSeenAt: number): void {
  const { state } = timeline;
  const { sight, at } = observation;
  const known = state.seq > 0 && state.removedAt === undefined;
  if (!sight) {
    if (known) recordRemoval(timeline, observation);
    return;
  }

  if (known) recordSight(timeline, sight, at);
  else recordFirstSight(timeline, sight, at, firstSeenAt);
  timeline.alarmEvents.push(...updateAlarms(state, sight, { at, known, firstSeenAt }));

  // Claims by label end as the workloads are deleted, a moment before the release itself is.
  if (sight.holders.length > 0) state.holders = sight.holders;
  state.fingerprint = sight.fingerprint ?? state.fingerprint;
  state.view = observation.view;
  state.observedAt = at;
}

function recordFirstSight(timeline: Timeline, sight: Sight, at: number, firstSeenAt: number): void {
  timeline.state.removedAt = undefined;
  const isNew = sight.lastChange !== undefined && Date.parse(sight.lastChange.at) > firstSeenAt;
  const entry = addEntry(timeline, sight, at, isNew);
  entry.details.previousStatus = undefined;
  entry.details.description ??= 'First seen';
}

function recordSight(timeline: Timeline, sight: Sight, at: number): void {
  const { state } = timeline;
  const differs =
    sight.fingerprint !== undefined &&
    state.fingerprint !== undefined &&
    sight.fingerprint !== state.fingerprint;
  const changed = differs && !continueDeploy(timeline, sight, at);
  const settled = sight.status !== 'progressing';
  // While the Pods that failed are still there, a rollback has only begun.
  const hasPods = sight.causes.some(
    ({ chain, logs }) => logs.length > 0 || parseRef(chain.at(-1) ?? '')?.kind === 'Pod',
  );
  const rolledBack = sight.rolledBack && !state.rolledBack && !hasPods;

  // Routine reconciles, and commits that change nothing, pass through `progressing` unrecorded.
  if (changed || (settled && (sight.status !== state.status || rolledBack))) {
    const folded = foldReturn(timeline, sight, at);
    if (folded) follow(timeline, folded, sight);
    else addEntry(timeline, sight, at, changed);
    return;
  }
  const newest = timeline.entry(state.seq);
  if (newest && sight.status === state.status && isWorthKeeping(sight)) {
    newest.causes = mergeCauses(newest.causes, sight.causes);
    trackEvidence(timeline, newest, sight);
  }
}

function continueDeploy(timeline: Timeline, sight: Sight, at: number): boolean {
  const { state } = timeline;
  const newest = timeline.entry(state.seq);
  if (newest?.status !== 'progressing' || at - newest.at >= ONE_DEPLOY_MS) return false;
  if (newest.details.revision !== sight.revision) return false;
  if (sight.fingerprint === state.lastGood?.fingerprint) return false;
  newest.details.images = sight.images;
  if (newest.details.changed) {
    newest.details.description = sight.lastChange?.description ?? newest.details.description;
  }
  return true;
}

// A tool may give up within a grace period. The warning is then all that will be known of why.
function isWorthKeeping({ status, causes }: Sight): boolean {
  return status !== 'progressing' || causes.some(cause => cause.countsAt);
}

function addEntry(timeline: Timeline, sight: Sight, at: number, changed: boolean): StoredEntry {
  const { state } = timeline;
  const previousStatus = state.status;
  const happenedAt = Math.min(sight.since ?? at, at);
  const outcome = outcomeOf(timeline, sight, changed);
  const superseded = changed ? timeline.entry(state.changeSeq) : undefined;
  if (superseded?.details.outcome === 'running') superseded.details.outcome = undefined;
  trackLastGood(state, sight, happenedAt);

  const entry = timeline.append({
    at: happenedAt,
    recordedAt: at,
    status: sight.status,
    causes: isWorthKeeping(sight) ? sight.causes : [],
    details: {
      environment: sight.environment,
      previousStatus,
      revision: sight.revision,
      images: sight.images,
      changed,
      outcome,
      description: changed ? sight.lastChange?.description : undefined,
    },
  });
  if (changed) state.changeSeq = entry.seq;
  trackTrouble(state, sight, at);
  follow(timeline, entry, sight);
  return entry;
}

function outcomeOf({ state }: Timeline, sight: Sight, changed: boolean): HistoryEntry['outcome'] {
  if (sight.status === 'progressing') return changed ? 'running' : undefined;
  if (sight.rolledBack) return state.rolledBack ? undefined : 'rolled-back';
  if (sight.status === 'failing' && (changed || sight.attemptFailed)) return 'failed';
  return changed && sight.status === 'healthy' ? 'succeeded' : undefined;
}

/** Tells the earlier entries how they ended, now that `entry` is the newest. */
function follow(timeline: Timeline, entry: StoredEntry, sight: Sight): void {
  const { state } = timeline;
  const change = timeline.entry(state.changeSeq);
  const secondsSince = (earlier: StoredEntry): number => Math.round((entry.at - earlier.at) / 1000);
  trackEvidence(timeline, entry, sight);
  state.rolledBack = sight.rolledBack && sight.status !== 'progressing';

  if (state.rolledBack) {
    // The change that a rollback makes is no deploy that succeeded.
    if (change?.details.outcome === 'running') change.details.outcome = undefined;
    state.changeSeq = undefined;
  } else if (change && change !== entry && sight.status === 'failing') {
    if (change.details.outcome === 'running') change.details.outcome = 'failed';
  } else if (change && change !== entry && sight.status === 'healthy') {
    if (change.status === 'progressing') change.details.outcome = 'succeeded';
    change.details.secondsToReady = secondsSince(change);
  }

  if (sight.status === 'failing' || sight.status === 'blocked') {
    state.unrecoveredSeqs = [...state.unrecoveredSeqs, entry.seq].slice(0, MAX_UNRECOVERED);
  } else if (sight.status === 'healthy') {
    for (const failure of state.unrecoveredSeqs.map(seq => timeline.entry(seq))) {
      if (failure) failure.details.secondsToRecover = secondsSince(failure);
    }
    state.unrecoveredSeqs = [];
    state.changeSeq = undefined;
  }
}

function trackEvidence({ state }: Timeline, entry: StoredEntry, sight: Sight): void {
  if (sight.rolledBack) return;
  // Once it is well, or a new attempt has begun, the evidence explains no coming rollback.
  if (sight.status === 'healthy' || state.rolledBack) state.evidence = undefined;
  const cause = bestCause(entry.causes);
  if (!cause || (entry.status !== 'failing' && entry.status !== 'progressing')) return;
  const weight = weightOf(cause);
  if (weight >= (state.evidence?.weight ?? 0)) state.evidence = { seq: entry.seq, weight };
}

function recordRemoval(timeline: Timeline, { at, entityRef }: Observation): void {
  const { state } = timeline;
  const change = timeline.entry(state.changeSeq);
  if (change?.details.outcome === 'running') change.details.outcome = undefined;
  const details: StoredEntry['details'] = {
    environment: timeline.entry(state.seq)?.details.environment,
    previousStatus: state.status,
    changed: false,
    outcome: 'removed',
    description: entityRef
      ? 'This entity no longer holds any of its workloads'
      : 'Deleted from the cluster, or no longer watched',
  };
  timeline.append({ at, recordedAt: at, status: 'unknown', causes: [], details });
  timeline.alarmEvents.push(...clearAlarms(state, at));
  state.removedAt = at;
  state.observedAt = at;
  state.unrecoveredSeqs = [];
  state.fingerprint = state.changeSeq = state.trouble = state.evidence = undefined;
  state.rolledBack = undefined;
}
