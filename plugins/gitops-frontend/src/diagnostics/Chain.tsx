import type { PortalCause } from '@gitops-health/plugin-gitops-common';
import { makeStyles } from '@material-ui/core/styles';
import { useState } from 'react';
import { Muted } from '../common/layout';
import { ObjectName } from '../common/names';
import { useStatusColor } from '../common/statusLook';
import { TextButton } from '../common/TextButton';
import { clusterOf, count, isFault } from '../common/words';
import { overviewOf } from './overviewOf';

const KEPT_AT_EACH_END = 4;

const useStyles = makeStyles(theme => ({
  list: { listStyle: 'none', margin: 0, padding: 0 },
  step: {
    position: 'relative',
    padding: '0 0 6px 20px',
    '&::before': {
      content: '""',
      position: 'absolute',
      left: 0,
      top: 5,
      width: 10,
      height: 10,
      boxSizing: 'border-box',
      borderRadius: '50%',
      border: `2px solid ${theme.palette.textSubtle}`,
    },
    '&:not(:last-child)::after': {
      content: '""',
      position: 'absolute',
      left: 4,
      top: 15,
      bottom: -5,
      borderLeft: `2px solid ${theme.palette.divider}`,
    },
    '&:last-child': { paddingBottom: 0, fontWeight: 'bold' },
    '&:last-child::before': { border: 0, background: 'var(--root-cause)' },
  },
}));

/** The way from a release down to its root cause. */
export function Chain({ cause }: { cause: PortalCause }): JSX.Element {
  const classes = useStyles();
  const [open, setOpen] = useState(false);
  const color = useStatusColor(overviewOf(cause).status);
  const { chain, chainOmitted = 0 } = cause;
  const folded = open ? 0 : Math.max(0, chain.length - 2 * KEPT_AT_EACH_END - 1);
  const gapAt = folded > 1 ? KEPT_AT_EACH_END : Math.floor(chain.length / 2);
  const resumeAt = folded > 1 ? gapAt + folded : gapAt;
  // The chain holds sources too, so only its start and the cause's own release are sure to be releases.
  const releases = new Set([chain[0], cause.release, ...cause.holdsUp.releases]);

  function steps(from: number, to: number): JSX.Element[] {
    return chain.slice(from, to).map((ref, offset) => {
      const index = from + offset;
      const crosses = index > 0 && clusterOf(ref) !== clusterOf(chain[index - 1]);
      return (
        <li key={index} className={classes.step}>
          <ObjectName object={ref} isRelease={releases.has(ref)} />
          {crosses && <Muted> in {clusterOf(ref)}</Muted>}
          {index === chain.length - 1 && isFault(cause.status) && <Muted> (root&nbsp;cause)</Muted>}
        </li>
      );
    });
  }

  return (
    <ol className={classes.list} style={{ ['--root-cause' as string]: color }}>
      {steps(0, gapAt)}
      {folded > 1 && (
        <li className={classes.step}>
          <TextButton onClick={() => setOpen(true)}>
            {count(folded + chainOmitted, 'more step')}
          </TextButton>
        </li>
      )}
      {folded <= 1 && chainOmitted > 0 && (
        <li className={classes.step}>
          <Muted>{count(chainOmitted, 'step')} left out</Muted>
        </li>
      )}
      {steps(resumeAt, chain.length)}
    </ol>
  );
}
