import type { PortalCluster } from '@gitops-health/plugin-gitops-common';
import type { PropsWithChildren } from 'react';
import { rootRouteRef } from '../routes';
import { Link } from './Link';
import { ClustersContext } from './clusterContext';
import { useOptionalPath } from './links';
import { Notice } from './Notice';
import { formatTime, Time } from './Time';
import { listOf } from './words';

function names(clusters: PortalCluster[]): string {
  const list = listOf(clusters.map(({ name }) => name));
  return `${clusters.length === 1 ? 'cluster' : 'clusters'} ${list}`;
}

/** A kind that an administrator turned off needs no warning on every page. */
export function isPartlyVisible({ state, gaps }: PortalCluster): boolean {
  return state === 'connected' && gaps.some(gap => ['forbidden', 'stale'].includes(gap.state));
}

function ClustersLink({ children }: PropsWithChildren): JSX.Element | null {
  const root = useOptionalPath(rootRouteRef);
  if (!root) return null;
  return (
    <Link to={`${root}/clusters`} quiet>
      {children}
    </Link>
  );
}

function Unreachable({ clusters }: { clusters: PortalCluster[] }): JSX.Element {
  const [{ asOf }] = clusters;
  const alone = clusters.length === 1;
  return (
    <Notice severity="warning" title={`Cannot reach ${names(clusters)}.`}>
      {alone && asOf && (
        <>
          The last contact was <Time at={asOf} />.{' '}
        </>
      )}
      Releases there may have changed, or be missing here.{' '}
      <ClustersLink>Check the connection</ClustersLink>
    </Notice>
  );
}

/** Says how far these clusters can be trusted, and tells the views beneath it too. */
export function ClusterScope(props: PropsWithChildren<{ clusters: PortalCluster[] }>): JSX.Element {
  const { clusters } = props;
  const demos = clusters.filter(cluster => cluster.demo);
  const dumps = clusters.filter(cluster => cluster.state === 'dump' && !cluster.demo);
  const unreachable = clusters.filter(cluster => cluster.state === 'unreachable');
  const loading = clusters.filter(cluster => !cluster.synced && cluster.state !== 'unreachable');
  const partial = clusters.filter(isPartlyVisible);

  return (
    <ClustersContext.Provider value={clusters}>
      {demos.length > 0 && (
        <Notice severity="info" title="Demo.">
          {demos.length === clusters.length ? 'Every cluster here' : `The data of ${names(demos)}`}{' '}
          is made up, and its times do not advance.
        </Notice>
      )}
      {dumps.map(({ name, asOf }) => (
        <Notice key={name} severity="info" title={`Cluster ${name} is a saved state, not live.`}>
          {asOf && `Times are relative to ${formatTime(asOf)}.`}
        </Notice>
      ))}
      {unreachable.length > 0 && <Unreachable clusters={unreachable} />}
      {loading.length > 0 && (
        <Notice severity="info" title={`Still reading ${names(loading)}.`}>
          This page will update when the releases are loaded.
        </Notice>
      )}
      {partial.length > 0 && (
        <Notice
          severity="warning"
          title={`Part of ${names(partial)} is not visible to the portal.`}
        >
          Failures there may be missed. <ClustersLink>See what is missing</ClustersLink>
        </Notice>
      )}
      {props.children}
    </ClustersContext.Provider>
  );
}
