import type { Finding } from '@gitops-health/plugin-gitops-common';
import { CommandBlock } from '../common/CommandBlock';
import { Folded } from '../common/Folded';
import { Muted, Panel, Part, Stack } from '../common/layout';
import { Notice } from '../common/Notice';
import { FindingCard, findingKey } from '../diagnostics/FindingCard';
import type { Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';

const HAZARD_RULES = ['teardown-hazard', 'stuck-finalizer'];

/** The order in which it is safe to remove releases. It is a plan only: nothing here deletes. */
export function Teardown(props: { hood: Neighbourhood; findings: Finding[] }): JSX.Element {
  const { hood } = props;
  const hazards = props.findings.filter(
    ({ rule, releases }) =>
      HAZARD_RULES.includes(rule) && releases.some(ref => hood.nodes.has(ref)),
  );
  return (
    <>
      {hazards.map(finding => (
        <FindingCard key={findingKey(finding)} finding={finding} />
      ))}
      {hood.graph.truncated && (
        <Notice severity="warning" title="This plan is not whole.">
          More releases are connected than are shown. Look further before you remove any.
        </Notice>
      )}
      <Panel>
        <Stack gap={2.5}>
          <Muted>
            {hazards.length === 0 && 'No hazard was found. '}
            Let each step's releases be gone before you begin the next. The portal deletes nothing:
            these commands are yours to run.
          </Muted>
          {hood.stages('teardown').map((nodes, index) => (
            <Part key={index} label={`Step ${index + 1}`}>
              <Folded items={nodes} limit={8} gap={1.5} keyOf={node => node.id}>
                {node => (
                  <Stack gap={0.5}>
                    <NodeLine node={node} hood={hood} />
                    {hood.graph.teardownCommands[node.id] && (
                      <CommandBlock text={hood.graph.teardownCommands[node.id]} />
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
