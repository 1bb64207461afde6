// Whoever edits a catalog file chooses an entity's name, owner and annotations. Only the cluster can
// say whose a workload is.
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { splitList, type Annotations } from './rules';

export const ENTITIES_ANNOTATION = 'gitops-health.dev/entities';
export const OWNERS_ANNOTATION = 'gitops-health.dev/owners';

/** The entities and the owners that the cluster's annotations name. */
export interface Confirmation {
  entities: string[];
  owners: string[];
}

export function readConfirmation(annotated: Annotations[]): Confirmation {
  return {
    entities: annotated.flatMap(each => refsIn(each[ENTITIES_ANNOTATION], 'component')),
    owners: annotated.flatMap(each => refsIn(each[OWNERS_ANNOTATION], 'group')),
  };
}

export function confirms(
  confirmation: Confirmation,
  entityRef: string,
  owners: readonly string[] = [],
): boolean {
  return (
    confirmation.entities.includes(entityRef) ||
    owners.some(owner => confirmation.owners.includes(owner))
  );
}

function refsIn(list: string | undefined, defaultKind: string): string[] {
  return splitList(list).flatMap(ref => {
    try {
      return stringifyEntityRef(parseEntityRef(ref, { defaultKind, defaultNamespace: 'default' }));
    } catch {
      // What is no ref confirms nobody.
      return [];
    }
  });
}
