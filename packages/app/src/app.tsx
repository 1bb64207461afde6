import { createApp } from '@backstage/frontend-defaults';
import { createFrontendModule, PageBlueprint } from '@backstage/frontend-plugin-api';
import { NavContentBlueprint } from '@backstage/plugin-app-react';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import signalsPlugin from '@backstage/plugin-signals/alpha';
import userSettingsPlugin from '@backstage/plugin-user-settings/alpha';
import gitopsPlugin from '@gitops-health/plugin-gitops-frontend/alpha';
import { Navigate } from 'react-router-dom';
import { PortalSidebar } from './PortalSidebar';

const shell = createFrontendModule({
  pluginId: 'app',
  extensions: [
    NavContentBlueprint.make({ params: { component: PortalSidebar } }),
    PageBlueprint.make({
      name: 'home',
      params: { path: '/', noHeader: true, loader: async () => <Navigate to="/gitops" replace /> },
    }),
  ],
});

export const app = createApp({
  features: [
    shell,
    gitopsPlugin,
    catalogPlugin,
    notificationsPlugin,
    signalsPlugin,
    userSettingsPlugin,
  ],
});
