import { STATUSES, type GraphNode } from '@gitops-health/plugin-gitops-common';
import type { Neighbourhood } from './Neighbourhood';

const SHOWN_IN_A_COLUMN = 6;

export interface Column {
  /** Stays the same while the graph changes, as far as can be. */
  key: string;
  title?: string;
  /** It holds only barriers. */
  narrow: boolean;
  nodes: GraphNode[];
  /** Drawn as one box. */
  folded: GraphNode[];
}

/** A stage's number for releases. The rest go beside their neighbours, barriers between two stages. */
function ranksOf(neighbourhood: Neighbourhood): Map<string, number> {
  const staged = new Map<string, number>();
  neighbourhood
    .stages('order')
    .forEach((stage, rank) => stage.forEach(({ id }) => staged.set(id, rank)));

  const ranks = new Map(staged);
  for (const { id, type } of neighbourhood.nodes.values()) {
    if (staged.has(id)) continue;
    const [before, after] = (['before', 'after'] as const).map(direction =>
      neighbourhood.neighbours(id, direction).flatMap(({ node }) => staged.get(node.id) ?? []),
    );
    // A barrier before a wave that does not exist yet orders nothing.
    if (type === 'barrier' && after.length === 0) continue;
    const step = type === 'barrier' ? 0.5 : 1;
    if (after.length > 0) ranks.set(id, Math.min(...after) - step);
    else ranks.set(id, before.length > 0 ? Math.max(...before) + step : 0);
  }
  return ranks;
}

/** Sorts first what a reader must not miss. */
export function byImportance(neighbourhood: Neighbourhood): (a: GraphNode, b: GraphNode) => number {
  function weight({ id, status, type }: GraphNode): number {
    if (neighbourhood.causePath.has(id)) return -2;
    const badness = type === 'missing' ? 0 : STATUSES.indexOf(status ?? 'unknown');
    return neighbourhood.focus.has(id) ? badness / STATUSES.length - 1 : badness;
  }
  return (a, b) => weight(a) - weight(b) || a.label.localeCompare(b.label, 'en', { numeric: true });
}

/** The nodes by stage. A crowded stage keeps what matters and `kept`, and folds the rest. */
export function columnsOf(neighbourhood: Neighbourhood, kept?: string): Column[] {
  const ranks = ranksOf(neighbourhood);
  const stageCount = neighbourhood.stages('order').length;
  return [...new Set(ranks.values())]
    .sort((a, b) => a - b)
    .map(rank => {
      const all = [...neighbourhood.nodes.values()]
        .filter(({ id }) => ranks.get(id) === rank)
        .sort(byImportance(neighbourhood));
      const limit = all.length > SHOWN_IN_A_COLUMN + 1 ? SHOWN_IN_A_COLUMN : all.length;
      const isShown = (node: GraphNode, index: number): boolean =>
        index < limit || node.id === kept;
      const isStage = Number.isInteger(rank) && rank >= 0 && rank < stageCount;
      return {
        key: String(rank),
        title: isStage ? `Stage ${rank + 1}` : undefined,
        narrow: all.every(node => node.type === 'barrier'),
        nodes: all.filter(isShown),
        folded: all.filter((node, index) => !isShown(node, index)),
      };
    });
}
