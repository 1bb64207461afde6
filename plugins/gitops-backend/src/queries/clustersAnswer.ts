import type { ClustersResponse } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { Presenter } from './Presenter';
import { selectReleases } from './selection';
import type { Sources } from './types';

export async function clustersAnswer(
  sources: Sources,
  presenter: Presenter,
  viewer: Viewer,
): Promise<ClustersResponse> {
  const { tools } = sources;
  const { environments } = sources.settings;
  const clusters = presenter.clusters<ClustersResponse['clusters'][number]>(
    await sources.fleet.clusters(),
  );
  if (await viewer.readsEverything()) return { clusters, environments, tools };

  // Counts and object names would reveal other teams' releases.
  const counts = new Map<string, Record<string, number>>(clusters.map(({ name }) => [name, {}]));
  const readable = sources.claims.loaded ? await selectReleases(sources, viewer, {}) : [];
  for (const { cluster, tool } of readable.map(release => release.identity)) {
    const byTool = counts.get(cluster);
    if (byTool) byTool[tool] = (byTool[tool] ?? 0) + 1;
  }
  return {
    clusters: clusters.map(cluster => ({
      ...cluster,
      releases: counts.get(cluster.name) ?? {},
      unwatchedDestinations: [],
      skipped: [],
    })),
    environments,
    tools,
  };
}
