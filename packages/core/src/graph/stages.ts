import type { GraphEdge, Stages } from '../model';
import { compareText, groupBy } from '../util/collections';
import { isBarrier } from '../release/barrier';
import { components } from '../util/components';

type Tier = (edge: GraphEdge) => boolean;

const ENFORCED: Tier = edge => edge.enforced;
const by =
  (origin: GraphEdge['origin']): Tier =>
  edge =>
    !edge.enforced && edge.origin === origin;

// Where edges contradict each other, the earlier tier wins. Coming up, what is enforced comes first.
// Going down, nothing matters more than that a controller outlives its resources.
const ORDER_TIERS = [by('wave'), by('parent'), by('controller')];
const TEARDOWN_TIERS = [by('controller'), ENFORCED, by('wave'), by('parent')];

function groupsOf(nodes: Iterable<string>, edges: readonly GraphEdge[]): string[][] {
  const incoming = groupBy(edges, edge => edge.to);
  return components(nodes, node => incoming.get(node)?.map(edge => edge.from) ?? []);
}

function groupIndex(groups: string[][]): Map<string, number> {
  const index = new Map<string, number>();
  groups.forEach((group, at) => group.forEach(node => index.set(node, at)));
  return index;
}

/** Adds each tier's edges to `base`, but for those that would be part of a cycle. */
function acyclic(
  nodes: Iterable<string>,
  edges: readonly GraphEdge[],
  base: GraphEdge[],
  tiers: Tier[],
): GraphEdge[] {
  return tiers.reduce((kept, tier) => {
    const added = edges.filter(tier);
    if (added.length === 0) return kept;
    const group = groupIndex(groupsOf(nodes, [...kept, ...added]));
    return [...kept, ...added.filter(({ from, to }) => group.get(from) !== group.get(to))];
  }, base);
}

/** The edges that order the releases: all that are enforced, and the others that close no cycle. */
export function orderingEdges(
  nodes: ReadonlySet<string>,
  edges: readonly GraphEdge[],
): GraphEdge[] {
  return acyclic(nodes, edges, edges.filter(ENFORCED), ORDER_TIERS);
}

/** The groups of releases that wait for each other. */
export function cyclesOf(nodes: Iterable<string>, edges: readonly GraphEdge[]): string[][] {
  const enforced = edges.filter(ENFORCED);
  const selfLoops = new Set(enforced.filter(({ from, to }) => from === to).map(({ to }) => to));
  return groupsOf(nodes, enforced).filter(group => group.length > 1 || selfLoops.has(group[0]));
}

/** Each release goes in the earliest stage that it can. The members of a cycle share one. */
function layers(
  nodes: Iterable<string>,
  edges: readonly GraphEdge[],
  isRelease: (node: string) => boolean,
): string[][] {
  const incoming = groupBy(edges, edge => edge.to);
  const after = new Map<string, number>();
  const stages: string[][] = [];
  for (const group of groupsOf(nodes, edges)) {
    const stage = group
      .flatMap(node => incoming.get(node) ?? [])
      .reduce((most, { from }) => Math.max(most, after.get(from) ?? 0), 0);
    const releases = group.filter(node => !isBarrier(node) && isRelease(node));
    group.forEach(node => after.set(node, stage + Number(releases.length > 0)));
    releases.forEach(release => (stages[stage] ??= []).push(release));
  }
  return stages.map(stage => stage.sort(compareText));
}

export function stagesOf(
  nodes: ReadonlySet<string>,
  edges: readonly GraphEdge[],
  isRelease: (node: string) => boolean,
): Stages {
  const reversed = acyclic(nodes, edges, [], TEARDOWN_TIERS).map(edge => ({
    ...edge,
    from: edge.to,
    to: edge.from,
  }));
  return {
    order: layers(nodes, orderingEdges(nodes, edges), isRelease),
    teardown: layers(nodes, reversed, isRelease),
  };
}
