import type { Cause, Claimant, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { type Alarm, needsAPerson } from './alarms';

export interface Recipients {
  /** Who would be told of the report's causes, the worst cause first. */
  alarms: Alarm[];
  /** Who would be told of a deploy that the tool has given up on. */
  owners: Pick<Alarm, 'owner' | 'ref' | 'entityRef' | 'environment'>[];
}

/** @param slice - The claim that the report was made for, if it is of a slice. */
export function recipientsOf(
  { claims, settings }: Pick<PluginContext, 'claims' | 'settings'>,
  report: ReleaseReport,
  slice?: Claim,
): Recipients {
  const { enabled, environments, blocked } = settings.notifications;
  const { ref, environment, diagnosis } = report;
  const isWanted = enabled && (!environments || environments.includes(environment ?? ''));
  if (!isWanted) return { alarms: [], owners: [] };

  const claimantsOf = (cause: Pick<Cause, 'release' | 'workload'>): Claimant[] => {
    if (slice) return [slice];
    if (cause.release !== ref) return claims.ownersOf({ release: ref });
    // The holder of a slice is told by that slice, whose recovery is not the whole release's.
    const sliced = new Set(claims.claimsOn(ref).map(claim => claim.slice && claim.entityRef));
    return claims.ownersOf(cause).filter(({ entityRef }) => !sliced.has(entityRef));
  };
  const ownersOf = (cause: Pick<Cause, 'release' | 'workload'>): Recipients['owners'] =>
    claimantsOf(cause).flatMap(({ entityRef, owner }) =>
      owner ? { owner, ref, entityRef, environment } : [],
    );
  const causes = diagnosis && needsAPerson(report) ? [diagnosis, ...diagnosis.others] : [];
  return {
    owners: ownersOf({ release: ref }),
    alarms: causes
      .filter(cause => needsAPerson(cause) && (blocked || cause.release === ref))
      .flatMap(cause => {
        const { id: causeId, status, summary, impact } = cause;
        const relation = relationOf(cause, ref);
        return ownersOf(cause).map(to => ({ ...to, causeId, relation, status, summary, impact }));
      }),
  };
}

function relationOf(cause: Cause, ref: string): Alarm['relation'] {
  if (cause.release !== ref) return 'blocked';
  return cause.shared ? 'shared' : 'own';
}
