import type { Finding } from '@gitops-health/plugin-gitops-common';
import { CommandBlock } from '../common/CommandBlock';
import { Folded } from '../common/Folded';
import { Muted, Panel, Part, Stack } from '../common/layout';
import { Notice } from '../common/Notice';
import { clusterOf } from '../common/words';
import { FindingCard, findingKey } from '../diagnostics/FindingCard';
import type { Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';

const HAZARD_RULES = ['teardown-hazard', 'stuck-finalizer'];

/** The order in which it is safe to remove releases. It is a plan only: nothing here deletes. */
export function Teardown(props: { hood: Neighbourhood; findings: Finding[] }): JSX.Element {
  const { hood } = props;
  // What the focus only depends on need not go, and may well be the cluster's foundation.
  const going = new Set([...hood.focus].flatMap(ref => [...hood.laterThan(ref)]));
  const steps = hood
    .stages('teardown')
    .map(nodes => nodes.filter(({ id }) => going.has(id)))
    .filter(nodes => nodes.length > 0);
  const shared = hood.releases.filter(({ ref, slice }) => slice && going.has(ref));
  const hazards = props.findings.filter(
    ({ rule, releases }) => HAZARD_RULES.includes(rule) && releases.some(ref => going.has(ref)),
  );
  return (
    <>
      {hazards.map(finding => (
        <FindingCard key={findingKey(finding)} finding={finding} />
      ))}
      {shared.map(({ ref, name }) => (
        <Notice key={ref} severity="warning" title={`${name} also runs other workloads.`}>
          Removing it removes them too. To remove only this entity, take its manifests out of Git.
        </Notice>
      ))}
      {hood.graph.truncated && (
        <Notice severity="warning" title="This plan may not be whole.">
          More releases may be connected than are shown. Look further before you remove any.
        </Notice>
      )}
      <Panel>
        <Stack gap={2.5}>
          <Muted>
            {hazards.length === 0 && 'No hazard was found. '}
            What comes after these releases goes first, and what they only depend on stays. Let each
            step end before you begin the next. The portal itself deletes nothing.
          </Muted>
          {steps.map((nodes, index) => (
            <Part key={index} label={`Step ${index + 1}`}>
              <Folded items={nodes} limit={8} gap={1.5} keyOf={node => node.id}>
                {node => (
                  <Stack gap={0.5}>
                    <NodeLine node={node} hood={hood} />
                    {hood.graph.teardownCommands[node.id] && (
                      <CommandBlock
                        text={hood.graph.teardownCommands[node.id]}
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
