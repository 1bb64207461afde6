import { makeStyles } from '@material-ui/core/styles';
import Alert, { type Color } from '@material-ui/lab/Alert';
import type { PropsWithChildren, ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  root: { padding: theme.spacing(0, 1.5), border: `1px solid ${theme.palette.divider}` },
  message: { minWidth: 0, overflowWrap: 'anywhere' },
}));

/** Says what has happened (`title`) and what to do about it. */
export function Notice(
  props: PropsWithChildren<{ severity: Color; title?: ReactNode; action?: ReactNode }>,
): JSX.Element {
  return (
    <Alert
      classes={useStyles()}
      severity={props.severity}
      action={props.action}
      role={props.severity === 'error' ? 'alert' : 'status'}
    >
      {props.title && <strong>{props.title} </strong>}
      {props.children}
    </Alert>
  );
}
