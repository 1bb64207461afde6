import type { Change, PortalCause } from '@gitops-health/plugin-gitops-common';
import { makeStyles } from '@material-ui/core/styles';
import type { PropsWithChildren } from 'react';
import { Facts } from '../common/Facts';
import { Folded } from '../common/Folded';
import { Muted, Part, Stack } from '../common/layout';
import { ClaimantName, ObjectName } from '../common/names';
import { Time } from '../common/Time';
import { count } from '../common/words';
import { Advice } from './Advice';
import { clusterOfCause } from './CauseHeadline';
import { Chain } from './Chain';
import { Evidence, hasEvidence } from './Evidence';

const useStyles = makeStyles(theme => ({
  columns: {
    display: 'grid',
    gap: theme.spacing(2.5, 4),
    gridTemplateColumns: 'minmax(0, 1fr)',
    borderTop: `1px solid ${theme.palette.divider}`,
    paddingTop: theme.spacing(2),
    [theme.breakpoints.up('lg')]: { gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)' },
  },
}));

function HeldUp({ holdsUp }: Pick<PortalCause, 'holdsUp'>): JSX.Element | null {
  if (holdsUp.count === 0) return null;
  const unnamed = holdsUp.count - holdsUp.releases.length;
  return (
    <Part label={`Holds up ${count(holdsUp.count, 'release')}`}>
      <Folded items={holdsUp.releases} limit={5} gap={0.5} keyOf={ref => ref}>
        {ref => <ObjectName object={ref} isRelease />}
      </Folded>
      {unnamed > 0 && <Muted>{unnamed} of them are not named here.</Muted>}
    </Part>
  );
}

/**
 * All that is known of a cause beyond its headline. A `saved` cause is of the past, so it gives no
 * advice. `children` join the side column.
 */
export function CauseDetails(
  props: PropsWithChildren<{ cause: PortalCause; lastChange?: Change; saved?: boolean }>,
): JSX.Element {
  const { cause, lastChange, saved = false } = props;
  const cluster = clusterOfCause(cause);
  const time = (at?: string): JSX.Element | undefined =>
    at && !saved ? <Time at={at} cluster={cluster} /> : undefined;
  const advises = !saved && Boolean(cause.advice ?? cause.command ?? cause.action);

  return (
    <div className={useStyles().columns}>
      {(advises || hasEvidence(cause)) && (
        <Stack gap={2.5}>
          {advises && <Advice text={cause.advice} command={cause.command} action={cause.action} />}
          {hasEvidence(cause) && (
            <Evidence cause={cause} saved={saved || Boolean(cause.capturedAt)} />
          )}
        </Stack>
      )}
      <Stack gap={2.5}>
        <Facts
          facts={{
            'Belongs to': cause.owner && <ClaimantName claimant={cause.owner} />,
            Reason: cause.reason,
            'Exit code': cause.exitCode,
            'Same fault in': (cause.affected ?? 0) > 1 && count(cause.affected ?? 0, 'object'),
            ...(cause.shared && { [`Shared ${cause.shared.type}`]: cause.shared.name }),
            'Counts as a fault': time(cause.countsAt),
            'Ends by itself': time(cause.until),
            'Last change': lastChange && (
              <>
                {lastChange.description} <Muted>{time(lastChange.at)}</Muted>
              </>
            ),
          }}
        />
        <Part label="Chain">
          <Chain cause={cause} />
        </Part>
        {props.children}
        {!saved && <HeldUp holdsUp={cause.holdsUp} />}
      </Stack>
    </div>
  );
}
