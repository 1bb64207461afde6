import type { Status } from '@gitops-health/plugin-gitops-common';
import Paper from '@material-ui/core/Paper';
import { alpha, makeStyles } from '@material-ui/core/styles';
import classNames from 'classnames';
import type { PropsWithChildren } from 'react';
import { STATUS_LOOKS, useStatusColor } from './statusLook';
import { capitalize } from './words';

const useStyles = makeStyles(theme => ({
  pill: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: 4,
    padding: '1px 8px',
    borderRadius: 12,
    border: '1px solid transparent',
    color: theme.palette.text.primary,
    fontSize: theme.typography.pxToRem(13),
    lineHeight: '20px',
  },
  status: { paddingLeft: 4, fontWeight: 'bold', whiteSpace: 'nowrap' },
  tag: { borderColor: theme.palette.divider },
  alarm: { borderColor: theme.palette.status.error, fontWeight: 'bold' },
  icon: { fontSize: 16, flexShrink: 0, verticalAlign: 'text-bottom' },
  card: { borderLeft: '4px solid' },
}));

/** A status as a shape and a colour. Alone, it needs a `title`. */
export function StatusIcon({ status, title }: { status: Status; title?: string }): JSX.Element {
  const { Icon } = STATUS_LOOKS[status];
  return (
    <Icon className={useStyles().icon} htmlColor={useStatusColor(status)} titleAccess={title} />
  );
}

/** A status as a shape, a colour and a word. `children` replace the word. */
export function StatusLabel(props: PropsWithChildren<{ status: Status }>): JSX.Element {
  const classes = useStyles();
  const background = alpha(useStatusColor(props.status), 0.16);
  return (
    <span className={classNames(classes.pill, classes.status)} style={{ background }}>
      <StatusIcon status={props.status} />
      {props.children ?? capitalize(props.status)}
    </span>
  );
}

export function Tag(props: PropsWithChildren<{ alarm?: boolean; title?: string }>): JSX.Element {
  const classes = useStyles();
  return (
    <span
      className={classNames(classes.pill, props.alarm ? classes.alarm : classes.tag)}
      title={props.title}
    >
      {props.children}
    </span>
  );
}

/** A card with the status's colour down its edge. */
export function StatusCard(props: PropsWithChildren<{ status: Status }>): JSX.Element {
  return (
    <Paper
      component="article"
      className={useStyles().card}
      style={{ borderLeftColor: useStatusColor(props.status) }}
    >
      {props.children}
    </Paper>
  );
}
