import { Link } from '@backstage/core-components';
import type { PortalCluster } from '@gitops-health/plugin-gitops-common';
import type { PropsWithChildren } from 'react';
import { rootRouteRef } from '../routes';
import { ClustersContext } from './clusterContext';
import { useOptionalPath } from './links';
import { Notice } from './Notice';
import { formatTime, Time } from './Time';

const NAMED_AT_MOST = 4;

function names(clusters: PortalCluster[]): string {
  const named = clusters.slice(0, NAMED_AT_MOST).map(cluster => cluster.name);
  const rest = clusters.length - named.length;
  return new Intl.ListFormat('en').format(rest > 0 ? [...named, `${rest} more`] : named);
}

/** A kind that is switched off is the operator's choice, and no news on every page. */
export function isPartlySeen({ state, gaps }: PortalCluster): boolean {
  return state === 'connected' && gaps.some(gap => ['forbidden', 'stale'].includes(gap.state));
}

function ClustersLink({ children }: PropsWithChildren): JSX.Element | null {
  const root = useOptionalPath(rootRouteRef);
  if (!root) return null;
  return (
    <Link to={`${root}/clusters`} color="inherit" underline="always">
      {children}
    </Link>
  );
}

function Unreachable({ clusters }: { clusters: PortalCluster[] }): JSX.Element {
  const [{ asOf }] = clusters;
  const alone = clusters.length === 1;
  return (
    <Notice severity="warning" title={`${names(clusters)} cannot be reached.`}>
      {alone && asOf && (
        <>
          It last answered <Time at={asOf} />.{' '}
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
  const partial = clusters.filter(isPartlySeen);

  return (
    <ClustersContext.Provider value={clusters}>
      {demos.length > 0 && (
        <Notice severity="info" title="Demo.">
          {demos.length === clusters.length ? 'Every cluster here' : `The data of ${names(demos)}`}{' '}
          is made up, and its clock stands still.
        </Notice>
      )}
      {dumps.map(({ name, asOf }) => (
        <Notice key={name} severity="info" title={`${name} is a saved state, not a live cluster.`}>
          {asOf && `Its times count from ${formatTime(asOf)}.`}
        </Notice>
      ))}
      {unreachable.length > 0 && <Unreachable clusters={unreachable} />}
      {loading.length > 0 && (
        <Notice severity="info" title={`Still reading ${names(loading)}.`}>
          Releases there will appear here by themselves.
        </Notice>
      )}
      {partial.length > 0 && (
        <Notice severity="warning" title={`Part of ${names(partial)} cannot be seen.`}>
          A fault there may go unnoticed. <ClustersLink>See what is hidden</ClustersLink>
        </Notice>
      )}
      {props.children}
    </ClustersContext.Provider>
  );
}
