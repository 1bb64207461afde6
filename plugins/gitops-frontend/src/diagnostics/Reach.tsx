import type { Claimant, PortalCause, Status } from '@gitops-health/plugin-gitops-common';
import { Folded } from '../common/Folded';
import { Muted, Part } from '../common/layout';
import { ObjectName, Owners } from '../common/names';
import { StatusIcon } from '../common/StatusLabel';
import { clusterOf, count } from '../common/words';
import { affectedCount, isClusterFault } from './causeWords';
import { overviewOf } from './overviewOf';
import type { RootCause } from './rootCauses';

interface ReachedRelease {
  ref: string;
  status?: Status;
  claimants?: Claimant[];
}

function Releases(props: { verb: string; named: ReachedRelease[]; total: number }): JSX.Element {
  const { named, total } = props;
  const spansClusters = new Set(named.map(({ ref }) => clusterOf(ref))).size > 1;
  const hasStatuses = named.every(({ status }) => status);
  return (
    <Part label={`${props.verb} ${count(total, 'release')}`}>
      <Folded items={named} limit={5} keyOf={({ ref }) => ref}>
        {({ ref, status, claimants = [] }) => (
          <>
            {status && hasStatuses && <StatusIcon status={status} title={status} />}{' '}
            <ObjectName object={ref} isRelease />
            {spansClusters && <Muted> in {clusterOf(ref)}</Muted>}
            {claimants.length > 0 && (
              <Muted>
                , <Owners claimants={claimants} />
              </Muted>
            )}
          </>
        )}
      </Folded>
      {total > named.length && (
        <Muted>{count(total - named.length, 'release is', 'releases are')} not listed.</Muted>
      )}
    </Part>
  );
}

/** The releases that have a cause themselves, where there are several, and those that it blocks. */
export function Reach(props: { cause: PortalCause; releases: RootCause['releases'] }): JSX.Element {
  const { cause, releases } = props;
  const { waiting } = overviewOf(cause);
  const affected = affectedCount(cause);
  const others = waiting.releases.filter(ref => !releases.some(known => known.ref === ref));
  const blocked = [...releases.filter(({ waits }) => waits), ...others.map(ref => ({ ref }))].slice(
    0,
    waiting.count,
  );
  return (
    <>
      {(affected > 1 || isClusterFault(cause)) && (
        <Releases verb="Affects" named={releases.filter(({ waits }) => !waits)} total={affected} />
      )}
      {waiting.count > 0 && <Releases verb="Blocks" named={blocked} total={waiting.count} />}
    </>
  );
}
