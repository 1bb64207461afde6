import { ClusterScope } from '../common/ClusterScope';
import { Stack } from '../common/layout';
import { requests } from '../data/requests';
import { useLive } from '../data/useLive';
import { FilterBar } from './FilterBar';
import { ReleaseList } from './ReleaseList';
import { useFilters } from './useFilters';

export function AllReleases(): JSX.Element {
  const { filters } = useFilters();
  // Only for the counts and the clusters, which a page of releases does not have.
  const live = useLive(requests.causes({ ...filters, limit: 1 }), { keepPrevious: true });
  return (
    <Stack>
      <FilterBar overview={live.data} />
      <ClusterScope clusters={live.data?.clusters ?? []}>
        <ReleaseList />
      </ClusterScope>
    </Stack>
  );
}
