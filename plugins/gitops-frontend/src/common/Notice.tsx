import { alpha, makeStyles, useTheme } from '@material-ui/core/styles';
import Alert, { type Color } from '@material-ui/lab/Alert';
import type { PropsWithChildren, ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  root: { padding: theme.spacing(0, 1.5), '&&': { color: theme.palette.text.primary } },
  message: { minWidth: 0, overflowWrap: 'anywhere' },
}));

/** Says what has happened (`title`) and what to do about it. */
export function Notice(
  props: PropsWithChildren<{ severity: Color; title?: ReactNode; action?: ReactNode }>,
): JSX.Element {
  const color = useTheme().palette[props.severity].main;
  return (
    <Alert
      classes={useStyles()}
      style={{ background: alpha(color, 0.12), border: `1px solid ${alpha(color, 0.4)}` }}
      severity={props.severity}
      action={props.action}
      role={props.severity === 'error' ? 'alert' : 'status'}
    >
      {props.title && <strong>{props.title} </strong>}
      {props.children}
    </Alert>
  );
}
