import type { GraphNode, Status } from '@gitops-health/plugin-gitops-common';
import { capitalize } from '../common/words';
import type { Neighbourhood } from './Neighbourhood';

export function lookOf(node: GraphNode): { status: Status; word: string } {
  if (node.type === 'missing' && !node.status) return { status: 'failing', word: 'Does not exist' };
  const status = node.status ?? 'unknown';
  return { status, word: capitalize(status) };
}

/** What sets a node apart, in words. */
export function marksOf(node: GraphNode, neighbourhood: Neighbourhood): string[] {
  const marks = {
    'root cause': neighbourhood.rootCauses.has(node.id) && !node.inCycle,
    'in a cycle': node.inCycle,
    // Where most nodes are in focus, the mark would say nothing.
    'this one':
      neighbourhood.focus.has(node.id) &&
      neighbourhood.focus.size * 2 <= neighbourhood.stages('order').flat().length,
  };
  return Object.entries(marks).flatMap(([mark, applies]) => (applies ? mark : []));
}
