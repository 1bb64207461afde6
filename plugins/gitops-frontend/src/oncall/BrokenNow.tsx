import type { CauseGroup, CausesResponse } from '@gitops-health/plugin-gitops-common';
import { useState } from 'react';
import { isRevision, WhereIs } from '../changes/WhereIs';
import { Answer } from '../common/Answer';
import { ClusterScope, isPartlyVisible } from '../common/ClusterScope';
import { Panel, Section, Stack } from '../common/layout';
import { Notice } from '../common/Notice';
import { ShowMore } from '../common/ShowMore';
import { useUrlState } from '../common/useUrlState';
import { count } from '../common/words';
import { distinct } from '../data/distinct';
import { useLive, useLivePages, type LivePages } from '../data/useLive';
import { CauseGroupCard } from './CauseGroupCard';
import { FilterBar } from './FilterBar';
import { ReleaseList } from './ReleaseList';
import { toQuery, useFilters } from './useFilters';

const PAGE_SIZE = 25;
const NONE_OPEN = 'none';

/** The URL's selection. A search with one answer opens it, and it stays open when others join it. */
function useOpenCause(groups: CauseGroup[], superseded: boolean): string | undefined {
  const { filters } = useFilters();
  const search = JSON.stringify(filters);
  const [only, setOnly] = useState<{ search: string; id: string }>();
  const id = groups.length === 1 && !superseded ? groups[0].cause.id : undefined;
  if (id && (only?.id !== id || only.search !== search)) setOnly({ search, id });
  return useUrlState().get('cause') ?? (only?.search === search ? only.id : undefined);
}

function Causes(props: { pages: CausesResponse[]; live: LivePages<CausesResponse> }): JSX.Element {
  const { pages, live } = props;
  const url = useUrlState();
  const [{ total }] = pages;
  const groups = distinct(
    pages.flatMap(page => page.groups),
    ({ cause }) => cause.id,
  );
  const open = useOpenCause(groups, live.superseded);

  return (
    <Section title={count(total, 'root cause')}>
      {groups.map(group => (
        <CauseGroupCard
          key={group.cause.id}
          group={group}
          open={group.cause.id === open}
          onToggle={() => url.set({ cause: group.cause.id === open ? NONE_OPEN : group.cause.id })}
        />
      ))}
      <ShowMore live={live} progress={`${groups.length} of ${count(total, 'root cause')}`} />
    </Section>
  );
}

function LinkedCause({ id }: { id: string }): JSX.Element {
  const url = useUrlState();
  const live = useLive('/v1/causes', { query: { cause: id } });
  return (
    <Answer live={live} what="the selected cause">
      {({ groups: [group] }) =>
        group ? (
          <Section title="Selected cause">
            <CauseGroupCard group={group} open onToggle={() => url.set({ cause: NONE_OPEN })} />
          </Section>
        ) : (
          <Notice severity="info" title="The selected cause has ended.">
            It is resolved, or the release now has a different cause. The History tab of the release
            has the saved evidence.
          </Notice>
        )
      }
    </Answer>
  );
}

/** A link may name a cause that is far down the list, or outlive it. */
function UnlistedSelection({ pages }: { pages: CausesResponse[] }): JSX.Element | null {
  const selected = useUrlState().get('cause') ?? NONE_OPEN;
  const isListed = pages.some(page => page.groups.some(({ cause }) => cause.id === selected));
  return selected === NONE_OPEN || isListed ? null : <LinkedCause id={selected} />;
}

function NothingBroken({ overview }: { overview: CausesResponse }): JSX.Element {
  const releases = Object.values(overview.counts).reduce((sum, amount) => sum + amount, 0);
  const allVisible = overview.clusters.every(
    cluster => cluster.synced && cluster.state !== 'unreachable' && !isPartlyVisible(cluster),
  );
  if (releases === 0) {
    return (
      <Panel>
        There are no releases that you have permission to see. The Clusters tab shows what is
        watched.
      </Panel>
    );
  }
  return (
    <Notice
      severity={allVisible ? 'success' : 'info'}
      title={allVisible ? 'Nothing is broken.' : 'Nothing is broken in what the portal can see.'}
    >
      No problems found in {count(releases, 'release')}.
    </Notice>
  );
}

/** What is broken now, by root cause. A search also lists the releases it finds, healthy or not. */
export function BrokenNow(): JSX.Element {
  const { filters, narrowed } = useFilters();
  const live = useLivePages('/v1/causes', { query: { ...toQuery(filters), limit: PAGE_SIZE } });
  return (
    <Stack>
      <FilterBar overview={live.data?.[0]} />
      <Answer live={live} what="what is broken">
        {pages => (
          <ClusterScope clusters={pages[0].clusters}>
            {!live.superseded && <UnlistedSelection pages={pages} />}
            {filters.q && isRevision(filters.q) && <WhereIs rev={filters.q} />}
            {pages[0].total > 0 && <Causes pages={pages} live={live} />}
            {narrowed && <ReleaseList />}
            {!narrowed && pages[0].total === 0 && !live.superseded && (
              <NothingBroken overview={pages[0]} />
            )}
          </ClusterScope>
        )}
      </Answer>
    </Stack>
  );
}
