import { makeStyles } from '@material-ui/core/styles';
import Tab from '@material-ui/core/Tab';
import Tabs from '@material-ui/core/Tabs';
import { Link } from 'react-router-dom';

const useStyles = makeStyles(theme => ({
  tabs: { minHeight: 40, boxShadow: `inset 0 -1px ${theme.palette.divider}` },
  tab: {
    minWidth: 0,
    minHeight: 40,
    padding: theme.spacing(1, 1.5),
    textTransform: 'none',
    fontSize: theme.typography.pxToRem(14),
    letterSpacing: 0,
    color: theme.palette.textSubtle,
    [theme.breakpoints.down('xs')]: { padding: theme.spacing(1, 0.75) },
  },
}));

export interface TabLink {
  id: string;
  label: string;
  to: string;
}

/** Not `scrollable`: that variant throws if the window is resized as the reader leaves the page. */
export function TabLinks(props: { label: string; tabs: TabLink[]; active?: string }): JSX.Element {
  const classes = useStyles();
  return (
    <Tabs
      aria-label={props.label}
      className={classes.tabs}
      value={props.active ?? false}
      textColor="primary"
      indicatorColor="primary"
    >
      {props.tabs.map(({ id, label, to }, index) => (
        <Tab
          key={id}
          className={classes.tab}
          component={Link}
          value={id}
          label={label}
          to={to}
          // With no active tab, none would be reached by keyboard.
          tabIndex={id === props.active || (!props.active && index === 0) ? 0 : -1}
        />
      ))}
    </Tabs>
  );
}
