import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import classNames from 'classnames';
import type { ElementType, PropsWithChildren, ReactNode } from 'react';

export const MONOSPACE = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';

const useStyles = makeStyles(theme => ({
  stack: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignContent: 'start',
    listStyle: 'none',
    margin: 0,
    padding: 0,
    overflowWrap: 'anywhere',
  },
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', minWidth: 0 },
  spread: { justifyContent: 'space-between' },
  muted: { color: theme.palette.textSubtle, fontSize: theme.typography.pxToRem(13) },
  code: { fontFamily: MONOSPACE, fontSize: theme.typography.pxToRem(12.5) },
  label: {
    color: theme.palette.textSubtle,
    fontSize: theme.typography.pxToRem(12),
    fontWeight: 'bold',
    letterSpacing: '0.04em',
    textTransform: 'uppercase',
  },
  heading: { fontSize: theme.typography.pxToRem(18), margin: 0 },
  panel: { padding: theme.spacing(2) },
}));

type Spaced = PropsWithChildren<{ gap?: number; component?: ElementType; className?: string }>;

/** Children one below the other, `gap` spacing units apart. */
export function Stack({
  gap = 2,
  component: Tag = 'div',
  className,
  children,
}: Spaced): JSX.Element {
  return (
    <Tag className={classNames(useStyles().stack, className)} style={{ gap: gap * 8 }}>
      {children}
    </Tag>
  );
}

/** Children side by side, wrapping where there is no room. `spread` pushes them to the edges. */
export function Row(props: Spaced & { spread?: boolean }): JSX.Element {
  const { gap = 1, component: Tag = 'div', className, spread, children } = props;
  const classes = useStyles();
  return (
    <Tag
      className={classNames(classes.row, spread && classes.spread, className)}
      style={{ gap: `${Math.min(gap * 4, 8)}px ${gap * 8}px` }}
    >
      {children}
    </Tag>
  );
}

export function Muted({ children }: PropsWithChildren): JSX.Element {
  return <span className={useStyles().muted}>{children}</span>;
}

export function Code({ children, title }: PropsWithChildren<{ title?: string }>): JSX.Element {
  return (
    <code className={useStyles().code} title={title}>
      {children}
    </code>
  );
}

export function Label(props: PropsWithChildren<{ component?: ElementType }>): JSX.Element {
  return (
    <Typography component={props.component ?? 'h3'} className={useStyles().label}>
      {props.children}
    </Typography>
  );
}

export function Panel({ children }: PropsWithChildren): JSX.Element {
  return <Paper className={useStyles().panel}>{children}</Paper>;
}

/** A labelled part of a card. */
export function Part({ label, children }: PropsWithChildren<{ label: string }>): JSX.Element {
  return (
    <Stack gap={1}>
      <Label>{label}</Label>
      {children}
    </Stack>
  );
}

/** A titled part of a page, with its controls beside the title. */
export function Section(
  props: PropsWithChildren<{ title: string; controls?: ReactNode }>,
): JSX.Element {
  const classes = useStyles();
  return (
    <Stack gap={1.5} component="section">
      <Row spread>
        <Typography variant="h6" component="h2" className={classes.heading}>
          {props.title}
        </Typography>
        {props.controls && <Box maxWidth="100%">{props.controls}</Box>}
      </Row>
      {props.children}
    </Stack>
  );
}
