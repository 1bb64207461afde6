import { stripControlCharacters } from '@gitops-health/plugin-gitops-common';
import { makeStyles } from '@material-ui/core/styles';
import { MONOSPACE } from '../common/layout';

const useStyles = makeStyles(theme => ({
  line: {
    display: 'block',
    borderLeft: `3px solid ${theme.palette.divider}`,
    paddingLeft: theme.spacing(1),
    fontFamily: MONOSPACE,
    fontSize: theme.typography.pxToRem(13),
    overflowWrap: 'anywhere',
  },
}));

/** The line of a cause's log that best tells why. Safe inside a button. */
export function LogLine({ of }: { of?: { logLine?: string } }): JSX.Element | null {
  const classes = useStyles();
  if (!of?.logLine) return null;
  return (
    <samp className={classes.line} title="From the container's log">
      {stripControlCharacters(of.logLine)}
    </samp>
  );
}
