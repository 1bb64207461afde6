import { parseEntityRef } from '@backstage/catalog-model';
import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import { chatText, parseRef, shortRevision } from '@gitops-health/plugin-gitops-common';
import type { Alarm, AlarmEvent } from '../history/alarms';
import type { NoticeState } from './noticeState';
import type { Backlog } from './Outbox';

export type Notice = NotificationSendOptions['payload'];

const TOPIC = 'release-health';
// The notifications plugin keeps a title in a column of 255 characters.
const MAX_TITLE = 200;

const NO_CAUSE =
  'The cause is left out, because no annotation in the cluster names you as the owner. Follow the link to see it.';

// A closed notice is never updated, so each of these must stay true whatever happens next.
const ENDINGS: Record<NonNullable<AlarmEvent['ending']>, string> = {
  healthy: 'has recovered',
  'rolled-back': 'failed and was rolled back',
  stopped: 'had a deploy that was stopped before it finished',
  removed: 'has been removed',
  suspended: 'failed, and was then suspended',
  outdated: 'failed, and then became outdated',
  progressing: 'failed, and was then deployed again',
  unknown: 'failed, and then was not visible to the portal',
  blocked: 'had an earlier failure',
  failing: 'had an earlier failure',
};

export function leadingAlarm({ first }: Backlog['standing']): Alarm {
  return first.find(({ relation }) => relation !== 'blocked') ?? first[0];
}

export function failureNotice(
  standing: Backlog['standing'],
  state: NoticeState,
  suspect?: string,
): Notice {
  const { count, first } = standing;
  const alarm = leadingAlarm(standing);
  const others = first.filter(other => other !== alarm).map(nameOf);
  const unnamed = count - first.length;
  const also = unnamed > 0 ? [...others, `${unnamed} more`] : others;
  const isOneEntity = unnamed === 0 && first.every(other => other.entityRef === alarm.entityRef);
  return asText({
    title: `${nameOf(alarm)} ${state.flapping ? 'keeps failing and recovering' : `is ${alarm.status}`}`,
    description: [
      alarm.isUnconfirmed ? NO_CAUSE : alarm.summary,
      suspect,
      also.length > 0 && `The same cause affects ${also.join(', ')}.`,
      state.flapping && 'This notice stays until it has been healthy for 15 minutes.',
    ]
      .filter(Boolean)
      .join(' '),
    link:
      isOneEntity || alarm.isUnconfirmed
        ? entityLink(alarm, 'diagnostics')
        : `/gitops?${new URLSearchParams({ cause: alarm.causeId })}`,
    severity: severityOf(alarm),
  });
}

export function recoveryNotice({ alarm, ...event }: AlarmEvent, failsAgain: boolean): Notice {
  const ending = failsAgain && event.ending === 'healthy' ? 'failing' : (event.ending ?? 'healthy');
  const revision = ending === 'healthy' ? alarm.deploy?.revision : undefined;
  return asText({
    title: `${nameOf(alarm)} ${ENDINGS[ending]}${revision ? ` from revision ${shortRevision(revision)}` : ''}`,
    description: alarm.isUnconfirmed ? NO_CAUSE : `The cause was: ${alarm.summary}`,
    link: entityLink(alarm, 'history'),
    // A rollback leaves the service healthy, and the deploy undone.
    severity: ending === 'healthy' || ending === 'failing' ? 'low' : 'normal',
  });
}

export function digestNotice(owner: string, limit: { notices: number; ms: number }): Notice {
  return asText({
    title: `Many releases of ${parseEntityRef(owner).name} have failed`,
    description:
      `More than ${limit.notices} causes appeared within ${limit.ms / 60_000} minutes. ` +
      'The others get no notice of their own: the link lists all that is broken now.',
    link: `/gitops?${new URLSearchParams({ owner })}`,
    severity: 'high',
  });
}

function severityOf({ relation, impact }: Alarm): Notice['severity'] {
  if (relation === 'blocked') return 'normal';
  return impact === 'down' ? 'critical' : 'high';
}

/** `checkout in production`, and the release's name too where it differs from the entity's. */
function nameOf({ ref, entityRef, environment }: Alarm): string {
  const entity = parseEntityRef(entityRef).name;
  const { name, cluster } = parseRef(ref) ?? {};
  return `${entity}${name === entity ? '' : ` (${name})`} in ${environment ?? cluster}`;
}

function entityLink({ entityRef }: Alarm, tab: string): string {
  const { kind, namespace, name } = parseEntityRef(entityRef);
  return `/catalog/${[namespace, kind, name].map(encodeURIComponent).join('/')}/${tab}`;
}

// Mail and chat modules read a notice as markup, where a cluster's text could forge a link or a mention.
function asText({ title, description = '', ...rest }: Notice): Notice {
  const defuse = (text: string): string =>
    chatText(text)
      // They make a link of a bare host name too.
      .replace(/(?<=\S)\.(?=\p{L}{2})/gu, '.\u200b')
      .replaceAll('<', '‹')
      .replaceAll('>', '›')
      .replaceAll('](', '] (');
  return {
    ...rest,
    title: defuse(title).slice(0, MAX_TITLE),
    description: defuse(description),
    topic: TOPIC,
  };
}
