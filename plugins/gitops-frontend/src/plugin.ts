import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import { apiFactory } from './data/apiFactory';
import {
  diagnosticsRouteRef,
  historyRouteRef,
  orderRouteRef,
  releasesRouteRef,
  rootRouteRef,
} from './routes';

/** The plugin, for the legacy frontend system. @public */
export const gitopsPlugin = createPlugin({
  id: 'gitops',
  routes: { root: rootRouteRef },
  apis: [apiFactory],
});

/** The on-call page, with the release and cluster pages beneath it. Mount it at `/gitops`. @public */
export const GitOpsPage: () => JSX.Element = gitopsPlugin.provide(
  createRoutableExtension({
    name: 'GitOpsPage',
    mountPoint: rootRouteRef,
    component: () => import('./page/LegacyPage').then(m => m.LegacyPage),
  }),
);

/** An entity's verdict in each cluster, for its overview. @public */
export const EntityGitOpsCard: () => JSX.Element = gitopsPlugin.provide(
  createComponentExtension({
    name: 'EntityGitOpsCard',
    component: { lazy: () => import('./entity/HealthCard').then(m => m.HealthCard) },
  }),
);

/** The entity tab that sets its releases side by side. @public */
export const EntityGitOpsReleasesContent: () => JSX.Element = gitopsPlugin.provide(
  createRoutableExtension({
    name: 'EntityGitOpsReleasesContent',
    mountPoint: releasesRouteRef,
    component: () => import('./entity/tabs').then(m => m.ReleasesTab),
  }),
);

/** The entity tab that shows what it waits for, and what waits for it. @public */
export const EntityGitOpsOrderContent: () => JSX.Element = gitopsPlugin.provide(
  createRoutableExtension({
    name: 'EntityGitOpsOrderContent',
    mountPoint: orderRouteRef,
    component: () => import('./entity/tabs').then(m => m.OrderTab),
  }),
);

/** The entity tab that shows root causes, their evidence, and findings. @public */
export const EntityGitOpsDiagnosticsContent: () => JSX.Element = gitopsPlugin.provide(
  createRoutableExtension({
    name: 'EntityGitOpsDiagnosticsContent',
    mountPoint: diagnosticsRouteRef,
    component: () => import('./entity/tabs').then(m => m.DiagnosticsTab),
  }),
);

/** The entity tab that shows its timeline across clusters. @public */
export const EntityGitOpsHistoryContent: () => JSX.Element = gitopsPlugin.provide(
  createRoutableExtension({
    name: 'EntityGitOpsHistoryContent',
    mountPoint: historyRouteRef,
    component: () => import('./entity/tabs').then(m => m.HistoryTab),
  }),
);
