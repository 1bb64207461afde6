import type { Impact, Status } from '@gitops-health/plugin-gitops-common';
import type { Sight } from './Observation';
import { digest, type StoredCause } from './stored';

/** For this long a failure is news: an owner who is found later, or a setting changed later, is not told. */
const NEWS_MS = 60 * 60_000;

/** A reason to tell one owner of one cause. It is stored, and holds no events or log lines. */
export interface Alarm {
  owner: string;
  causeId: string;
  /** `shared`: a node, registry or the like. `blocked`: the root cause is another release's. */
  relation: 'own' | 'shared' | 'blocked';
  status: Status;
  summary: string;
  impact?: Impact;
  ref: string;
  entityRef: string;
  environment?: string;
}

export interface AlarmEvent {
  alarm: Alarm;
  at: number;
  /** What became of the release. Absent where the alarm is raised. */
  ending?: Status | 'rolled-back' | 'removed';
}

/** The part of a subject's stored state that decides on notices. */
export interface AlarmState {
  alarms: Alarm[];
  /** By the id of each present cause. 0 for one that was there before the portal. */
  newsUntil: Record<string, number>;
}

/** Equal for all the releases of an owner that have one cause, which makes them one notice. */
export function noticeId({ owner, causeId }: Pick<Alarm, 'owner' | 'causeId'>): string {
  return digest(owner, causeId);
}

export function needsAPerson({ status }: { status: Status }): boolean {
  return status === 'failing' || status === 'blocked';
}

interface Circumstances {
  at: number;
  /** Whether the subject had a recorded state. */
  known: boolean;
  firstSeenAt: number;
}

/** Raises and clears a subject's alarms to fit what is seen. */
export function updateAlarms(state: AlarmState, sight: Sight, when: Circumstances): AlarmEvent[] {
  // A fix that is on its way, or a crash loop between two crashes, is no recovery yet.
  if (sight.status === 'progressing') return [];
  const { at } = when;
  const causes = sight.causes.filter(needsAPerson);
  const wasWell = when.known && Object.keys(state.newsUntil).length === 0;
  state.newsUntil = Object.fromEntries(
    causes.map(cause => [
      cause.id,
      state.newsUntil[cause.id] ?? (wasWell || isRecent(cause, when) ? at + NEWS_MS : 0),
    ]),
  );

  // One failure goes through several causes, from a crash to a timeout to a rollback.
  const stands = (alarm: Alarm): boolean =>
    causes.some(cause => cause.id === alarm.causeId) ||
    (alarm.relation === 'own' &&
      sight.alarms.some(({ owner, relation }) => owner === alarm.owner && relation !== 'blocked'));
  const ending = sight.rolledBack && sight.status === 'healthy' ? 'rolled-back' : sight.status;
  const events = state.alarms
    .filter(alarm => !stands(alarm))
    .map((alarm): AlarmEvent => ({ alarm, at, ending }));
  state.alarms = state.alarms.filter(stands);

  for (const alarm of sight.alarms) {
    const told = state.alarms.some(
      ({ owner, causeId, relation }) =>
        owner === alarm.owner && (causeId === alarm.causeId || relation === 'own'),
    );
    if (told || !(at < state.newsUntil[alarm.causeId])) continue;
    state.alarms.push(alarm);
    events.push({ alarm, at });
  }
  return events;
}

/** For a subject that is gone. */
export function clearAlarms(state: AlarmState, at: number): AlarmEvent[] {
  const events = state.alarms.map((alarm): AlarmEvent => ({ alarm, at, ending: 'removed' }));
  state.alarms = [];
  state.newsUntil = {};
  return events;
}

function isRecent({ since }: StoredCause, { at, known, firstSeenAt }: Circumstances): boolean {
  if (since === undefined) return known;
  return Date.parse(since) > Math.max(firstSeenAt, at - NEWS_MS);
}
