/**
 * The pages of GitOps Health, for Backstage's new frontend system.
 *
 * @packageDocumentation
 */
import type { Entity } from '@backstage/catalog-model';
import { ApiBlueprint, createFrontendPlugin, PageBlueprint } from '@backstage/frontend-plugin-api';
import { EntityCardBlueprint, EntityContentBlueprint } from '@backstage/plugin-catalog-react/alpha';
import { isGitOpsAvailable } from '@gitops-health/plugin-gitops-common';
import { apiFactory } from './data/apiFactory';
import { GitOpsIcon } from './GitOpsIcon';
import {
  diagnosticsRouteRef,
  historyRouteRef,
  orderRouteRef,
  releasesRouteRef,
  rootRouteRef,
} from './routes';

const api = ApiBlueprint.make({ params: define => define(apiFactory) });

const page = PageBlueprint.make({
  params: {
    path: '/gitops',
    routeRef: rootRouteRef,
    loader: () => import('./page/AlphaPage').then(m => <m.AlphaPage />),
  },
});

const healthCard = EntityCardBlueprint.make({
  name: 'health',
  params: {
    // The main column fills with other plugins' tall cards, which would push this below the fold.
    type: 'info',
    filter: isGitOpsAvailable,
    loader: () => import('./entity/HealthCard').then(m => <m.HealthCard />),
  },
});

const releasesTab = EntityContentBlueprint.make({
  name: 'releases',
  params: {
    path: '/releases',
    title: 'Releases',
    routeRef: releasesRouteRef,
    // A component without annotations keeps this one tab, which says what to add.
    filter: (entity: Entity) =>
      isGitOpsAvailable(entity) || entity.kind.toLocaleLowerCase('en-US') === 'component',
    loader: () => import('./entity/tabs').then(m => <m.ReleasesTab />),
  },
});

const orderTab = EntityContentBlueprint.make({
  name: 'order',
  params: {
    path: '/order',
    title: 'Order',
    routeRef: orderRouteRef,
    filter: isGitOpsAvailable,
    loader: () => import('./entity/tabs').then(m => <m.OrderTab />),
  },
});

const diagnosticsTab = EntityContentBlueprint.make({
  name: 'diagnostics',
  params: {
    path: '/diagnostics',
    title: 'Diagnostics',
    routeRef: diagnosticsRouteRef,
    filter: isGitOpsAvailable,
    loader: () => import('./entity/tabs').then(m => <m.DiagnosticsTab />),
  },
});

const historyTab = EntityContentBlueprint.make({
  name: 'history',
  params: {
    path: '/history',
    title: 'History',
    routeRef: historyRouteRef,
    filter: isGitOpsAvailable,
    loader: () => import('./entity/tabs').then(m => <m.HistoryTab />),
  },
});

/** The on-call page, the overview card and the four entity tabs. @public */
export default createFrontendPlugin({
  pluginId: 'gitops',
  title: 'GitOps Health',
  icon: <GitOpsIcon fontSize="inherit" />,
  info: { packageJson: () => import('../package.json') },
  routes: { root: rootRouteRef },
  extensions: [api, page, healthCard, releasesTab, orderTab, diagnosticsTab, historyTab],
});
