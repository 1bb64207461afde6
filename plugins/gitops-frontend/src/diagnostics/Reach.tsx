import type { Cause, Claimant, Status } from '@gitops-health/plugin-gitops-common';
import { Folded } from '../common/Folded';
import { Muted, Part } from '../common/layout';
import { ObjectName, Owners } from '../common/names';
import { StatusIcon } from '../common/StatusLabel';
import { clusterOf, count } from '../common/words';

interface ReachedRelease {
  ref: string;
  status?: Status;
  claimants?: Claimant[];
}

function Releases(props: { verb: string; named: ReachedRelease[]; total: number }): JSX.Element {
  const { named, total } = props;
  const spansClusters = new Set(named.map(({ ref }) => clusterOf(ref))).size > 1;
  return (
    <Part label={`${props.verb} ${count(total, 'release')}`}>
      <Folded items={named} limit={5} keyOf={({ ref }) => ref}>
        {({ ref, status, claimants = [] }) => (
          <>
            {status && <StatusIcon status={status} title={status} />}{' '}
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
      {total > named.length && <Muted>{total - named.length} are not named here.</Muted>}
    </Part>
  );
}

/** The releases that have a cause themselves, where there are several, and those that it holds up. */
export function Reach(props: {
  holdsUp: Cause['holdsUp'];
  /** All that are known to meet the cause, either way. There may be more: `total`. */
  releases: ReachedRelease[];
  total?: number;
}): JSX.Element {
  const { holdsUp, releases, total = releases.length } = props;
  const heldUp = holdsUp.releases.map(ref => releases.find(known => known.ref === ref) ?? { ref });
  const stricken = releases.filter(({ ref }) => !holdsUp.releases.includes(ref));
  const strickenTotal = Math.max(stricken.length, total - holdsUp.count);
  return (
    <>
      {stricken.length > 1 && <Releases verb="Affects" named={stricken} total={strickenTotal} />}
      {holdsUp.count > 0 && <Releases verb="Holds up" named={heldUp} total={holdsUp.count} />}
    </>
  );
}
