import { parseEntityRef } from '@backstage/catalog-model';
import type { CauseGroup } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import LessIcon from '@material-ui/icons/ExpandLess';
import MoreIcon from '@material-ui/icons/ExpandMore';
import { Muted, Stack } from '../common/layout';
import { StatusCard } from '../common/StatusLabel';
import { count, nameOf } from '../common/words';
import { AffectedReleases } from '../diagnostics/AffectedReleases';
import { CauseDetails } from '../diagnostics/CauseDetails';
import { CauseHeadline } from '../diagnostics/CauseHeadline';
import { CopyReportButton } from '../diagnostics/CopyReportButton';

const useStyles = makeStyles(theme => ({
  heading: { margin: 0, font: 'inherit' },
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

/** `checkout · owned by payments · holds up 3 releases` */
function byline({ cause, count: releases }: CauseGroup): string {
  const { owner, holdsUp } = cause;
  const short = (ref: string): string => parseEntityRef(ref, { defaultKind: 'group' }).name;
  return [
    owner ? short(owner.entityRef) : `${nameOf(cause.release)} · no entity claims it`,
    owner?.owner && `owned by ${short(owner.owner)}`,
    releases > holdsUp.count + 1 && `affects ${count(releases, 'release')}`,
    holdsUp.count > 0 && `holds up ${count(holdsUp.count, 'release')}`,
  ]
    .filter(Boolean)
    .join(' · ');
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
  return (
    <StatusCard status={status}>
      <h3 className={classes.heading}>
        <ButtonBase
          disableRipple
          className={classes.opener}
          aria-expanded={open}
          onClick={props.onToggle}
        >
          <Stack gap={0.5} component="span">
            <CauseHeadline cause={cause} status={status} impact={impact} />
            <Muted>{byline(group)}</Muted>
          </Stack>
          {open ? <LessIcon /> : <MoreIcon />}
        </ButtonBase>
      </h3>
      {open && (
        <Box px={2} pb={2}>
          <CauseDetails cause={cause}>
            <AffectedReleases releases={releases} total={group.count} />
            <CopyReportButton
              title={`${nameOf(cause.release)} is ${status}`}
              causes={[group]}
              findings={[]}
            />
          </CauseDetails>
        </Box>
      )}
    </StatusCard>
  );
}
