import Typography from '@material-ui/core/Typography';
import type { PropsWithChildren } from 'react';
import { ActionHost } from '../actions/ActionHost';
import { LiveData } from '../data/LiveData';

/** Surrounds each card, tab and page. */
export function Root({ children }: PropsWithChildren): JSX.Element {
  return (
    <LiveData>
      <ActionHost>
        <Typography component="div" variant="body2" color="textPrimary" data-testid="gitops">
          {children}
        </Typography>
      </ActionHost>
    </LiveData>
  );
}
