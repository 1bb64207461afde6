import { recordsOf } from '../diagnosis/changes';
import { copyable } from '../diagnosis/copyable';
import type { Releases } from '../diagnosis/Releases';
import { kubectl } from '../health/kubectl';
import { CRD, type CrdData } from '../kinds/infrastructure';
import { parseRef, type GraphEdge, type GraphNode, type ReleaseGraph, type Stages } from '../model';
import { barrierLabel, isBarrier } from '../release/barrier';
import type { Wait } from '../release/Release';
import { isCustomGroup, isKind, kindKey, objectKey, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { compareText, memoize, present, uniqueBy } from '../util/collections';
import type { Guard } from '../util/Guard';
import { inferController, type Controller } from './controllers';
import { cyclesOf, orderingEdges, stagesOf } from './stages';

interface Reach {
  nodes: Set<string>;
  truncated: boolean;
}

const awaitedRefs = memoize((waits: readonly Wait[]) => new Set(waits.map(({ ref }) => ref)));

/** The order among the releases, worked out for one request from the edges that they declare. */
export class Graph {
  private readonly controllers = new Map<string, Controller | undefined>();
  private readonly knownIncoming = new Map<string, GraphEdge[]>();

  constructor(
    private readonly view: View,
    private readonly releases: Releases,
    private readonly guard: Guard,
  ) {}

  /** One object of a kind stands for all of them. */
  controllerOf(object: ObjectRecord): Controller | undefined {
    const key = `${object.cluster}/${kindKey(object)}/${object.managers.map(({ manager }) => manager)}`;
    if (!this.controllers.has(key))
      this.controllers.set(key, inferController(this.view, this.releases, object));
    return this.controllers.get(key);
  }

  /** The stages of these releases and of what they wait for, nearest first up to a limit. */
  stages(refs: Iterable<string>, limit: number): Stages {
    const { nodes } = this.reach(refs, node => this.before(node), { limit });
    return stagesOf(nodes, this.edgesWithin(nodes), node => this.releases.has(node));
  }

  /** The cycles that these releases are in, or wait behind. */
  cycles(refs: Iterable<string>): string[][] {
    const enforced = (node: string): GraphEdge[] =>
      this.releases.edgesTo(node).filter(edge => edge.enforced);
    const { nodes } = this.reach(refs, node => enforced(node).map(edge => edge.from), {});
    return cyclesOf(nodes, [...nodes].flatMap(enforced));
  }

  neighbourhood(refs: string[], { depth, limit }: { depth: number; limit: number }): ReleaseGraph {
    // The way to a root cause is shown whole, however far it leads.
    const towardsCause = this.reach(refs, node => this.releases.waitsOf(node), {
      limit: Math.ceil(limit / 2),
    });
    const upstream = this.reach(refs, node => this.before(node), {
      depth,
      limit: Math.ceil(limit / 2),
    });
    const room = limit - upstream.nodes.size + refs.length;
    const downstream = this.reach(refs, node => this.after(node), { depth, limit: room });
    const nodes = new Set(
      [...upstream.nodes, ...downstream.nodes, ...towardsCause.nodes].filter(node =>
        this.isShown(node),
      ),
    );
    const edges = this.edgesWithin(nodes);
    const inCycle = new Set(this.cycles(nodes).flat());
    const releases = present([...nodes].map(node => this.releases.get(node)?.release));
    return {
      nodes: [...nodes].map(node => this.toNode(node, inCycle.has(node))),
      edges: orderingEdges(nodes, edges).map(edge => this.withWait(edge)),
      ...stagesOf(nodes, edges, node => this.releases.has(node)),
      teardownCommands: Object.fromEntries(
        releases.map(release => [
          release.ref,
          copyable(
            this.view,
            this.guard(release.ref, () => release.tool.removeCommand?.(release)) ??
              kubectl('delete', release.id),
          ).command,
        ]),
      ),
      truncated: upstream.truncated || downstream.truncated,
    };
  }

  /** A child comes after its parent, and yet the parent may be waiting for it. */
  private withWait(edge: GraphEdge): GraphEdge {
    if (edge.origin !== 'parent') return edge;
    const { waits = [] } = this.releases.get(edge.from)?.release ?? {};
    if (!awaitedRefs(waits).has(edge.to)) return edge;
    const why = 'The parent applies the child, then waits until it is healthy.';
    return { ...edge, why, awaited: true };
  }

  private toNode(id: string, inCycle: boolean): GraphNode {
    if (isBarrier(id)) return { id, type: 'barrier', label: barrierLabel(id), inCycle };
    const verdict = this.releases.get(id)?.verdict;
    const label = parseRef(id)?.name ?? id;
    return verdict
      ? {
          id,
          type: 'release',
          label,
          status: verdict.status,
          inCycle: inCycle || verdict.inCycle === true,
        }
      : {
          id,
          type: 'missing',
          label,
          inCycle,
          ...(this.isNotVisible(id) && { status: 'unknown' }),
        };
  }

  /** A dependency that may exist where it cannot be seen. It is of its dependant's kind. */
  private isNotVisible(node: string): boolean {
    const dependant = this.releases.edgesFrom(node).find(edge => edge.origin === 'depends-on');
    const { id, problems = [] } = this.releases.get(dependant?.to ?? '')?.release ?? {};
    if (
      problems.some(({ path }) => path.some(object => this.view.kinds.releaseRef(object) === node))
    )
      return false;
    return id !== undefined && this.view.find({ ...id, ...parseRef(node) }).state === 'unseen';
  }

  /** A child whose wave has not come is not missing. Only a dependency can be. */
  private isShown(node: string): boolean {
    return (
      isBarrier(node) ||
      this.releases.has(node) ||
      this.releases.edgesFrom(node).some(edge => edge.origin === 'depends-on')
    );
  }

  private before(node: string): string[] {
    return this.incoming(node).map(edge => edge.from);
  }

  private after(node: string): string[] {
    const users = (this.releases.get(node)?.release.members ?? [])
      .flatMap(member => (isKind(member, CRD) && this.view.byKey<CrdData>(objectKey(member))) || [])
      .flatMap(crd => this.releases.usersOf(crd.cluster, crd.data))
      .filter(user => this.before(user).includes(node));
    // Where there is no room for all, the unhealthy ones matter most.
    const isHealthy = (ref: string): number =>
      Number((this.releases.get(ref)?.verdict.status ?? 'healthy') === 'healthy');
    return [...this.releases.edgesFrom(node).map(edge => edge.to), ...users].sort(
      (a, b) => isHealthy(a) - isHealthy(b) || compareText(a, b),
    );
  }

  private incoming(node: string): GraphEdge[] {
    const known = this.knownIncoming.get(node);
    if (known) return known;
    const inferred = this.guard(node, () => this.controllerEdges(node)) ?? [];
    const edges = [...this.releases.edgesTo(node), ...inferred].sort(
      (a, b) => compareText(a.from, b.from) || compareText(a.origin, b.origin),
    );
    this.knownIncoming.set(node, edges);
    return edges;
  }

  private controllerEdges(ref: string): GraphEdge[] {
    const members = (this.releases.get(ref)?.release.members ?? []).filter(
      member => !member.foreign && !this.view.kinds.isRelease(member),
    );
    const controlled = recordsOf(this.view, members).filter(
      record =>
        isCustomGroup(record.group) || (record.finalizers.length > 0 && record.managers.length > 0),
    );
    const edges = uniqueBy(controlled, kindKey).flatMap((member): GraphEdge[] => {
      const controller = this.controllerOf(member);
      if (!controller || controller.release === ref) return [];
      const why = `${parseRef(controller.release)?.name} probably installs the controller of the ${member.kind} objects in ${parseRef(ref)?.name}: ${controller.evidence.join('; ')}.`;
      return [{ from: controller.release, to: ref, origin: 'controller', enforced: false, why }];
    });
    return uniqueBy(edges, edge => edge.from);
  }

  private edgesWithin(nodes: ReadonlySet<string>): GraphEdge[] {
    return [...nodes].flatMap(node => this.incoming(node).filter(edge => nodes.has(edge.from)));
  }

  /** Breadth first. A barrier is no hop. */
  private reach(
    start: Iterable<string>,
    neighbours: (node: string) => string[],
    { depth = Infinity, limit = Infinity }: { depth?: number; limit?: number },
  ): Reach {
    const distance = new Map([...start].map(node => [node, 0]));
    let truncated = false;
    for (const [node, hops] of distance) {
      if (truncated && distance.size >= limit) break;
      for (const next of neighbours(node)) {
        if (distance.has(next)) continue;
        if (hops >= depth || distance.size >= limit) truncated = true;
        else distance.set(next, hops + Number(!isBarrier(next)));
      }
    }
    return { nodes: new Set(distance.keys()), truncated };
  }
}
