import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { Muted, Row } from '../common/layout';
import { StatusLabel } from '../common/StatusLabel';
import { Time } from '../common/Time';

/** Our status, since when, and the status that the tool reports if that differs. */
export function ReleaseStatus({ release }: { release: PortalRelease }): JSX.Element {
  const { status, since, controller, cluster, toolTitle } = release;
  return (
    <div>
      <Row>
        <StatusLabel status={status} />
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
