import type { Claimant, PortalRelease } from '@gitops-health/plugin-gitops-common';
import { useContext } from 'react';
import { isRevision } from '../changes/WhereIs';
import { Answer } from '../common/Answer';
import { ClustersContext } from '../common/clusterContext';
import { DataTable, type Column } from '../common/DataTable';
import { Muted, Panel, Section } from '../common/layout';
import { Claimants, ClusterName, ReleaseLink } from '../common/names';
import { Notice } from '../common/Notice';
import { ShowMore } from '../common/ShowMore';
import { count } from '../common/words';
import { distinct } from '../data/distinct';
import { useLivePages } from '../data/useLive';
import { ReleaseStatus } from '../releases/ReleaseStatus';
import { clusterOfRelease, describeRelease } from '../releases/releaseWords';
import { Revisions } from '../releases/Revision';
import { toQuery, useFilters, type Filters } from './useFilters';

const PAGE_SIZE = 50;

/** Of the many that may share a failing release, the one whose workload fails is the one to name. */
function affectedFirst({ claimants, diagnosis }: PortalRelease): Claimant[] {
  const isAffected = ({ entityRef }: Claimant): number =>
    Number(entityRef === diagnosis?.owner?.entityRef);
  return [...claimants].sort((a, b) => isAffected(b) - isAffected(a));
}

const COLUMNS: Column<PortalRelease>[] = [
  {
    title: 'Release',
    width: '25%',
    render: release => (
      <>
        <strong>
          <ReleaseLink release={release.ref} />
        </strong>
        <br />
        <Muted>{describeRelease(release)}</Muted>
      </>
    ),
  },
  {
    title: 'Cluster',
    width: '13%',
    render: release => <ClusterName name={clusterOfRelease(release)} />,
  },
  { title: 'Status', width: '21%', render: release => <ReleaseStatus release={release} /> },
  { title: 'Revision', width: '17%', render: release => <Revisions release={release} /> },
  { title: 'Entity', render: release => <Claimants claimants={affectedFirst(release)} /> },
];

function whyEmpty(filters: Filters, narrowed: boolean, clusters: string[]): string | undefined {
  const unknown = filters.cluster?.split(',').find(name => !clusters.includes(name));
  if (unknown && clusters.length > 0) {
    return `No cluster named “${unknown}” is watched. The clusters are: ${clusters.join(', ')}.`;
  }
  if (filters.pod) {
    return `The Pod ${filters.pod} does not belong to any release that you can see. Remove the Pod filter to see the releases of its namespace.`;
  }
  // WhereIs has the answer, also for a commit that is no release's newest.
  if (filters.q && isRevision(filters.q)) return undefined;
  return narrowed
    ? 'No matches with these filters. Try part of a name, or clear the filters.'
    : 'There are no releases that you have permission to see. The Clusters tab shows what is watched.';
}

/** The releases that match the filters, healthy or not, a page at a time. */
export function ReleaseList(): JSX.Element {
  const { filters, narrowed } = useFilters();
  const clusters = useContext(ClustersContext).map(({ name }) => name);
  const live = useLivePages('/v1/releases', { query: { ...toQuery(filters), limit: PAGE_SIZE } });
  const why = whyEmpty(filters, narrowed, clusters);
  return (
    <Answer live={live} what="the releases">
      {pages => {
        const [{ total, guessed }] = pages;
        const releases = distinct(
          pages.flatMap(page => page.releases),
          ({ ref }) => ref,
        );
        if (total === 0) return why && <Panel>{why}</Panel>;
        return (
          <Section title={count(total, narrowed ? 'matching release' : 'release')}>
            {guessed && (
              <Notice severity="info" title={`The Pod ${filters.pod} no longer exists.`}>
                This is a guess from its name.
              </Notice>
            )}
            <DataTable label="Releases" columns={COLUMNS} items={releases} keyOf={r => r.ref} />
            <ShowMore live={live} progress={`${releases.length} of ${count(total, 'release')}`} />
          </Section>
        );
      }}
    </Answer>
  );
}
