import { makeStyles } from '@material-ui/core/styles';
import ToggleButton from '@material-ui/lab/ToggleButton';
import ToggleButtonGroup from '@material-ui/lab/ToggleButtonGroup';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  group: { flexWrap: 'wrap', background: theme.palette.background.paper },
  button: {
    gap: 6,
    padding: theme.spacing(0.5, 1.5),
    textTransform: 'none',
    color: theme.palette.textSubtle,
    '&.Mui-selected': {
      color: theme.palette.text.primary,
      boxShadow: `inset 0 -2px ${theme.palette.primary.main}`,
    },
  },
}));

/** One of a few options, all in view. */
export function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: { value: Value; label: ReactNode }[];
  onChange(value: Value): void;
}): JSX.Element {
  const classes = useStyles();
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      aria-label={props.label}
      className={classes.group}
      value={props.value}
      onChange={(_event, value: Value | null) => value !== null && props.onChange(value)}
    >
      {props.options.map(({ value, label }) => (
        <ToggleButton key={value} value={value} className={classes.button}>
          {label}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
