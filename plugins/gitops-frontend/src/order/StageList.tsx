import type { GraphNode } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import { Folded } from '../common/Folded';
import { Part, Stack } from '../common/layout';
import { TextButton } from '../common/TextButton';
import { nameOf } from '../common/words';
import { byImportance } from './columns';
import type { Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';
import { Waits } from './Waits';

/** All that the graph shows, as text. */
export function StageList(props: {
  neighbourhood: Neighbourhood;
  selected?: string;
  onSelect(id: string | undefined): void;
}): JSX.Element {
  const { neighbourhood, selected } = props;
  const stages = neighbourhood.stages('order');
  const staged = new Set(stages.flat());
  const unstaged = [...neighbourhood.nodes.values()].filter(
    node => node.type !== 'barrier' && !staged.has(node),
  );
  const groups: [string, GraphNode[]][] = [
    ['No stage', unstaged],
    ...stages.map((nodes, index): [string, GraphNode[]] => [`Stage ${index + 1}`, nodes]),
  ];

  return (
    <Stack gap={2.5}>
      {groups
        .filter(([, nodes]) => nodes.length > 0)
        .map(([label, nodes]) => (
          <Part key={label} label={label}>
            <Folded
              items={nodes.sort(byImportance(neighbourhood))}
              limit={12}
              gap={1}
              keyOf={node => node.id}
            >
              {node => (
                <>
                  <NodeLine node={node} neighbourhood={neighbourhood}>
                    <TextButton
                      label={`Dependencies of ${nameOf(node.id)}`}
                      expanded={node.id === selected}
                      onClick={() => props.onSelect(node.id === selected ? undefined : node.id)}
                    >
                      Dependencies
                    </TextButton>
                  </NodeLine>
                  {node.id === selected && (
                    <Box mt={2} mb={1} ml={1.25} pl={2} borderLeft={2} borderColor="divider">
                      <Waits id={node.id} neighbourhood={neighbourhood} />
                    </Box>
                  )}
                </>
              )}
            </Folded>
          </Part>
        ))}
    </Stack>
  );
}
