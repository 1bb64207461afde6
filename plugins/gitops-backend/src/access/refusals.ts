// Each says why a caller may not do something, and what would change that. Undefined allows it.
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import { covers } from '../claims/scopes';
import type { PluginSettings } from '../config/readSettings';
import { ENTITIES_ANNOTATION, OWNERS_ANNOTATION } from './confirmation';
import { PERMISSIONS, type Grants } from './Grants';

export interface Caller {
  grants: Grants;
  claims: ClaimsIndex;
  settings: Pick<PluginSettings, 'writes' | 'serviceAccess' | 'permissionsEnabled'>;
  /** Set for a service token. */
  subject?: string;
}

export const CLAIMS_UNKNOWN =
  'The catalog has not been read yet, so it is not known who holds which release.';

/** Backstage lets service tokens pass every check, so config has to list them. */
export function subjectRefusal(
  { subject, settings }: Pick<Caller, 'subject' | 'settings'>,
  list: 'logs' | 'writes',
): string | undefined {
  if (subject === undefined || settings.serviceAccess[list].includes(subject)) return undefined;
  return `The service "${subject}" is not listed in gitopsHealth.serviceAccess.${list}.`;
}

export async function logsRefusal(
  caller: Caller,
  ref: string,
  workload: string | undefined,
): Promise<string | undefined> {
  const { grants, claims } = caller;
  const early = subjectRefusal(caller, 'logs') ?? (claims.loaded ? undefined : CLAIMS_UNKNOWN);
  if (early) return early;
  const all = claims.claimsOn(ref);
  if (all.length === 0) return unclaimedRefusal(grants, 'logs', ref);

  const holders = all.filter(claim => covers(claim, workload)).map(claim => claim.entityRef);
  const permitted = await grants.on('logs', holders);
  if (permitted.length === 0) {
    return `You need the permission ${PERMISSIONS.logs.claimed.name} on an entity that holds this workload of ${ref}.`;
  }
  if (claims.confirmedForLogs(ref, workload).some(entity => permitted.includes(entity))) {
    return undefined;
  }
  return `${unconfirmed(permitted[0], ref)} For logs, the entity's backstage.io/kubernetes-id label on the workload will do too.`;
}

export async function operateRefusal(caller: Caller, ref: string): Promise<string | undefined> {
  const { grants, claims } = caller;
  const early =
    writesRefusal(caller.settings) ??
    subjectRefusal(caller, 'writes') ??
    (claims.loaded ? undefined : CLAIMS_UNKNOWN);
  if (early) return early;
  const all = claims.claimsOn(ref);
  if (all.length === 0) return unclaimedRefusal(grants, 'operate', ref);

  const permitted = await grants.on(
    'operate',
    all.map(claim => claim.entityRef),
  );
  if (permitted.length === 0) {
    return `You need the permission ${PERMISSIONS.operate.claimed.name} on an entity that holds ${ref}.`;
  }
  const whole = all.find(claim => !claim.slice && permitted.includes(claim.entityRef));
  if (!whole) {
    return `${permitted[0]} holds only a slice of ${ref}, and an action would affect all of it. Name the release in the entity's gitops-health.dev/releases annotation if all of it is yours.`;
  }
  if (claims.confirmedForWrites(ref).some(entity => permitted.includes(entity))) return undefined;
  return unconfirmed(whole.entityRef, ref);
}

export function writesRefusal(settings: Caller['settings']): string | undefined {
  if (!settings.writes.enabled) {
    return 'Writes are off in this portal. An operator turns them on with gitopsHealth.writes.enabled.';
  }
  if (!settings.permissionsEnabled) {
    return "Writes stay off while Backstage's permissions are. An operator turns those on with permission.enabled.";
  }
  return undefined;
}

async function unclaimedRefusal(
  grants: Grants,
  right: 'logs' | 'operate',
  ref: string,
): Promise<string | undefined> {
  if (await grants.onUnclaimed(right)) return undefined;
  return `You need the permission ${PERMISSIONS[right].claimed.name} on an entity that holds ${ref}, or ${PERMISSIONS[right].unclaimed.name} if none does.`;
}

function unconfirmed(entityRef: string, ref: string): string {
  return `The cluster does not confirm that ${entityRef} holds ${ref}. Name the entity in the annotation ${ENTITIES_ANNOTATION}, or its owner in ${OWNERS_ANNOTATION}, on the release or its namespace.`;
}
