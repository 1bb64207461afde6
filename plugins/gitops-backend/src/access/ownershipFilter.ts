import type { PermissionCondition, PermissionCriteria } from '@backstage/plugin-permission-common';

/** False only where the conditions cannot hold for an entity with these owners. */
export type OwnershipFilter = (owners: readonly string[]) => boolean;

/**
 * Asking the policy costs half a millisecond an entity, and most policies go by ownership. This
 * spares the questions whose answer is a sure no. It never grants anything.
 */
export function ownershipFilter(
  criteria: PermissionCriteria<PermissionCondition>,
): OwnershipFilter {
  if ('allOf' in criteria) {
    const filters = criteria.allOf.map(ownershipFilter);
    return owners => filters.every(filter => filter(owners));
  }
  if ('anyOf' in criteria) {
    const filters = criteria.anyOf.map(ownershipFilter);
    return owners => filters.some(filter => filter(owners));
  }
  const isOwnership = 'rule' in criteria && criteria.rule === 'IS_ENTITY_OWNER';
  const claims = isOwnership ? criteria.params?.claims : undefined;
  if (!Array.isArray(claims)) return () => true;
  const claimed = new Set(claims.map(claim => String(claim).toLocaleLowerCase('en-US')));
  return owners => owners.some(owner => claimed.has(owner));
}
