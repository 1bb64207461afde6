import type {
  AuthService,
  HttpAuthService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { LRUCache } from 'lru-cache';
import { Access } from './access/Access';
import { CatalogReader } from './claims/CatalogReader';
import { ClaimsIndex } from './claims/ClaimsIndex';
import { ClusterRegistry } from './clusters/ClusterRegistry';
import { checkLinkedTools } from './config/readSettings';
import type { GitOpsServices } from './context';
import { CauseCache } from './fleet/CauseCache';
import { ReleaseMirror } from './fleet/ReleaseMirror';
import { openCommits, type GitOptions } from './git';
import { EntityReleases } from './queries/EntityReleases';
import { Queries } from './queries/Queries';

interface Options extends GitOptions {
  auth: AuthService;
  httpAuth: HttpAuthService;
  permissions: PermissionsService;
  userInfo: UserInfoService;
  catalog: CatalogService;
}

/** Builds the plugin's own services. Nothing is read or watched yet. */
export async function createServices(
  options: Options,
): Promise<GitOpsServices & { catalog: CatalogReader }> {
  const { settings, fleet, logger } = options;
  const known = await fleet.tools();
  checkLinkedTools(settings, Object.keys(known.tools));
  const releases = new ReleaseMirror(fleet, logger);
  // It is asked several times a second.
  const told = new LRUCache<string, true>({ max: 10, ttl: 60_000 });
  releases.onEvent(event => {
    if (event.type === 'databaseProblem' && !told.has(event.message)) {
      told.set(event.message, true);
      logger.warn(event.message);
    }
    if (event.type === 'error') logger.error(`${event.ref} could not be judged: ${event.message}`);
    if (event.type === 'clusterProblem') logger.warn(`Cluster ${event.cluster}: ${event.message}`);
  });
  const clusters = new ClusterRegistry(fleet);
  const claims = new ClaimsIndex({ releases, clusters });
  const catalog = new CatalogReader({ ...options, claims, peers: settings.peers });
  const commits = openCommits(options);
  const sources = {
    ...known,
    commits,
    settings,
    fleet,
    releases,
    clusters,
    claims,
    causes: new CauseCache(fleet, releases),
    entityReleases: new EntityReleases(catalog, claims),
  };
  return {
    ...sources,
    catalog,
    access: new Access({ ...options, claims, releases }),
    queries: new Queries(sources, logger),
  };
}
