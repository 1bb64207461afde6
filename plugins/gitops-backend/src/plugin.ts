import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { coreServices, createBackendPlugin } from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef, metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import { gitopsExtensionPoint } from '@gitops-health/plugin-gitops-node';
import { kubernetesBridgeRef } from './clusters/kubernetesBridge';
import { readSettings } from './config/readSettings';
import { createServices } from './createServices';
import { PostgresTables } from './database/PostgresTables';
import { openFleet } from './fleet/openFleet';
import { startRecording } from './history';
import { PluginDatabase } from './database/PluginDatabase';
import { registerMetrics } from './metrics';
import { serve, setUpWatcher } from './roles';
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
        const { config, lifecycle, logger } = backstage;
        const settings = readSettings(config);
        if (settings.writes.enabled && !settings.permissionsEnabled) {
          logger.warn('gitopsHealth.writes.enabled has no effect until permission.enabled is true');
        }
        const { role, grace, conditions } = settings;
        const id = `${hostname()}-${randomUUID().slice(0, 8)}`;
        const database = new PluginDatabase(backstage.database);
        const tables = new PostgresTables(database);
        const fleet = await openFleet({ role, id, grace, conditions, extensions }, tables, logger);
        try {
          const services = await createServices({ ...backstage, settings, fleet });
          const context = { ...backstage, ...services, database };
          const recording = await startRecording(context, role === 'watcher' ? id : undefined);
          // History must be written before a watcher gives up its leases.
          lifecycle.addShutdownHook(() => recording.stop().finally(() => fleet.stop()));
          registerMetrics(context);
          if (role === 'watcher') await setUpWatcher(context, id, tables);
          else await serve(context, recording);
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
