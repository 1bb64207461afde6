import { coreServices, createBackendPlugin } from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef, metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { gitopsPermissions } from '@gitops-health/plugin-gitops-common';
import { gitopsExtensionPoint } from '@gitops-health/plugin-gitops-node';
import { kubernetesBridgeRef } from './clusters/kubernetesBridge';
import { readSettings } from './config/readSettings';
import { createServices } from './createServices';
import { openFleet } from './fleet/openFleet';
import { setUpHistory } from './history';
import { createApiRouter } from './http/createApiRouter';
import { addQueryRoutes } from './http/queryRoutes';
import { registerMcpActions } from './mcp';
import { registerHistoryActions } from './mcp/historyActions';
import { registerMetrics } from './metrics';
import { startNotifications } from './notifications';
import { addOperationRoutes } from './operations/router';
import { ChangeSignal } from './signals';
import { startReading } from './startReading';

export const gitopsPlugin = createBackendPlugin({
  pluginId: 'gitops',
  register(env): void {
    const extensions: string[] = [];
    env.registerExtensionPoint(gitopsExtensionPoint, {
      addExtension: path => void extensions.push(path),
    });

    env.registerInit({
      deps: {
        actionsRegistry: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        bridge: kubernetesBridgeRef,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootLifecycle: coreServices.rootLifecycle,
        scheduler: coreServices.scheduler,
        signals: signalsServiceRef,
        userInfo: coreServices.userInfo,
      },
      async init(backstage): Promise<void> {
        const { config, httpRouter, lifecycle, logger, permissionsRegistry, signals } = backstage;
        const settings = readSettings(config);
        if (settings.writes.enabled && !settings.permissionsEnabled) {
          logger.warn('gitopsHealth.writes.enabled has no effect until permission.enabled is true');
        }
        const { grace, conditions } = settings;
        const fleet = await openFleet({ grace, conditions, extensions }, logger);
        lifecycle.addShutdownHook(() => fleet.stop());
        try {
          const context = {
            ...backstage,
            ...(await createServices({ ...backstage, settings, fleet })),
          };
          permissionsRegistry.addPermissions(gitopsPermissions);

          const router = createApiRouter(Object.keys(context.tools));
          addQueryRoutes(router, context);
          const { database, recorder, history } = await setUpHistory(context, router);
          addOperationRoutes(router, context, (...action) => recorder.recordAction(...action));
          await startNotifications(context, database);
          httpRouter.use(router);
          registerMcpActions(context);
          registerHistoryActions(context, history);
          registerMetrics(context);

          const signal = new ChangeSignal(signals, logger);
          context.releases.onChange(() => signal.raise());
          context.claims.onChange(() => signal.raise());
          context.commits.onChange(() => signal.raise());
          lifecycle.addShutdownHook(() => signal.stop());

          await startReading(context);
        } catch (error) {
          // A backend may go on without a plugin that failed to start.
          await fleet.stop();
          throw error;
        }
      },
    });
  },
});
