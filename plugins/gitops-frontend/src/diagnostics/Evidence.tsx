import type { PortalCause } from '@gitops-health/plugin-gitops-common';
import type { PropsWithChildren } from 'react';
import { Folded } from '../common/Folded';
import { Muted, Part, Row, Stack } from '../common/layout';
import { ObjectName } from '../common/names';
import { Notice } from '../common/Notice';
import { Time } from '../common/Time';
import { clusterOf } from '../common/words';
import { PodLog, SavedLog } from './PodLog';

export function hasEvidence(cause: PortalCause): boolean {
  const { logs, events, conditions } = cause;
  return Boolean(cause.evidenceHidden) || logs.length + events.length + conditions.length > 0;
}

function Report(
  props: PropsWithChildren<{ title: string; object: string; at?: string; times?: number }>,
): JSX.Element {
  const { title, object, at, times = 1 } = props;
  return (
    <>
      <Row>
        <strong>{title}</strong>
        <Muted>
          <ObjectName object={object} />
          {times > 1 && ` · ${times} times`}
          {at && (
            <>
              {' · '}
              <Time at={at} cluster={clusterOf(object)} />
            </>
          )}
        </Muted>
      </Row>
      <div style={{ whiteSpace: 'pre-wrap' }}>{props.children}</div>
    </>
  );
}

/** The log, events and conditions behind a cause. */
export function Evidence({ cause, saved }: { cause: PortalCause; saved: boolean }): JSX.Element {
  const { logs, events, conditions } = cause;
  if (cause.evidenceHidden) {
    return (
      <Notice severity="info" title="You do not have permission to see the events and the log.">
        Ask the owner of this release. If it is yours, annotate its namespace with
        gitops-health.dev/owners and the name of your group.
      </Notice>
    );
  }
  return (
    <Stack gap={2.5}>
      {logs.length > 0 && (
        <Part label="Log">
          {logs.map((log, index) =>
            saved || log.lines ? (
              <SavedLog key={index} log={log} />
            ) : (
              <PodLog key={index} release={cause.release} log={log} />
            ),
          )}
        </Part>
      )}
      {events.length > 0 && (
        <Part label="Events">
          <Folded items={events} limit={3} gap={1} keyOf={e => `${e.ref} ${e.reason} ${e.message}`}>
            {event => (
              <Report title={event.reason} object={event.ref} at={event.at} times={event.count}>
                {event.message}
              </Report>
            )}
          </Folded>
        </Part>
      )}
      {conditions.length > 0 && (
        <Part label="Conditions">
          <Folded
            items={conditions}
            limit={3}
            gap={1}
            keyOf={c => `${c.ref} ${c.type} ${c.message}`}
          >
            {({ type, status, reason, ref, at, message }) => (
              <Report
                title={`${type}=${status}${reason ? `, ${reason}` : ''}`}
                object={ref}
                at={at}
              >
                {message}
              </Report>
            )}
          </Folded>
        </Part>
      )}
    </Stack>
  );
}
