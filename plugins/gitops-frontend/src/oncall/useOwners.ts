import { useApiHolder } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import useAsync from 'react-use/esm/useAsync';

const FACET = 'relations.ownedBy';

/** The teams and people that own something in the catalog: the name of each, by its ref. */
export function useOwners(): Record<string, string> {
  const catalog = useApiHolder().get(catalogApiRef);
  const { value } = useAsync(async () => catalog?.getEntityFacets({ facets: [FACET] }), [catalog]);
  const owners = (value?.facets[FACET] ?? []).map(({ value: ref }) => [
    ref,
    ref.replace(/^group:(default\/)?/, ''),
  ]);
  return Object.fromEntries(owners.sort(([, a], [, b]) => a.localeCompare(b)));
}
