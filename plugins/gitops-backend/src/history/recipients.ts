import type { Cause, Claimant, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import { confirms } from '../claims/confirmation';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { type Alarm, needsAPerson } from './alarms';

export interface Recipients {
  /** Who would be told of the report's causes, the worst cause first. */
  alarms: Alarm[];
  /** Who would be told of a deploy that the tool has given up on. */
  owners: Pick<Alarm, 'owner' | 'ref' | 'entityRef' | 'environment' | 'isUnconfirmed'>[];
}

type Place = Pick<Cause, 'release' | 'workload'>;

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

  // Anybody can register an entity, and the permission policy cannot be asked about its owner.
  const needsConfirmation = settings.permissionsEnabled && settings.logs.requireClusterConfirmation;

  const claimantsOf = (cause: Place, isConfirmed: (claimant: Claimant) => boolean): Claimant[] => {
    if (slice) return [slice];
    const onRelease = claims.claimsOn(ref);
    const nearest = claims.ownersOf(cause.release === ref ? cause : { release: ref });
    // A nearer claim must not take the notice away from an owner whom the cluster names.
    const named = nearest.some(isConfirmed)
      ? []
      : onRelease.filter(claim => !claim.slice && isConfirmed(claim));
    // The holder of a slice is told by that slice, whose recovery is not the whole release's.
    const sliced = new Set(
      cause.release === ref ? onRelease.map(claim => claim.slice && claim.entityRef) : [],
    );
    return [
      ...nearest.filter(({ entityRef }) => !sliced.has(entityRef)),
      ...named.filter(({ distance }) => distance === named[0].distance),
    ];
  };
  const ownersOf = (cause: Place): Recipients['owners'] => {
    const workload = (cause.release === ref && cause.workload) || slice?.slice?.[0];
    const confirmation = claims.confirmationOf(ref, workload);
    const isConfirmed = ({ entityRef, owner = '' }: Claimant): boolean =>
      confirms(confirmation, entityRef, [owner]);
    return claimantsOf(cause, isConfirmed).flatMap(claimant => {
      const { entityRef, owner } = claimant;
      const isUnconfirmed = (needsConfirmation && !isConfirmed(claimant)) || undefined;
      return owner ? { owner, ref, entityRef, environment, isUnconfirmed } : [];
    });
  };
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
