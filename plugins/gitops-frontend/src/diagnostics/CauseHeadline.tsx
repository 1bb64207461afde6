import type { Impact, PortalCause, Status } from '@gitops-health/plugin-gitops-common';
import type { PropsWithChildren } from 'react';
import { Muted, Row } from '../common/layout';
import { ClusterName } from '../common/names';
import { StatusLabel, Tag } from '../common/StatusLabel';
import { formatTime, Time } from '../common/Time';
import { clusterOf, IMPACT_LABELS } from '../common/words';

const IMPACT_MEANINGS: Record<Impact, string> = {
  down: 'No replica is ready',
  degraded: 'Only some of the replicas are ready',
  'deploy-only': 'The previous version still serves users, but the new one cannot be deployed',
  none: 'Users are not affected yet',
};

/** The cluster in which the fault lies: a hub's release may fail in the cluster that it deploys to. */
export function clusterOfCause(cause: PortalCause): string | undefined {
  return clusterOf(cause.chain.at(-1) ?? cause.release);
}

/** How bad, where and since when. `children` follow the status. Safe inside a button. */
export function CauseHeadline(
  props: PropsWithChildren<{ cause: PortalCause; status: Status; impact?: Impact }>,
): JSX.Element {
  const { cause, status, impact = cause.impact } = props;
  const { replicas, since, capturedAt } = cause;
  const cluster = clusterOfCause(cause);
  const affectsUsers = impact === 'down' || impact === 'degraded';
  return (
    <Row gap={1.5} component="span">
      <StatusLabel status={status} />
      {props.children}
      {cluster && <ClusterName name={cluster} quiet={Boolean(props.children)} />}
      {impact && (
        <Tag alarm={affectsUsers} title={IMPACT_MEANINGS[impact]}>
          {IMPACT_LABELS[impact]}
          {affectsUsers && replicas && `: ${replicas.ready} of ${replicas.wanted} ready`}
        </Tag>
      )}
      {capturedAt && <Tag>Evidence saved {formatTime(capturedAt)}</Tag>}
      {since && !capturedAt && (
        <Muted>
          <Time at={since} cluster={cluster} lasting />
        </Muted>
      )}
    </Row>
  );
}
