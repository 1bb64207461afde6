import { makeStyles } from '@material-ui/core/styles';
import type { PropsWithChildren } from 'react';
import { WhatChanged, WhatChangedElsewhere } from '../changes/WhatChanged';
import { Facts } from '../common/Facts';
import { Muted, Part, Stack } from '../common/layout';
import { ClaimantName, ObjectName, ReasonLink } from '../common/names';
import { Time } from '../common/Time';
import { clusterOf } from '../common/words';
import { Advice } from './Advice';
import { adviceLabel, factsOf, isClusterFault, ownerOf } from './causeWords';
import { overviewOf } from './overviewOf';
import { Chain } from './Chain';
import { Evidence, hasEvidence } from './Evidence';
import { Reach } from './Reach';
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
  props: PropsWithChildren<Partial<RootCause> & Pick<RootCause, 'cause'> & { saved?: boolean }>,
): JSX.Element {
  const { cause, releases = [], saved = false } = props;
  const root = { ...props, releases };
  const { likelyCause } = overviewOf(cause);
  const owner = ownerOf(cause);
  const lastChange = isClusterFault(cause) ? undefined : props.own?.lastChange;
  const change = saved || isClusterFault(cause) ? undefined : props.own?.change;
  const cluster = clusterOf(cause.release);
  const time = (at?: string): JSX.Element | undefined =>
    at && !saved ? <Time at={at} cluster={cluster} /> : undefined;
  const advises = !saved && Boolean(cause.advice ?? cause.command ?? cause.action);

  return (
    <div className={useStyles().columns}>
      {(advises || change || hasEvidence(cause)) && (
        <Stack gap={2.5}>
          {advises && <Advice label={adviceLabel(root)} text={cause.advice} of={cause} />}
          {change && <WhatChanged change={change} release={cause.release} />}
          {!props.own && !saved && !cause.evidenceHidden && !isClusterFault(cause) && (
            <WhatChangedElsewhere cause={cause} />
          )}
          {hasEvidence(cause) && (
            <Evidence cause={cause} saved={saved || Boolean(cause.capturedAt)} />
          )}
        </Stack>
      )}
      <Stack gap={2.5}>
        <Facts
          facts={{
            'Belongs to': owner && <ClaimantName claimant={owner} />,
            Reason: <ReasonLink reason={cause.reason} docs={cause.docs} />,
            'Likely cause': likelyCause && <ObjectName object={likelyCause.release} isRelease />,
            ...factsOf(root),
            'Grace period ends': time(cause.countsAt),
            'Resumes automatically': time(cause.until),
            'Last change': lastChange && (
              <>
                {!change?.fields.length && lastChange.description}{' '}
                <Muted>{time(lastChange.at)}</Muted>
              </>
            ),
          }}
        />
        {!isClusterFault(cause) && (
          <Part label="Chain">
            <Chain cause={cause} />
          </Part>
        )}
        {!saved && <Reach cause={cause} releases={releases} />}
        {props.children}
      </Stack>
    </div>
  );
}
