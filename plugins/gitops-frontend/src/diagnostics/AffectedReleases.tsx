import type { Claimant, Status } from '@gitops-health/plugin-gitops-common';
import { Folded } from '../common/Folded';
import { Muted, Part } from '../common/layout';
import { Claimants, ObjectName } from '../common/names';
import { StatusIcon } from '../common/StatusLabel';
import { clusterOf, count } from '../common/words';

/** The releases that have one cause. `total` may be more than are named. */
export function AffectedReleases(props: {
  releases: { ref: string; status: Status; claimants?: Claimant[] }[];
  total?: number;
}): JSX.Element {
  const { releases, total = releases.length } = props;
  const spansClusters = new Set(releases.map(({ ref }) => clusterOf(ref))).size > 1;
  return (
    <Part label={`Affects ${count(total, 'release')}`}>
      <Folded items={releases} limit={5} keyOf={({ ref }) => ref}>
        {({ ref, status, claimants }) => (
          <>
            <StatusIcon status={status} title={status} /> <ObjectName object={ref} isRelease />
            {spansClusters && <Muted> in {clusterOf(ref)}</Muted>}
            {claimants && (
              <div style={{ paddingLeft: 20 }}>
                <Muted>
                  <Claimants claimants={claimants} />
                </Muted>
              </div>
            )}
          </>
        )}
      </Folded>
      {total > releases.length && <Muted>{total - releases.length} are not named here.</Muted>}
    </Part>
  );
}
