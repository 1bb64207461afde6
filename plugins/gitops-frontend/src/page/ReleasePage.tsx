import type { PortalRelease, ReleaseResponse } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import { Answer } from '../common/Answer';
import { ClusterScope } from '../common/ClusterScope';
import { Facts } from '../common/Facts';
import { Folded } from '../common/Folded';
import { Muted, Panel, Row, Stack } from '../common/layout';
import { useReleasePath } from '../common/links';
import { ClaimantName, ClusterName } from '../common/names';
import { Notice } from '../common/Notice';
import { useUrlState } from '../common/useUrlState';
import { statusCodeOf } from '../data/useBackend';
import { useLive } from '../data/useLive';
import { Diagnostics } from '../diagnostics/Diagnostics';
import { History } from '../history/History';
import { Order } from '../order/Order';
import { Artifacts } from '../releases/Artifacts';
import { ReleaseControls } from '../releases/ReleaseControls';
import { ReleaseFacts } from '../releases/ReleaseFacts';
import { ReleaseStatus } from '../releases/ReleaseStatus';
import { clusterOfRelease, describeRelease } from '../releases/releaseWords';
import { ResourceTree } from '../releases/ResourceTree';
import { Revisions } from '../releases/Revision';
import { TabLinks } from './TabLinks';

const VIEWS: { id: string; label: string; render(answer: ReleaseResponse): JSX.Element }[] = [
  {
    id: 'diagnostics',
    label: 'Diagnostics',
    render: ({ release, findings }) => (
      <Diagnostics name={release.name} releases={[release]} findings={findings} />
    ),
  },
  {
    id: 'resources',
    label: 'Resources',
    render: ({ release }) => (
      <Panel>
        <Stack>
          <ReleaseFacts release={release} />
          <ResourceTree release={release.ref} />
        </Stack>
      </Panel>
    ),
  },
  {
    id: 'order',
    label: 'Order',
    render: ({ release, findings }) => (
      <Order subject={{ ref: release.ref }} releases={[release]} findings={findings} />
    ),
  },
  {
    id: 'history',
    label: 'History',
    render: ({ release }) => <History subject={{ ref: release.ref }} releases={[release]} />,
  },
];

function Summary({ release }: { release: PortalRelease }): JSX.Element {
  return (
    <Panel>
      <Stack gap={1.5}>
        <Row gap={1.5}>
          <Box component="h2" m={0} fontSize={22}>
            {release.name}
          </Box>
          <Muted>{describeRelease(release)}</Muted>
        </Row>
        <Facts
          facts={{
            Status: <ReleaseStatus release={release} />,
            Cluster: <ClusterName name={clusterOfRelease(release)} />,
            'Managed from': release.destination && release.cluster,
            Revision: <Revisions release={release} />,
            Versions: <Artifacts release={release} />,
            'Belongs to':
              release.claimants.length === 0 ? (
                'No catalog entity claims it'
              ) : (
                <Folded items={release.claimants} limit={2} gap={0} keyOf={c => c.entityRef}>
                  {claimant => <ClaimantName claimant={claimant} />}
                </Folded>
              ),
          }}
        />
        <ReleaseControls release={release} />
      </Stack>
    </Panel>
  );
}

function Release({ release }: { release: string }): JSX.Element {
  const live = useLive('/v1/release', { query: { ref: release, logLines: true } });
  const path = useReleasePath()(release);
  const tab = useUrlState().get('tab');
  const view = VIEWS.find(({ id }) => id === tab) ?? VIEWS[0];
  return (
    <Stack>
      <Answer live={live} what="this release">
        {answer => (
          <ClusterScope clusters={answer.clusters}>
            <Summary release={answer.release} />
            <TabLinks
              label="Views of the release"
              active={view.id}
              tabs={VIEWS.map(({ id, label }) => ({ id, label, to: `${path}&tab=${id}` }))}
            />
            {view.render(answer)}
          </ClusterScope>
        )}
      </Answer>
      {/* A notification may outlive its release, whose history then says what became of it. */}
      {statusCodeOf(live.error) === 404 && <History subject={{ ref: release }} releases={[]} />}
    </Stack>
  );
}

/** One release, whether or not an entity claims it. */
export function ReleasePage(): JSX.Element {
  const release = useUrlState().get('ref');
  return release ? (
    <Release key={release} release={release} />
  ) : (
    <Notice severity="warning" title="This link names no release.">
      It needs <code>?ref=cluster:Kind/namespace/name</code>. Or find the release under All
      releases.
    </Notice>
  );
}
