import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { Muted, Row } from '../common/layout';
import { StatusLabel } from '../common/StatusLabel';
import { Time } from '../common/Time';
import { affectsUsers } from '../common/words';
import { ImpactTag } from '../diagnostics/ImpactTag';

/** Whether users are affected, our status, since when, and the status that the tool reports if that differs. */
export function ReleaseStatus({ release }: { release: PortalRelease }): JSX.Element {
  const { status, since, controller, cluster, toolTitle, diagnosis } = release;
  const isAlsoSuspended =
    status !== 'suspended' &&
    diagnosis?.others.some(
      other => other.status === 'suspended' && other.release === release.ref && !other.workload,
    );
  return (
    <div>
      <Row>
        {affectsUsers(diagnosis?.impact) && (
          <ImpactTag impact={diagnosis?.impact} replicas={diagnosis?.replicas} />
        )}
        <StatusLabel status={status} />
        {isAlsoSuspended && <StatusLabel status="suspended" />}
        {since && (
          <Muted>
            <Time at={since} cluster={cluster} lasting />
          </Muted>
        )}
      </Row>
      {!controller.agrees && (
        <Muted>
          {toolTitle} says “{controller.word}”
        </Muted>
      )}
    </div>
  );
}
