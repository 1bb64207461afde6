import {
  compareStatus,
  type Claimant,
  type GraphResponse,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import { toClaimant } from '../claims/ClaimsIndex';
import type { Holding } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import type { GraphOptions, Sources } from './types';

const MAX_FOCUS = 200;
const CLAIMANTS_SHOWN = 10;

/** The caller must be allowed to read the holdings. Of their neighbours, it gives name, status and owner. */
export async function graphAnswer(
  { fleet, claims }: Sources,
  holdings: Holding[],
  { depth, limit }: GraphOptions,
): Promise<GraphResponse> {
  const statusOf = ({ ref }: Holding): Status => fleet.status(ref) ?? 'healthy';
  const focus = [...holdings]
    .sort((a, b) => compareStatus(statusOf(a), statusOf(b)))
    .slice(0, Math.min(MAX_FOCUS, limit ?? MAX_FOCUS));
  const slices = new Map(holdings.map(({ ref, slice }) => [ref, slice]));
  const graph = fleet.graph(
    focus.map(({ ref }) => ref),
    { depth, limit },
  );

  const claimants: Record<string, Claimant[]> = {};
  const nodes: GraphResponse['nodes'] = [];
  await forEachPaced(graph.nodes, node => {
    const slice = slices.get(node.id);
    nodes.push(slice ? { ...node, status: fleet.brief(node.id, { slice })?.status } : node);
    if (node.type === 'barrier') return;
    const owners = claims.ownersOf({ release: node.id, workload: slice?.[0] });
    const shown = owners.length > 0 ? owners : claims.claimsOn(node.id).map(toClaimant);
    claimants[node.id] = shown.slice(0, CLAIMANTS_SHOWN);
  });
  return {
    ...graph,
    nodes,
    truncated: graph.truncated || focus.length < holdings.length,
    focus: focus.map(({ ref }) => ref),
    claimants,
    syncPlans: focus.flatMap(({ ref, slice }) => (slice ? [] : (fleet.syncPlan(ref) ?? []))),
  };
}
