// Each says why a caller may not do something, and what would change that. Undefined allows it.
import type { WithheldActions } from '@gitops-health/plugin-gitops-common';
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import type { PluginSettings } from '../config/readSettings';
import {
  confirms,
  ENTITIES_ANNOTATION,
  OWNERS_ANNOTATION,
  type Confirmation,
} from '../claims/confirmation';
import { PERMISSIONS, type Grants, type Right } from './Grants';

export interface Caller {
  grants: Grants;
  claims: ClaimsIndex;
  settings: Pick<PluginSettings, 'logs' | 'writes' | 'serviceAccess' | 'permissionsEnabled'>;
  /** Set for a service token. */
  subject?: string;
  ownershipRefs(): Promise<string[]>;
}

export const CLAIMS_UNKNOWN =
  'The catalog has not been read yet, so the portal does not know who owns each release.';

/** Backstage lets service tokens pass every check, so config has to list them. */
export function subjectRefusal(
  { subject, settings }: Pick<Caller, 'subject' | 'settings'>,
  list: 'logs' | 'writes',
): string | undefined {
  if (subject === undefined || settings.serviceAccess[list].includes(subject)) return undefined;
  return `The service "${subject}" is not listed in gitopsHealth.serviceAccess.${list}.`;
}

/** Whether the caller has the right on one of the entities, and the cluster confirms that one. */
export async function isConfirmed(
  caller: Caller,
  right: Right,
  entityRefs: string[],
  confirmation: Confirmation,
): Promise<boolean> {
  const { grants, claims, settings } = caller;
  if (right !== 'operate' && !settings.logs.requireClusterConfirmation) {
    return (await grants.on(right, entityRefs)).length > 0;
  }
  const ownersOf = (entityRef: string): string[] => claims.entities.get(entityRef)?.owners ?? [];
  const isNamed = (owner: string): boolean => confirmation.owners.includes(owner);
  const confirmed = entityRefs.filter(ref => confirms(confirmation, ref, ownersOf(ref)));
  for (const entityRef of await grants.on(right, confirmed)) {
    if (confirmation.entities.includes(entityRef)) return true;
    // Anybody can write the named owner into an entity, beside a label or a second owner that gives
    // them the right. So the right must come from that owner.
    const otherOwners = ownersOf(entityRef).filter(owner => !isNamed(owner));
    if (!(await grants.dependsOnAuthor(right, entityRef, otherOwners))) return true;
    const memberships = await caller.ownershipRefs();
    if (memberships.some(ref => isNamed(ref.toLocaleLowerCase('en-US')))) return true;
  }
  return false;
}

export async function logsRefusal(
  caller: Caller,
  ref: string,
  workload: string | undefined,
): Promise<string | undefined> {
  const { grants, claims } = caller;
  const early = subjectRefusal(caller, 'logs') ?? (claims.loaded ? undefined : CLAIMS_UNKNOWN);
  if (early) return early;
  if (claims.claimsOn(ref).length === 0) return unclaimedRefusal(grants, 'logs', ref);

  const permitted = await grants.on('logs', claims.claimantsOf(ref, workload));
  if (permitted.length === 0) {
    return `You need the permission ${PERMISSIONS.logs.claimed.name} on an entity that claims this workload of ${ref}.`;
  }
  if (await isConfirmed(caller, 'logs', permitted, claims.confirmationOf(ref, workload))) {
    return undefined;
  }
  return unconfirmed(permitted[0], ref, 'the workload, the release, or the namespace of either');
}

export type Obstacle = Omit<WithheldActions, 'actions'>;

export async function obstacleToActions(
  caller: Caller,
  ref: string,
): Promise<Obstacle | undefined> {
  const { grants, claims } = caller;
  const early =
    writesRefusal(caller.settings) ??
    subjectRefusal(caller, 'writes') ??
    (claims.loaded ? undefined : CLAIMS_UNKNOWN);
  if (early) return { reason: early };
  const all = claims.claimsOn(ref);
  if (all.length === 0) {
    const reason = await unclaimedRefusal(grants, 'operate', ref);
    return reason === undefined ? undefined : { reason };
  }

  const permitted = await grants.on(
    'operate',
    all.map(claim => claim.entityRef),
  );
  if (permitted.length === 0) {
    return {
      reason: `You need the permission ${PERMISSIONS.operate.claimed.name} on an entity that claims ${ref}.`,
    };
  }
  const wholes = claims.claimantsOf(ref).filter(entityRef => permitted.includes(entityRef));
  if (wholes.length === 0) {
    return {
      reason: `${permitted[0]} claims only some workloads of ${ref}, and an action would affect all of it. Name the release in the entity's gitops-health.dev/releases annotation if all of it is yours.`,
    };
  }
  if (await isConfirmed(caller, 'operate', wholes, claims.confirmationOf(ref))) return undefined;
  return {
    reason: unconfirmed(wholes[0], ref, 'the release or its namespace'),
    annotation: `metadata:\n  annotations:\n    ${ENTITIES_ANNOTATION}: ${wholes[0]}`,
  };
}

export function writesRefusal(settings: Caller['settings']): string | undefined {
  if (!settings.writes.enabled) {
    return 'Actions are disabled in this portal. A Backstage administrator can enable them with gitopsHealth.writes.enabled.';
  }
  if (!settings.permissionsEnabled) {
    return "Actions need Backstage's permission system, which is disabled. A Backstage administrator can enable it with permission.enabled.";
  }
  return undefined;
}

async function unclaimedRefusal(
  grants: Grants,
  right: 'logs' | 'operate',
  ref: string,
): Promise<string | undefined> {
  if (await grants.onUnclaimed(right)) return undefined;
  return `You need the permission ${PERMISSIONS[right].claimed.name} on an entity that claims ${ref}, or ${PERMISSIONS[right].unclaimed.name} if none does.`;
}

function unconfirmed(entityRef: string, ref: string, places: string): string {
  return `No annotation in the cluster confirms that ${ref} belongs to ${entityRef}. Add the entity to the annotation ${ENTITIES_ANNOTATION}, or its owner to ${OWNERS_ANNOTATION}, on ${places}.`;
}
