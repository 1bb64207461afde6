import type {
  AuthService,
  HttpAuthService,
  LoggerService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { Fleet, maskSecrets } from '@gitops-health/core';
import { Access } from './access/Access';
import { CatalogReader } from './claims/CatalogReader';
import { ClaimsIndex } from './claims/ClaimsIndex';
import { ClusterRegistry } from './clusters/ClusterRegistry';
import { PodLogs } from './clusters/PodLogs';
import type { PluginSettings } from './config/readSettings';
import type { GitOpsServices } from './context';
import { Queries } from './queries/Queries';

interface Options {
  settings: PluginSettings;
  logger: LoggerService;
  auth: AuthService;
  httpAuth: HttpAuthService;
  permissions: PermissionsService;
  userInfo: UserInfoService;
  catalog: CatalogService;
}

/** Builds the plugin's own services. Nothing is read or watched yet. */
export function createServices(options: Options): GitOpsServices & { catalog: CatalogReader } {
  const { settings, logger } = options;
  const judgedListeners: Parameters<GitOpsServices['onJudged']>[0][] = [];
  const fleet = new Fleet({
    grace: settings.grace,
    onError: (error, ref) =>
      logger.error(`${ref} could not be judged: ${maskSecrets(error.stack ?? error.message)}`),
    onJudged: (count, time) => judgedListeners.forEach(listener => listener(count, time)),
  });
  const clusters = new ClusterRegistry(fleet, logger);
  const claims = new ClaimsIndex({ fleet, clusters });
  const catalog = new CatalogReader({ ...options, claims, peers: settings.peers });
  const sources = { settings, fleet, clusters, claims, catalog, logs: new PodLogs(clusters) };
  return {
    ...sources,
    access: new Access({ ...options, claims }),
    queries: new Queries(sources, logger),
    onJudged: listener => void judgedListeners.push(listener),
  };
}
