import { useEntity } from '@backstage/plugin-catalog-react';
import { isGitOpsAvailable } from '@gitops-health/plugin-gitops-common';
import { Panel } from '../common/layout';
import { Root } from '../common/Root';
import { Diagnostics } from '../diagnostics/Diagnostics';
import { History } from '../history/History';
import { Order } from '../order/Order';
import { Releases } from '../releases/Releases';
import { EntityHealth, type EntityView } from './EntityHealth';
import { AnnotationHint, NoReleases } from './NoReleases';

function Tab(props: EntityView): JSX.Element {
  const { entity } = useEntity();
  return (
    <Root>{isGitOpsAvailable(entity) ? <EntityHealth {...props} /> : <AnnotationHint />}</Root>
  );
}

/** A tab that has nothing to show without a release. */
function TabWithReleases(props: EntityView): JSX.Element {
  return (
    <Tab>
      {health =>
        health.releases.length > 0 ? (
          props.children(health)
        ) : (
          <Panel>
            <NoReleases noMatch={health.noMatch} />
          </Panel>
        )
      }
    </Tab>
  );
}

export function ReleasesTab(): JSX.Element {
  return (
    <TabWithReleases>
      {({ entityRef, releases }) => <Releases entity={entityRef} releases={releases} />}
    </TabWithReleases>
  );
}

export function OrderTab(): JSX.Element {
  return (
    <TabWithReleases>
      {({ entityRef, releases, findings, omitted }) => (
        <Order
          subject={{ entity: entityRef }}
          isPartial={Boolean(omitted)}
          releases={releases}
          findings={findings}
        />
      )}
    </TabWithReleases>
  );
}

export function DiagnosticsTab(): JSX.Element {
  const { name } = useEntity().entity.metadata;
  return (
    <TabWithReleases>
      {({ releases, findings }) => (
        <Diagnostics name={name} releases={releases} findings={findings} />
      )}
    </TabWithReleases>
  );
}

export function HistoryTab(): JSX.Element {
  return (
    <Tab paging="hidden">
      {({ entityRef, releases }) => <History subject={{ entity: entityRef }} releases={releases} />}
    </Tab>
  );
}
