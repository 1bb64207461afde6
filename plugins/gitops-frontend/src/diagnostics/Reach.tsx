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
      {total > named.length && <Muted>{total - named.length} more are not listed.</Muted>}
    </Part>
  );
}

/** The releases that have a cause themselves, where there are several, and those that it blocks. */
export function Reach(props: {
  holdsUp: Cause['holdsUp'];
  /** The known releases that the cause affects or blocks. There may be more: `total`. */
  releases: ReachedRelease[];
  total?: number;
}): JSX.Element {
  const { holdsUp, releases, total = releases.length } = props;
  const blocked = holdsUp.releases.map(ref => releases.find(known => known.ref === ref) ?? { ref });
  const affected = releases.filter(({ ref }) => !holdsUp.releases.includes(ref));
  const affectedTotal = Math.max(affected.length, total - holdsUp.count);
  return (
    <>
      {affected.length > 1 && <Releases verb="Affects" named={affected} total={affectedTotal} />}
      {holdsUp.count > 0 && <Releases verb="Blocks" named={blocked} total={holdsUp.count} />}
    </>
  );
}
