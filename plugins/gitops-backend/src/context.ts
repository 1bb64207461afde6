import type {
  AuditorService,
  AuthService,
  LifecycleService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { ActionsRegistryService, MetricsService } from '@backstage/backend-plugin-api/alpha';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Access } from './access/Access';
import type { PluginDatabase } from './database/PluginDatabase';
import type { Queries } from './queries/Queries';
import type { Sources } from './queries/types';

/** The plugin's own services. */
export interface GitOpsServices extends Sources {
  access: Access;
  queries: Queries;
}

/** All that a part of the plugin may build on. Each takes a `Pick` of it. */
export interface PluginContext extends GitOpsServices {
  logger: LoggerService;
  auth: AuthService;
  auditor: AuditorService;
  database: PluginDatabase;
  scheduler: SchedulerService;
  lifecycle: LifecycleService;
  notifications: NotificationService;
  actionsRegistry: ActionsRegistryService;
  metrics: MetricsService;
}
