import { NotAllowedError, NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import { releaseReadPermission } from '@gitops-health/plugin-gitops-common';
import { CLAIMS_UNKNOWN } from '../access/refusals';
import type { Viewer } from '../access/Viewer';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import type { ReleaseScope } from '../claims/types';
import { nameFirst } from './entityPage';
import type { Sources } from './types';

export interface EntityReleases {
  entity: ClaimingEntity;
  /** The entity itself, and those of its parts or owned entities that the caller may read. */
  members: ClaimingEntity[];
  targets: ReleaseScope[];
  warnings: string[];
}

/** The releases that an entity claims. Throws unless the caller may read it. */
export async function entityReleases(
  { catalog, claims }: Pick<Sources, 'catalog' | 'claims'>,
  viewer: Viewer,
  entityRef: string,
): Promise<EntityReleases> {
  const { entity, stale } = await catalog.lookUp(entityRef);
  if (!entity && (await viewer.seesWholeCatalog())) {
    throw new NotFoundError(`The catalog has no entity ${entityRef}.`);
  }
  if (!entity || !(await viewer.allows('read', [entityRef]))) {
    throw new NotAllowedError(
      `You need the permission ${releaseReadPermission.name} on ${entityRef}.`,
    );
  }

  const related = [...relatedTo(entityRef, claims)];
  const members = [entity, ...(await viewer.readable(related))];
  const warnings = [...entity.warnings];
  if (stale) warnings.push('The catalog is not answering, so its last known annotations are used.');
  if (members.length <= related.length) {
    warnings.push(`Some of what belongs to ${entityRef} is left out, since you may not read it.`);
  }
  const scopes = await claims.claimedBy(members);
  const targets = [...scopes]
    .map(([ref, scope]) => ({ key: nameFirst(ref), target: { ref, ...scope } }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ target }) => target);
  return { entity, members, targets, warnings };
}

/** A System shows its parts, and a Group what it owns. */
function relatedTo(entityRef: string, claims: ClaimsIndex): Iterable<ClaimingEntity> {
  const isSystem = entityRef.startsWith('system:');
  if (!isSystem && !entityRef.startsWith('group:')) return [];
  if (!claims.loaded) throw new ServiceUnavailableError(CLAIMS_UNKNOWN);
  return isSystem ? claims.entities.partsOf(entityRef) : claims.entities.ownedBy(entityRef);
}
