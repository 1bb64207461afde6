import type { CauseGroup } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import LessIcon from '@material-ui/icons/ExpandLess';
import MoreIcon from '@material-ui/icons/ExpandMore';
import { Muted, Row, Stack } from '../common/layout';
import { StatusCard } from '../common/StatusLabel';
import { capitalize, count, nameOf } from '../common/words';
import { CauseDetails } from '../diagnostics/CauseDetails';
import { CauseHeadline } from '../diagnostics/CauseHeadline';
import { CopyReportButton } from '../diagnostics/CopyReportButton';
import { LogLine } from '../diagnostics/LogLine';
import { Reach } from '../diagnostics/Reach';

const useStyles = makeStyles(theme => ({
  heading: { margin: 0, font: 'inherit' },
  title: { fontSize: theme.typography.pxToRem(16) },
  summary: { fontSize: theme.typography.pxToRem(15) },
  opener: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    alignItems: 'start',
    gap: theme.spacing(1),
    width: '100%',
    padding: theme.spacing(1.5, 2),
    font: 'inherit',
    textAlign: 'left',
    userSelect: 'text',
    '&:focus-visible': { outline: `2px solid ${theme.palette.primary.main}` },
    '&:hover > svg': { color: theme.palette.link },
  },
}));

const shortName = (entityRef: string): string => entityRef.replace(/^.*[:/]/, '');

/** `blocks 3 releases · owned by payments` */
function byline({ cause: { owner, holdsUp }, count: releases }: CauseGroup): string {
  return [
    releases > holdsUp.count + 1 && `affects ${count(releases, 'release')}`,
    holdsUp.count > 0 && `blocks ${count(holdsUp.count, 'release')}`,
    owner?.owner && `owned by ${shortName(owner.owner)}`,
    !owner && 'no known owner',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** What a person would call the thing that is broken. */
function titleOf({ cause: { shared, owner, release }, releases }: CauseGroup): string {
  const holders = new Set(releases.map(({ claimants, ref }) => claimants[0]?.entityRef ?? ref));
  if (shared && holders.size > 1) return `${capitalize(shared.type)} ${shared.name}`;
  return owner ? shortName(owner.entityRef) : nameOf(release);
}

/** One root cause in the list. It opens in place to its advice and evidence. */
export function CauseGroupCard(props: {
  group: CauseGroup;
  open: boolean;
  onToggle(): void;
}): JSX.Element {
  const { group, open } = props;
  const { cause, status, impact, releases } = group;
  const classes = useStyles();
  const title = titleOf(group);
  return (
    <StatusCard status={status}>
      <h4 className={classes.heading}>
        <ButtonBase
          disableRipple
          className={classes.opener}
          aria-expanded={open}
          onClick={props.onToggle}
        >
          <Stack gap={0.75} component="span">
            <Row spread component="span" gap={2}>
              <CauseHeadline cause={cause} status={status} impact={impact}>
                <strong className={classes.title}>{title}</strong>
              </CauseHeadline>
              <Muted>{byline(group)}</Muted>
            </Row>
            <span className={classes.summary}>{cause.summary}</span>
            <LogLine of={cause} />
          </Stack>
          {open ? <LessIcon /> : <MoreIcon />}
        </ButtonBase>
      </h4>
      {open && (
        <Box px={2} pb={2}>
          <CauseDetails cause={cause}>
            <Reach holdsUp={cause.holdsUp} releases={releases} total={group.count} />
            <CopyReportButton title={`${title} is ${status}`} causes={[group]} findings={[]} />
          </CauseDetails>
        </Box>
      )}
    </StatusCard>
  );
}
