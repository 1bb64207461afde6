import type { Impact, PortalCause, Status } from '@gitops-health/plugin-gitops-common';
import { makeStyles } from '@material-ui/core/styles';
import { Muted, Row, Stack } from '../common/layout';
import { ClusterName } from '../common/names';
import { StatusLabel, Tag } from '../common/StatusLabel';
import { formatTime, Time } from '../common/Time';
import { clusterOf, IMPACT_WORDS } from '../common/words';

const IMPACT_MEANINGS: Record<Impact, string> = {
  down: 'No replica is ready',
  degraded: 'Fewer replicas are ready than are wanted',
  'deploy-only': 'What runs is still serving; only the change is stuck',
};

const useStyles = makeStyles(theme => ({
  summary: {
    fontSize: theme.typography.pxToRem(16),
    fontWeight: 'bold',
    lineHeight: 1.4,
    maxWidth: '110ch',
    [theme.breakpoints.down('xs')]: { fontSize: theme.typography.pxToRem(15) },
  },
}));

/** The cluster in which the fault lies: a hub's release may fail on a spoke. */
export function clusterOfCause(cause: PortalCause): string | undefined {
  return clusterOf(cause.chain.at(-1) ?? cause.release);
}

/** What is read first: how bad, where, since when, and the one sentence. Safe inside a button. */
export function CauseHeadline(props: {
  cause: PortalCause;
  status: Status;
  impact?: Impact;
}): JSX.Element {
  const { cause, status, impact = cause.impact } = props;
  const { replicas, since, capturedAt } = cause;
  const cluster = clusterOfCause(cause);
  return (
    <Stack gap={1} component="span">
      <Row gap={1.5} component="span">
        <StatusLabel status={status} />
        {impact && (
          <Tag alarm={impact !== 'deploy-only'} title={IMPACT_MEANINGS[impact]}>
            {IMPACT_WORDS[impact]}
            {replicas && `: ${replicas.ready} of ${replicas.wanted} ready`}
          </Tag>
        )}
        {cluster && <ClusterName name={cluster} />}
        {capturedAt && <Tag>Evidence saved {formatTime(capturedAt)}</Tag>}
        {since && !capturedAt && (
          <Muted>
            began <Time at={since} cluster={cluster} />
          </Muted>
        )}
      </Row>
      <span className={useStyles().summary}>{cause.summary}</span>
    </Stack>
  );
}
