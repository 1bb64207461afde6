import type {
  Claimant,
  GraphEdge,
  GraphNode,
  GraphResponse,
  PortalRelease,
} from '@gitops-health/plugin-gitops-common';

export type Direction = 'before' | 'after';

/** A release next to another, with the edge between them. */
export interface Neighbour {
  node: GraphNode;
  why: string;
  enforced: boolean;
}

export function edgeKey(from: string, to: string): string {
  return `${from} ${to}`;
}

/** The part of a graph that is connected to some releases, indexed for drawing and listing. */
export class Neighbourhood {
  readonly nodes = new Map<string, GraphNode>();
  readonly edges: GraphEdge[];
  readonly focus: Set<string>;
  /** The nodes, and the edges by `edgeKey`, on the way from the focus to a root cause. */
  readonly causePath = new Set<string>();
  readonly rootCauses = new Set<string>();
  private readonly later = new Map<string, Set<string>>();
  private readonly adjacent = {
    before: new Map<string, GraphEdge[]>(),
    after: new Map<string, GraphEdge[]>(),
  };

  constructor(
    readonly graph: GraphResponse,
    focus: string[],
    readonly releases: PortalRelease[],
  ) {
    this.focus = new Set(focus);
    const known = new Map(graph.nodes.map(node => [node.id, node]));
    for (const { id } of graph.nodes) {
      this.adjacent.before.set(id, []);
      this.adjacent.after.set(id, []);
    }
    const edges = graph.edges.filter(({ from, to }) => known.has(from) && known.has(to));
    for (const edge of edges) {
      this.edgesAt(edge.to, 'before').push(edge);
      this.edgesAt(edge.from, 'after').push(edge);
    }

    // A Set is walked to its end, with what is added on the way.
    const reached = new Set(focus);
    for (const id of reached) {
      const node = known.get(id);
      if (node) this.nodes.set(id, node);
      for (const edge of this.edgesAt(id, 'before')) reached.add(edge.from);
      for (const edge of this.edgesAt(id, 'after')) reached.add(edge.to);
    }
    this.edges = edges.filter(edge => reached.has(edge.from));
    releases.filter(({ ref }) => this.focus.has(ref)).forEach(release => this.trace(release));
  }

  edgesAt(id: string, direction: Direction): GraphEdge[] {
    return this.adjacent[direction].get(id) ?? [];
  }

  claimantsOf(id: string): Claimant[] {
    return this.graph.claimants[id] ?? [];
  }

  /** The graph's stages with only these nodes in them. */
  stages(which: 'order' | 'teardown'): GraphNode[][] {
    return this.graph[which]
      .map(stage => stage.flatMap(ref => this.nodes.get(ref) ?? []))
      .filter(stage => stage.length > 0);
  }

  /** What comes right before or after a node. A barrier stands for the releases beyond it. */
  neighbours(id: string, direction: Direction): Neighbour[] {
    const found = new Map<string, Neighbour>();
    const passed = new Set<string>();
    const queue = this.edgesAt(id, direction).map(edge => ({ edge, first: edge }));
    for (const { edge, first } of queue) {
      const node = this.nodes.get(direction === 'before' ? edge.from : edge.to);
      if (!node || passed.has(node.id)) continue;
      if (node.type === 'barrier') {
        passed.add(node.id);
        queue.push(...this.edgesAt(node.id, direction).map(next => ({ edge: next, first })));
      } else if (!found.get(node.id)?.enforced) {
        // The edge that ends at the waiting release is the one that explains the wait.
        const { why } = direction === 'before' ? first : edge;
        found.set(node.id, {
          node,
          why,
          enforced: (first.enforced && edge.enforced) || Boolean(first.awaited),
        });
      }
    }
    // A child comes after its parent, and yet the parent may be waiting for it.
    for (const { to, why } of this.edgesAt(id, 'after').filter(({ awaited }) => awaited)) {
      const node = this.nodes.get(to);
      if (node && direction === 'before') found.set(to, { node, why, enforced: true });
      else found.delete(to);
    }
    return [...found.values()];
  }

  /** A cycle is its own root cause, so all its edges count. */
  isOnCausePath({ from, to, enforced }: GraphEdge): boolean {
    const closesCycle = enforced && [from, to].every(id => this.nodes.get(id)?.inCycle);
    return closesCycle || this.causePath.has(edgeKey(from, to));
  }

  /** Whether other edges already put the ends of this one in order. */
  isImplied({ from, to }: GraphEdge): boolean {
    const later = this.laterThan(from);
    return this.edgesAt(to, 'before').some(other => other.from !== from && later.has(other.from));
  }

  /** A node, and all that comes after it. */
  laterThan(id: string): Set<string> {
    const known = this.later.get(id);
    if (known) return known;
    const later = new Set([id]);
    for (const node of later) this.edgesAt(node, 'after').forEach(edge => later.add(edge.to));
    this.later.set(id, later);
    return later;
  }

  private trace({ diagnosis }: PortalRelease): void {
    const causes = diagnosis ? [diagnosis, ...diagnosis.others] : [];
    for (const { status, chain } of causes) {
      if (status !== 'failing' && status !== 'blocked') continue;
      const steps = chain.filter(ref => this.nodes.has(ref));
      steps.forEach((step, index) => {
        this.causePath.add(step);
        const next = steps[index + 1];
        if (!next) this.rootCauses.add(step);
        // A dependant waits for what is before it, and a parent for the children after it.
        else if (!this.markHop(next, step)) this.markHop(step, next);
      });
    }
  }

  private markHop(from: string, to: string): boolean {
    const ways = new Map([[from, [from]]]);
    for (const [id, way] of ways) {
      for (const edge of this.edgesAt(id, 'after')) {
        if (edge.to === to) {
          way.forEach((step, index) => {
            this.causePath.add(step).add(edgeKey(step, way[index + 1] ?? to));
          });
          return true;
        }
        if (this.nodes.get(edge.to)?.type === 'barrier' && !ways.has(edge.to)) {
          ways.set(edge.to, [...way, edge.to]);
        }
      }
    }
    return false;
  }
}
