// A feature of the measured portal. It holds the cluster back until asked, reads the instruments,
// and serves the empty route that lookups are compared with.
import {
  coreServices,
  createBackendFeatureLoader,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { ServiceAccountStrategy } from '@backstage/plugin-kubernetes-backend';
import { kubernetesClusterSupplierExtensionPoint } from '@backstage/plugin-kubernetes-node';
import { releaseReadPermission } from '@gitops-health/plugin-gitops-common';
import express from 'express';
import { inMs, watchStalls } from './stalls';
import type { Question } from './threads';

declare const askEveryThread: (question: Question) => Promise<unknown[]>;

let showsClusters = false;

const heldBackClusters = createBackendModule({
  pluginId: 'kubernetes',
  moduleId: 'bench',
  register: env =>
    env.registerInit({
      deps: { suppliers: kubernetesClusterSupplierExtensionPoint },
      async init({ suppliers }) {
        // The Kubernetes plugin loads its client library on first use, which is its cost and not ours.
        const authMetadata = { serviceAccountToken: 'unused' };
        await new ServiceAccountStrategy().getCredential({ name: '', url: '', authMetadata });
        suppliers.addClusterSupplier(async ({ getDefault }) => {
          const supplier = await getDefault();
          return {
            getClusters: async options => (showsClusters ? supplier.getClusters(options) : []),
          };
        });
      },
    }),
});

const routes = createBackendModule({
  pluginId: 'gitops',
  moduleId: 'bench',
  register: env =>
    env.registerInit({
      deps: {
        catalog: catalogServiceRef,
        database: coreServices.database,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        permissions: coreServices.permissions,
        scheduler: coreServices.scheduler,
        auth: coreServices.auth,
      },
      async init({ catalog, database, httpAuth, httpRouter, permissions, scheduler, auth }) {
        let endStalls: ReturnType<typeof watchStalls>;

        const answers: Record<string, (request: express.Request) => unknown> = {
          async empty(request) {
            const credentials = await httpAuth.credentials(request);
            const resourceRef = `component:default/${request.query.name}`;
            // With the plugin's own credentials, or the catalog would make a second check.
            const entity = await catalog.getEntityByRef(resourceRef, {
              credentials: await auth.getOwnServiceCredentials(),
            });
            const [{ result }] = await permissions.authorize(
              [{ permission: releaseReadPermission, resourceRef }],
              { credentials },
            );
            return { name: entity?.metadata.name, result };
          },
          async connect() {
            showsClusters = true;
            await scheduler.triggerTask('locate-clusters');
          },
          'read-catalog': () => scheduler.triggerTask('read-claims'),
          cpu: () => inMs(process.cpuUsage()),
          threads: ({ query }) => askEveryThread(query as unknown as Question),
          'start-stalls': () => void (endStalls = watchStalls()),
          'end-stalls': () => endStalls(),
          async recorded() {
            const knex = await database.getClient();
            const [{ entries }] = await knex('entries').count({ entries: '*' });
            // Rows leave the outbox when they are sent, but its sequence remembers them.
            const outbox = await knex('sqlite_sequence').where({ name: 'outbox' }).first();
            return { entries, alarms: outbox?.seq ?? 0 };
          },
        };

        const router = express.Router();
        for (const [name, answer] of Object.entries(answers)) {
          router.get(`/bench/${name}`, (request, response, next) => {
            Promise.resolve(request)
              .then(answer)
              .then(body => response.json(body ?? {}), next);
          });
        }
        httpRouter.use(router);
      },
    }),
});

export default createBackendFeatureLoader({ loader: () => [heldBackClusters, routes] });
