import {
  compareStatus,
  worstStatus,
  type Finding,
  type GraphResponse,
  type PortalRelease,
} from '@gitops-health/plugin-gitops-common';
import Divider from '@material-ui/core/Divider';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import type { Theme } from '@material-ui/core/styles';
import Switch from '@material-ui/core/Switch';
import useMediaQuery from '@material-ui/core/useMediaQuery';
import { useMemo } from 'react';
import { Answer } from '../common/Answer';
import { Choice } from '../common/Choice';
import { Muted, Panel, Row, Section, Stack } from '../common/layout';
import { StatusIcon } from '../common/StatusLabel';
import { TextButton } from '../common/TextButton';
import { useUrlState } from '../common/useUrlState';
import { count } from '../common/words';
import type { Subject } from '../data/useBackend';
import { useLive } from '../data/useLive';
import { clusterOfRelease } from '../releases/releaseWords';
import { byImportance } from './columns';
import { Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';
import { StageGraph } from './StageGraph';
import { StageList } from './StageList';
import { SyncPlanCard } from './SyncPlanCard';
import { Teardown } from './Teardown';
import { Waits } from './Waits';

// The most that the backend gives. Crowded stages are folded here, where unhealthy releases stay in view.
const MAX_NODES = 1000;

const DEPTH = { first: 3, step: 3, most: 12 };

interface OrderProps {
  subject: Subject;
  releases: PortalRelease[];
  findings: Finding[];
  /** The subject has more releases than `releases`. */
  isPartial?: boolean;
}

function DeployOrder({
  neighbourhood,
  asList,
}: {
  neighbourhood: Neighbourhood;
  asList: boolean;
}): JSX.Element {
  const url = useUrlState();
  const inFocus = [...neighbourhood.nodes.values()].filter(node =>
    neighbourhood.focus.has(node.id),
  );
  const node =
    neighbourhood.nodes.get(url.get('node') ?? '') ?? inFocus.sort(byImportance(neighbourhood))[0];
  if (!node) return <Panel>These releases are no longer in the graph.</Panel>;
  const summary = neighbourhood.releases.find(({ ref }) => ref === node.id)?.diagnosis?.summary;

  return (
    <Panel>
      {asList ? (
        <StageList
          neighbourhood={neighbourhood}
          selected={url.get('node') === 'none' ? undefined : node.id}
          onSelect={id => url.set({ node: id ?? 'none' })}
        />
      ) : (
        <Stack>
          <StageGraph
            neighbourhood={neighbourhood}
            selected={node.id}
            onSelect={id => url.set({ node: id })}
            onOpenList={() => url.set({ view: 'list' })}
          />
          <Divider />
          <NodeLine node={node} neighbourhood={neighbourhood} />
          {summary && <div>{summary}</div>}
          <Waits id={node.id} neighbourhood={neighbourhood} />
        </Stack>
      )}
    </Panel>
  );
}

function ClusterOrder(props: OrderProps & { graph: GraphResponse; depth: number }): JSX.Element {
  const { graph, releases, depth } = props;
  const url = useUrlState();
  const isPhone = useMediaQuery((theme: Theme) => theme.breakpoints.down('xs'), { noSsr: true });
  const teardown = url.get('teardown') === 'true';
  const view = url.get('view') ?? (isPhone ? 'list' : 'graph');

  // Each cluster has an order of its own. The worst opens first, and of equals the last deployed to.
  const clusters = [...new Set(releases.map(clusterOfRelease))].map(name => ({
    name,
    status: worstStatus(releases.filter(r => clusterOfRelease(r) === name).map(r => r.status)),
  }));
  const { name: cluster } =
    clusters.find(({ name }) => name === url.get('cluster')) ??
    [...clusters].reverse().sort((a, b) => compareStatus(a.status, b.status))[0];

  const neighbourhood = useMemo(() => {
    const focus = releases
      .filter(release => clusterOfRelease(release) === cluster)
      .map(({ ref }) => ref);
    return new Neighbourhood(graph, focus, releases);
  }, [graph, releases, cluster]);

  const controls = (
    <Row gap={2}>
      {clusters.length > 1 && (
        <Choice
          label="Cluster"
          value={cluster}
          onChange={name => url.set({ cluster: name, node: undefined })}
          options={clusters.map(({ name, status }) => ({
            value: name,
            label: (
              <>
                <StatusIcon status={status} title={status} />
                &nbsp;{name}
              </>
            ),
          }))}
        />
      )}
      {!teardown && (
        <Choice
          label="View"
          value={view}
          onChange={value => url.set({ view: value })}
          options={[
            { value: 'graph', label: 'Graph' },
            { value: 'list', label: 'List' },
          ]}
        />
      )}
      <FormControlLabel
        label="Teardown"
        style={{ margin: 0 }}
        control={
          <Switch
            color="primary"
            checked={teardown}
            onChange={(_event, on) => url.set({ teardown: on ? 'true' : undefined })}
          />
        }
      />
    </Row>
  );

  return (
    <Stack gap={3}>
      <Section title={`${teardown ? 'Teardown order' : 'Order'} in ${cluster}`} controls={controls}>
        {teardown ? (
          <Teardown
            neighbourhood={neighbourhood}
            findings={props.findings}
            isPartial={props.isPartial}
          />
        ) : (
          <DeployOrder neighbourhood={neighbourhood} asList={view === 'list'} />
        )}
        {graph.truncated && (
          <Row>
            <Muted>
              Showing the nearest {count(neighbourhood.stages('order').flat().length, 'release')}.
            </Muted>
            {depth < DEPTH.most && (
              <TextButton onClick={() => url.set({ depth: String(depth + DEPTH.step) })}>
                Expand the graph
              </TextButton>
            )}
          </Row>
        )}
      </Section>
      {!teardown &&
        graph.syncPlans
          .filter(plan => neighbourhood.nodes.has(plan.parent))
          .map(plan => <SyncPlanCard key={plan.parent} plan={plan} />)}
    </Stack>
  );
}

/** The releases around an entity or a release, in the stages in which they come up or go. */
export function Order(props: OrderProps): JSX.Element {
  const asked = Math.trunc(Number(useUrlState().get('depth')));
  const depth = asked > 0 ? Math.min(asked, DEPTH.most) : DEPTH.first;
  const query = { ...props.subject, depth, limit: MAX_NODES };
  const live = useLive('/v1/graph', { query }, { keepPrevious: true });
  return (
    <Answer live={live} what="the order">
      {graph => <ClusterOrder {...props} graph={graph} depth={depth} />}
    </Answer>
  );
}
