import type { GraphNode } from '@gitops-health/plugin-gitops-common';
import type { PropsWithChildren } from 'react';
import { Muted, Row } from '../common/layout';
import { ObjectName, Owners } from '../common/names';
import { StatusLabel, Tag } from '../common/StatusLabel';
import type { Neighbourhood } from './Neighbourhood';
import { lookOf, marksOf } from './nodeLook';

/** A node as a line of text: its status, its name and whose it is. */
export function NodeLine(
  props: PropsWithChildren<{ node: GraphNode; neighbourhood: Neighbourhood }>,
): JSX.Element {
  const { node, neighbourhood } = props;
  const { status, word } = lookOf(node);
  const exists = node.type === 'release';
  return (
    <Row gap={1.5}>
      <StatusLabel status={status}>{word}</StatusLabel>
      <ObjectName object={node.id} isRelease={exists} />
      {marksOf(node, neighbourhood).map(mark => (
        <Tag key={mark} alarm={mark !== 'this one'}>
          {mark}
        </Tag>
      ))}
      {exists && (
        <Muted>
          <Owners claimants={neighbourhood.claimantsOf(node.id)} />
        </Muted>
      )}
      {props.children}
    </Row>
  );
}
