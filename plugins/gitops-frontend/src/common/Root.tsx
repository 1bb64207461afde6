import { alpha, makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { useState, type PropsWithChildren } from 'react';
import { ActionHost } from '../actions/ActionHost';
import { LiveData } from '../data/LiveData';
import { ShownLogsContext } from '../diagnostics/shownLogs';

const useStyles = makeStyles(theme => ({
  root: {
    // Material UI shows the focus only as a faint ripple.
    '& :is(a, button, [tabindex]):focus-visible, & .Mui-focusVisible': {
      outline: `2px solid ${theme.palette.text.primary}`,
    },
    '& [role=tab]': { outlineOffset: -2 },
    // Links must differ from text by more than colour. A faint line does that without shouting.
    '& a:not(:hover)': {
      textDecorationColor: alpha(theme.palette.primary.main, 0.35),
      textUnderlineOffset: '2px',
    },
  },
}));

/** Surrounds each card, tab and page. */
export function Root({ children }: PropsWithChildren): JSX.Element {
  const [shownLogs] = useState(() => new Map());
  return (
    <LiveData>
      <ActionHost>
        <Typography
          component="div"
          variant="body2"
          color="textPrimary"
          className={useStyles().root}
          data-testid="gitops"
        >
          <ShownLogsContext.Provider value={shownLogs}>{children}</ShownLogsContext.Provider>
        </Typography>
      </ActionHost>
    </LiveData>
  );
}
