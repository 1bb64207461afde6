import { isRevision, WhereIs } from '../changes/WhereIs';
import { ClusterScope } from '../common/ClusterScope';
import { Stack } from '../common/layout';
import { useLive } from '../data/useLive';
import { FilterBar } from './FilterBar';
import { ReleaseList } from './ReleaseList';
import { toQuery, useFilters } from './useFilters';

export function AllReleases(): JSX.Element {
  const { filters } = useFilters();
  // Only for the counts and the clusters, which a page of releases does not have.
  const query = { ...toQuery(filters), limit: 1 };
  const live = useLive('/v1/causes', { query }, { keepPrevious: true });
  return (
    <Stack>
      <FilterBar overview={live.data} />
      <ClusterScope clusters={live.data?.clusters ?? []}>
        {filters.q && isRevision(filters.q) && <WhereIs rev={filters.q} />}
        <ReleaseList />
      </ClusterScope>
    </Stack>
  );
}
