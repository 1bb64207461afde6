import { createRouteRef } from '@backstage/core-plugin-api';

export const rootRouteRef = createRouteRef({ id: 'gitops' });
export const releasesRouteRef = createRouteRef({ id: 'gitops:releases' });
export const orderRouteRef = createRouteRef({ id: 'gitops:order' });
export const diagnosticsRouteRef = createRouteRef({ id: 'gitops:diagnostics' });
export const historyRouteRef = createRouteRef({ id: 'gitops:history' });
