import { CopyTextButton } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { MONOSPACE, Muted, Stack } from './layout';

const useStyles = makeStyles(theme => ({
  root: {
    display: 'flex',
    alignItems: 'flex-start',
    background: theme.palette.background.default,
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    padding: 2,
    '& svg': { width: 18, height: 18, color: theme.palette.textSubtle },
  },
  prose: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: theme.spacing(1),
    whiteSpace: 'pre-wrap',
    '& > span': { maxWidth: '110ch', minWidth: 0 },
    '& button': { flexShrink: 0, marginTop: -6 },
    '& svg': { width: 18, height: 18, color: theme.palette.textSubtle },
  },
  text: {
    flex: 1,
    minWidth: 0,
    margin: 0,
    padding: '7px 10px',
    fontFamily: MONOSPACE,
    fontSize: theme.typography.pxToRem(12.5),
    lineHeight: '18px',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
}));

/** A sentence with a button that copies it. */
export function CopyableText({ text, noun }: { text: string; noun: string }): JSX.Element {
  return (
    <div className={useStyles().prose}>
      <span>{text}</span>
      <CopyTextButton text={text} aria-label={`Copy ${noun}`} variant="tertiary" />
    </div>
  );
}

/** Text to copy. It wraps, so that nobody copies a command whose end they have not seen. */
export function CommandBlock(props: {
  text: string;
  noun?: string;
  cluster?: string;
}): JSX.Element {
  const classes = useStyles();
  return (
    <Stack gap={0.5}>
      {props.cluster && (
        <Muted>
          Run against cluster <strong>{props.cluster}</strong>:
        </Muted>
      )}
      <div className={classes.root}>
        <pre className={classes.text}>{props.text}</pre>
        <CopyTextButton
          text={props.text}
          aria-label={`Copy ${props.noun ?? 'command'}`}
          variant="tertiary"
        />
      </div>
    </Stack>
  );
}
