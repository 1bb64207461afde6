import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import { parseRef } from '@gitops-health/plugin-gitops-common';

function isReleaseRef(ref: string): boolean {
  const parts = parseRef(ref);
  // PostgreSQL would answer a NUL with an error.
  return Boolean(parts?.cluster && parts.namespace) && !/\p{Cc}/u.test(ref);
}

/** The formats of openapi.yaml. An error message quotes the name, which shows what to write. */
export const REF_FORMATS = {
  'cluster:Kind/namespace/name': isReleaseRef,
  'cluster:Pod/namespace/name': (ref: string): boolean =>
    isReleaseRef(ref) && parseRef(ref)?.kind === 'Pod',
};

/** Gives the ref in the catalog's own lower-case form. */
export function toEntityRef(ref: string, parameter = 'entity', defaultKind?: string): string {
  try {
    return stringifyEntityRef(parseEntityRef(ref, { defaultKind, defaultNamespace: 'default' }));
  } catch {
    throw new InputError(`${parameter} must be kind:namespace/name`);
  }
}

/** Gives a query whose `entity` and `owner` are in that form. */
export function withEntityRefs<Query extends { entity?: string; owner?: string[] }>(
  query: Query,
): Query {
  return {
    ...query,
    entity: query.entity && toEntityRef(query.entity),
    owner: query.owner?.map(ref => (ref === 'mine' ? ref : toEntityRef(ref, 'owner', 'group'))),
  };
}
