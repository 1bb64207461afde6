import type {
  AuditorService,
  AuthService,
  DatabaseService,
  LifecycleService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { ActionsRegistryService, MetricsService } from '@backstage/backend-plugin-api/alpha';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Fleet } from '@gitops-health/core';
import type { Access } from './access/Access';
import type { ClaimsIndex } from './claims/ClaimsIndex';
import type { ClusterRegistry } from './clusters/ClusterRegistry';
import type { PodLogs } from './clusters/PodLogs';
import type { PluginSettings } from './config/readSettings';
import type { Queries } from './queries/Queries';

/** The plugin's own services. */
export interface GitOpsServices {
  settings: PluginSettings;
  fleet: Fleet;
  clusters: ClusterRegistry;
  claims: ClaimsIndex;
  access: Access;
  queries: Queries;
  logs: PodLogs;
  /** Calls back after each round of judging, with how many releases it judged and how long it took. */
  onJudged(listener: (count: number, milliseconds: number) => void): void;
}

/** All that a part of the plugin may build on. Each takes a `Pick` of it. */
export interface PluginContext extends GitOpsServices {
  logger: LoggerService;
  auth: AuthService;
  auditor: AuditorService;
  database: DatabaseService;
  scheduler: SchedulerService;
  lifecycle: LifecycleService;
  notifications: NotificationService;
  actionsRegistry: ActionsRegistryService;
  metrics: MetricsService;
}
