import type { Finding } from '@gitops-health/plugin-gitops-common';
import { CommandBlock } from '../common/CommandBlock';
import { Folded } from '../common/Folded';
import { Muted, Panel, Part, Stack } from '../common/layout';
import { Notice } from '../common/Notice';
import { clusterOf, namesOf } from '../common/words';
import { FindingCard, findingKey } from '../diagnostics/FindingCard';
import type { Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';

const HAZARD_RULES = ['teardown-hazard', 'stuck-finalizer'];

/** The order in which it is safe to remove releases. It is a plan only: nothing here deletes. */
export function Teardown(props: {
  neighbourhood: Neighbourhood;
  findings: Finding[];
  isPartial?: boolean;
}): JSX.Element {
  const { neighbourhood } = props;
  // Dependencies of these releases stay: the rest of the cluster may need them.
  const removed = new Set(
    [...neighbourhood.focus].flatMap(ref => [...neighbourhood.laterThan(ref)]),
  );
  const steps = neighbourhood
    .stages('teardown')
    .map(nodes => nodes.filter(({ id }) => removed.has(id)))
    .filter(nodes => nodes.length > 0);
  const shared = [...removed].filter(
    ref =>
      neighbourhood.claimantsOf(ref).length > 1 ||
      neighbourhood.releases.some(release => release.ref === ref && release.slice),
  );
  const recreated = neighbourhood.edges.filter(
    ({ origin, to }) => origin === 'parent' && removed.has(to),
  );
  const hazards = props.findings.filter(
    ({ rule, releases }) => HAZARD_RULES.includes(rule) && releases.some(ref => removed.has(ref)),
  );
  const isIncomplete = neighbourhood.graph.truncated || Boolean(props.isPartial);
  const risks = hazards.length + shared.length + recreated.length + Number(isIncomplete);
  return (
    <>
      {hazards.map(finding => (
        <FindingCard key={findingKey(finding)} finding={finding} />
      ))}
      {shared.length > 0 && (
        <Notice severity="warning" title="A shared release would be removed.">
          Other services run in {namesOf(shared)} too, and would go with it. To remove only one
          service, take its manifests out of Git.
        </Notice>
      )}
      {recreated.length > 0 && (
        <Notice severity="warning" title="A parent would create it again.">
          {namesOf(recreated.map(({ to }) => to))} will come back when{' '}
          {namesOf(recreated.map(({ from }) => from))} next applies its manifests. First take it out
          of Git, or stop the parent's automatic sync.
        </Notice>
      )}
      {isIncomplete && (
        <Notice severity="warning" title="This plan may be incomplete.">
          More releases may be connected than are shown. Load the rest before you remove any.
        </Notice>
      )}
      <Panel>
        <Stack gap={2.5}>
          <Muted>
            {risks === 0 && 'No teardown risks were found. '}
            Remove the dependent releases first. Dependencies stay in place. Let each step finish
            before you start the next. The portal itself deletes nothing.
          </Muted>
          {steps.map((nodes, index) => (
            <Part key={index} label={`Step ${index + 1}`}>
              <Folded items={nodes} limit={8} gap={1.5} keyOf={node => node.id}>
                {node => (
                  <Stack gap={0.5}>
                    <NodeLine node={node} neighbourhood={neighbourhood} />
                    {neighbourhood.graph.teardownCommands[node.id] && (
                      <CommandBlock
                        text={neighbourhood.graph.teardownCommands[node.id]}
                        cluster={clusterOf(node.id)}
                      />
                    )}
                  </Stack>
                )}
              </Folded>
            </Part>
          ))}
        </Stack>
      </Panel>
    </>
  );
}
