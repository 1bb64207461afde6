import {
  compareStatus,
  type Claimant,
  type GraphResponse,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import { toClaimant } from '../claims/ClaimsIndex';
import type { ReleaseScope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import type { GraphOptions, Sources } from './types';

const MAX_FOCUS = 200;
const CLAIMANTS_SHOWN = 10;

/** The caller must be allowed to read the targets. Of their neighbours, it gives name, status and owner. */
export async function graphAnswer(
  { fleet, releases, claims }: Sources,
  targets: ReleaseScope[],
  { depth, limit }: GraphOptions,
): Promise<GraphResponse> {
  const statusOf = ({ ref }: ReleaseScope): Status => releases.status(ref) ?? 'healthy';
  const focus = [...targets]
    .sort((a, b) => compareStatus(statusOf(a), statusOf(b)))
    .slice(0, Math.min(MAX_FOCUS, limit ?? MAX_FOCUS))
    .map(({ ref }) => ref);
  const slices = targets.filter(({ slice }) => slice);
  const graph = await fleet.graph(focus, { slices, depth, limit });

  const workloads = new Map(slices.map(({ ref, slice }) => [ref, slice?.[0]]));
  const claimants: Record<string, Claimant[]> = {};
  await forEachPaced(graph.nodes, node => {
    if (node.type === 'barrier') return;
    const owners = claims.ownersOf({ release: node.id, workload: workloads.get(node.id) });
    const shown = owners.length > 0 ? owners : claims.claimsOn(node.id).map(toClaimant);
    claimants[node.id] = shown.slice(0, CLAIMANTS_SHOWN);
  });
  const truncated = graph.truncated || focus.length < targets.length;
  return { ...graph, truncated, focus, claimants };
}
