import { parseRef } from '@gitops-health/plugin-gitops-common';
import { makeStyles } from '@material-ui/core/styles';
import type { PropsWithChildren } from 'react';
import { Facts } from '../common/Facts';
import { Muted, Part, Stack } from '../common/layout';
import { ClaimantName, ReasonLink } from '../common/names';
import { Time } from '../common/Time';
import { count } from '../common/words';
import { Advice } from './Advice';
import { clusterOfCause } from './CauseHeadline';
import { Chain } from './Chain';
import { Evidence, hasEvidence } from './Evidence';
import type { RootCause } from './rootCauses';

const useStyles = makeStyles(theme => ({
  columns: {
    display: 'grid',
    gap: theme.spacing(2.5, 4),
    gridTemplateColumns: 'minmax(0, 1fr)',
    borderTop: `1px solid ${theme.palette.divider}`,
    paddingTop: theme.spacing(2),
    [theme.breakpoints.up('lg')]: { gridTemplateColumns: 'minmax(0, 2fr) minmax(0, 1fr)' },
  },
}));

/**
 * All that is known of a cause beyond its headline. A `saved` cause is of the past, so it gives no
 * advice. `children` join the side column.
 */
export function CauseDetails(
  props: PropsWithChildren<
    Pick<RootCause, 'cause' | 'lastChange' | 'reported'> & { saved?: boolean }
  >,
): JSX.Element {
  const { cause, lastChange, reported, saved = false } = props;
  const { replicas, affected = 1 } = cause;
  const rootKind = parseRef(cause.chain.at(-1) ?? '')?.kind;
  const cluster = clusterOfCause(cause);
  const time = (at?: string): JSX.Element | undefined =>
    at && !saved ? <Time at={at} cluster={cluster} /> : undefined;
  const advises = !saved && Boolean(cause.advice ?? cause.command ?? cause.action);

  return (
    <div className={useStyles().columns}>
      {(advises || hasEvidence(cause)) && (
        <Stack gap={2.5}>
          {advises && <Advice text={cause.advice} of={cause} />}
          {hasEvidence(cause) && (
            <Evidence cause={cause} saved={saved || Boolean(cause.capturedAt)} />
          )}
        </Stack>
      )}
      <Stack gap={2.5}>
        <Facts
          facts={{
            'Belongs to': cause.owner && <ClaimantName claimant={cause.owner} />,
            Reason: <ReasonLink reason={cause.reason} docs={cause.docs} />,
            'Exit code': cause.exitCode,
            ...(reported && { [`${reported.toolTitle} says`]: reported.word }),
            'Ready replicas': replicas && `${replicas.ready} of ${replicas.wanted}`,
            'Same problem in':
              affected > 1 && count(affected, rootKind === 'Pod' ? 'Pod' : 'object'),
            ...(cause.shared && { [`Shared ${cause.shared.type}`]: cause.shared.name }),
            'Grace period ends': time(cause.countsAt),
            'Resumes automatically': time(cause.until),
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
      </Stack>
    </div>
  );
}
