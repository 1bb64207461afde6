import type { Cause, Claimant, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { type Alarm, needsAPerson } from './alarms';

/**
 * Who would be told of a report's causes, the worst cause first.
 *
 * @param slice - The claim that the report was made for, if it is of a slice.
 */
export function alarmsFor(
  { claims, settings }: Pick<PluginContext, 'claims' | 'settings'>,
  report: ReleaseReport,
  slice?: Claim,
): Alarm[] {
  const { enabled, environments, blocked } = settings.notifications;
  const { ref, environment, diagnosis } = report;
  if (!enabled || !diagnosis || !needsAPerson(report)) return [];
  if (environments && !(environment && environments.includes(environment))) return [];

  const recipientsOf = (cause: Cause): Claimant[] => {
    if (slice) return [slice];
    if (cause.release !== ref) return claims.ownersOf({ release: ref });
    // The holder of a slice is told by that slice, whose recovery is not the whole release's.
    const sliced = claims.claimsOn(ref).filter(claim => claim.slice);
    return claims
      .ownersOf(cause)
      .filter(({ entityRef }) => !sliced.some(claim => claim.entityRef === entityRef));
  };
  return [diagnosis, ...diagnosis.others]
    .filter(cause => needsAPerson(cause) && (blocked || cause.release === ref))
    .flatMap(cause =>
      recipientsOf(cause).flatMap(({ entityRef, owner }): Alarm[] => {
        if (!owner) return [];
        const { id: causeId, status, summary, impact } = cause;
        const relation = relationOf(cause, ref);
        return [{ owner, causeId, relation, status, summary, impact, ref, entityRef, environment }];
      }),
    );
}

function relationOf(cause: Cause, ref: string): Alarm['relation'] {
  if (cause.release !== ref) return 'blocked';
  return cause.shared ? 'shared' : 'own';
}
