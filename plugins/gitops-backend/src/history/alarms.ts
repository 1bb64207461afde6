import type { Impact, Status } from '@gitops-health/plugin-gitops-common';
import { digest, type StoredCause } from './records';
import type { Step } from './Timeline';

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
  /** The cluster does not confirm the entity's claim, so the notice names no cause. */
  isUnconfirmed?: boolean;
  /** The deploy that failed. Each has a notice of its own. */
  deploy?: { key: string; revision?: string };
}

export interface AlarmEvent {
  alarm: Alarm;
  at: number;
  /** What became of the release. Absent where the alarm is raised. */
  ending?: Status | 'rolled-back' | 'stopped' | 'removed';
  /** A deploy has ended it, so it is not expected back. */
  isFixed?: boolean;
}

/** The part of a subject's stored state that decides on notices. */
export interface AlarmState {
  alarms: Alarm[];
  /** By the id of each present cause. 0 for one that was there before the portal. */
  newsUntil: Record<string, number>;
}

/** Equal for all the releases of an owner that have one cause, which makes them one notice. */
export function noticeId({ owner, causeId, deploy }: Alarm): string {
  return deploy ? digest(owner, causeId, deploy.key) : digest(owner, causeId);
}

export function needsAPerson({ status }: { status: Status }): boolean {
  return status === 'failing' || status === 'blocked';
}

/**
 * Raises and clears a subject's alarms to fit its open incident.
 *
 * @param known - Whether the subject had a recorded state.
 */
export function updateAlarms(
  step: Step,
  { known, firstSeenAt }: { known: boolean; firstSeenAt: number },
): AlarmEvent[] {
  const { timeline, status, now: at } = step;
  const { state } = timeline;
  if (status === 'progressing') return [];
  const causes = step.causes.filter(needsAPerson);
  const incident = timeline.incident(state.incidentSeq);
  const isNew =
    known && ((incident?.seq ?? 0) > step.seqBefore || Object.keys(state.newsUntil).length === 0);
  const isRecent = ({ since }: StoredCause): boolean =>
    since === undefined ? known : Date.parse(since) > Math.max(firstSeenAt, at - NEWS_MS);
  state.newsUntil = Object.fromEntries(
    causes.map(cause => [
      cause.id,
      state.newsUntil[cause.id] ?? (isNew || isRecent(cause) ? at + NEWS_MS : 0),
    ]),
  );

  const isOfIncident = ({ relation, causeId }: Alarm): boolean =>
    relation === 'own' && Boolean(incident?.causes.some(({ id }) => id === causeId));
  const wanted = [
    ...step.alarms
      .filter(isOfIncident)
      .map(alarm => ({ ...alarm, deploy: incident?.failedDeploy })),
    ...step.alarms.filter(alarm => !isOfIncident(alarm)),
  ];
  // One failure goes through several causes, from a crash to a timeout to a rollback.
  const stands = ({ owner, relation, causeId, deploy }: Alarm): boolean => {
    const next =
      relation === 'own' &&
      wanted.find(each => each.owner === owner && each.relation !== 'blocked');
    if (!next) return causes.some(cause => cause.id === causeId);
    return !next.deploy || next.deploy.key === deploy?.key;
  };
  const ending = state.rolledBack && status === 'healthy' ? 'rolled-back' : status;
  const isFixed = (state.deploySeq ?? 0) > (state.endedSeq ?? 0);
  const events = state.alarms
    .filter(alarm => !stands(alarm))
    .map((alarm): AlarmEvent => ({ alarm, at, ending, isFixed }));
  state.alarms = state.alarms.filter(stands);

  for (const alarm of wanted) {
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
