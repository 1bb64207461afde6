import type { HttpRouterService, PermissionsRegistryService } from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import type { SignalsService } from '@backstage/plugin-signals-node';
import { gitopsPermissions } from '@gitops-health/plugin-gitops-common';
import type { PluginContext } from './context';
import type { PostgresTables } from './database/PostgresTables';
import { type Recording, serveHistory } from './history';
import { createApiRouter } from './http/createApiRouter';
import { addQueryRoutes } from './http/queryRoutes';
import { registerMcpActions } from './mcp';
import { registerHistoryActions } from './mcp/historyActions';
import { startNotifications } from './notifications';
import { addOperationRoutes } from './operations/router';
import { ChangeSignal } from './signals';

interface Context extends PluginContext {
  httpRouter: HttpRouterService;
  permissionsRegistry: PermissionsRegistryService;
  signals: SignalsService;
}

/** All that needs the whole fleet: routes, MCP actions, notifications and signals. */
export async function serve(context: Context, recording: Recording): Promise<void> {
  context.permissionsRegistry.addPermissions(gitopsPermissions);
  const router = createApiRouter(Object.keys(context.tools));
  addQueryRoutes(router, context);
  const history = await serveHistory(context, router);
  addOperationRoutes(router, context, recording.recordAction);
  await startNotifications(context, context.database);
  context.httpRouter.use(router);
  registerMcpActions(context);
  registerHistoryActions(context, history);

  const signal = new ChangeSignal(context.signals, context.logger);
  context.releases.onChange(() => signal.raise());
  context.claims.onChange(() => signal.raise());
  context.commits.onChange(() => signal.raise());
  context.lifecycle.addShutdownHook(() => signal.stop());
}

/** A watcher has only some of the clusters, so any answer of its own could be a false green. */
export async function setUpWatcher(
  context: Context,
  id: string,
  tables: PostgresTables,
): Promise<void> {
  context.logger.info(`This backend takes its share of the clusters as the watcher ${id}`);
  context.httpRouter.use(() => {
    throw new ServiceUnavailableError(
      'This backend has the role watcher. Send requests to one with the role api.',
    );
  });
  await context.scheduler.scheduleTask({
    id: 'gitops-delete-old-changes',
    scope: 'local',
    initialDelay: { minutes: 1 },
    frequency: { minutes: 1 },
    timeout: { minutes: 1 },
    fn: () => tables.deleteOld(),
  });
}
