import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import type { PropsWithChildren } from 'react';

const useStyles = makeStyles({
  button: { justifySelf: 'start', minWidth: 0, padding: '0 4px', margin: '0 -4px' },
});

/** A quiet button that sits in running text. */
export function TextButton(
  props: PropsWithChildren<{ onClick(): void; expanded?: boolean; label?: string }>,
): JSX.Element {
  return (
    <Button
      size="small"
      color="primary"
      className={useStyles().button}
      style={{ textTransform: 'none' }}
      aria-expanded={props.expanded}
      aria-label={props.label}
      onClick={props.onClick}
    >
      {props.children}
    </Button>
  );
}
