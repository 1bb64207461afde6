import type { Finding, PortalCause } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import LessIcon from '@material-ui/icons/ExpandLess';
import MoreIcon from '@material-ui/icons/ExpandMore';
import { useRef, type PropsWithChildren } from 'react';
import useMount from 'react-use/esm/useMount';
import { Code, Muted, Row, Stack } from '../common/layout';
import { ClusterName } from '../common/names';
import { Notice } from '../common/Notice';
import { StatusCard, StatusLabel, Tag } from '../common/StatusLabel';
import { formatTime, Time } from '../common/Time';
import { useUrlState } from '../common/useUrlState';
import { clusterOf } from '../common/words';
import { CauseDetails } from './CauseDetails';
import { bylineOf, clustersOf, describeBystander, isClusterFault, titleOf } from './causeWords';
import { overviewOf } from './overviewOf';
import { findingKey } from './FindingCard';
import { ImpactTag } from './ImpactTag';
import { LogLine } from './LogLine';
import { findingsOn, type RootCause } from './rootCauses';

const useStyles = makeStyles(theme => ({
  heading: { margin: 0, font: 'inherit', scrollMarginTop: theme.spacing(2) },
  title: { fontSize: theme.typography.pxToRem(16) },
  summary: { fontSize: theme.typography.pxToRem(15) },
  head: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    alignItems: 'start',
    gap: theme.spacing(1),
    width: '100%',
    boxSizing: 'border-box',
    padding: theme.spacing(1.5, 2),
    font: 'inherit',
    textAlign: 'left',
    userSelect: 'text',
    '&:hover > svg': { color: theme.palette.link },
  },
}));

/** How bad, what, where, since when and why. Safe inside a button. */
function Headline({ cause, note }: { cause: PortalCause; note?: string }): JSX.Element {
  const classes = useStyles();
  const { since, capturedAt } = cause;
  const { status, impact, replicas } = overviewOf(cause);
  return (
    <Stack gap={0.75} component="span">
      <Row spread component="span" gap={2}>
        <Row gap={1.5} component="span">
          <StatusLabel status={status} />
          <strong className={classes.title}>{titleOf(cause)}</strong>
          {!isClusterFault(cause) &&
            clustersOf(cause).map(name => <ClusterName key={name} name={name} quiet />)}
          <ImpactTag impact={impact} replicas={replicas} />
          {capturedAt && <Tag>Evidence saved {formatTime(capturedAt)}</Tag>}
          {since && !capturedAt && (
            <Muted>
              <Time at={since} cluster={clusterOf(cause.release)} lasting />
            </Muted>
          )}
        </Row>
        <Muted>{bylineOf(cause)}</Muted>
      </Row>
      <span className={classes.summary}>{cause.summary}</span>
      <LogLine of={cause} />
      {note && <Muted>{note}</Muted>}
    </Stack>
  );
}

/** A root cause, on every page that shows one. `children` join the side column. */
export function CauseCard(
  props: PropsWithChildren<{
    root: RootCause;
    findings?: Finding[];
    /** A line beneath the summary, about this page's view of the cause. */
    note?: string;
    /** Without it, the card is always open. */
    toggle?: { open: boolean; onToggle(): void };
  }>,
): JSX.Element {
  const { root, findings = [], toggle } = props;
  const { cause } = root;
  const classes = useStyles();
  const saved = Boolean(cause.capturedAt);
  const bystander = describeBystander(root);
  const headline = <Headline cause={cause} note={props.note} />;

  const heading = useRef<HTMLHeadingElement>(null);
  const isLinked = useUrlState().get('cause') === cause.id && !saved;
  useMount(() => isLinked && heading.current?.scrollIntoView());

  return (
    <StatusCard status={saved ? 'unknown' : overviewOf(cause).status}>
      <h3 className={classes.heading} ref={heading}>
        {toggle ? (
          <ButtonBase
            disableRipple
            className={classes.head}
            aria-expanded={toggle.open}
            onClick={toggle.onToggle}
          >
            {headline}
            {toggle.open ? <LessIcon /> : <MoreIcon />}
          </ButtonBase>
        ) : (
          <span className={classes.head}>{headline}</span>
        )}
      </h3>
      {toggle?.open !== false && (
        <Box px={2} pb={2}>
          <Stack gap={1.5}>
            {bystander && <Notice severity="info">{bystander}</Notice>}
            {findingsOn(cause, findings).map(finding => (
              <Notice key={findingKey(finding)} severity="warning">
                {finding.message} See the finding <Code>{finding.rule}</Code> below.
              </Notice>
            ))}
            <CauseDetails {...root} saved={saved}>
              {props.children}
            </CauseDetails>
          </Stack>
        </Box>
      )}
    </StatusCard>
  );
}
