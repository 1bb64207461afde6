import type { PermissionCondition, PermissionCriteria } from '@backstage/plugin-permission-common';

/** False only where the conditions cannot be true for the entity. `owners` is absent where unknown. */
export type ConditionFilter = (entityRef: string, owners?: readonly string[]) => boolean;

/**
 * Asking the policy costs half a millisecond an entity, and most policies go by ownership and kind.
 * This skips the entities that would certainly be denied. It never grants anything.
 */
export function conditionFilter(
  criteria: PermissionCriteria<PermissionCondition>,
): ConditionFilter {
  if ('allOf' in criteria) {
    const filters = criteria.allOf.map(conditionFilter);
    return (entityRef, owners) => filters.every(filter => filter(entityRef, owners));
  }
  if ('anyOf' in criteria) {
    const filters = criteria.anyOf.map(conditionFilter);
    return (entityRef, owners) => filters.some(filter => filter(entityRef, owners));
  }
  if ('not' in criteria) return () => true;

  const { claims, kinds } = criteria.params ?? {};
  if (criteria.rule === 'IS_ENTITY_OWNER' && Array.isArray(claims)) {
    const claimed = lowerCased(claims);
    return (_, owners) => owners?.some(owner => claimed.has(owner)) ?? true;
  }
  if (criteria.rule === 'IS_ENTITY_KIND' && Array.isArray(kinds)) {
    const allowed = lowerCased(kinds);
    return entityRef => allowed.has(entityRef.slice(0, entityRef.indexOf(':')));
  }
  return () => true;
}

function lowerCased(values: unknown[]): Set<string> {
  return new Set(values.map(value => String(value).toLocaleLowerCase('en-US')));
}
