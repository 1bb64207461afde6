import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';
import { Muted } from './layout';

const useStyles = makeStyles(theme => ({
  list: { display: 'flex', flexWrap: 'wrap', gap: theme.spacing(1, 4), margin: 0 },
  value: { margin: 0 },
}));

/** Named values side by side. Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): JSX.Element | null {
  const classes = useStyles();
  const known = Object.entries(facts).filter(([, value]) => value || value === 0);
  if (known.length === 0) return null;
  return (
    <dl className={classes.list}>
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>
            <Muted>{name}</Muted>
          </dt>
          <dd className={classes.value}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
