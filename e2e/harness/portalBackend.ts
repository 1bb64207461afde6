// The process that portal.ts starts: Backstage's real plugins and ours, with a catalog from a file,
// a sign-in that takes any name, and a policy by ownership.
import fs from 'node:fs';
import { createBackend } from '@backstage/backend-defaults';
import { rootHttpRouterServiceFactory } from '@backstage/backend-defaults/rootHttpRouter';
import {
  type BackendFeature,
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  authProvidersExtensionPoint,
  createProxyAuthenticator,
  createProxyAuthProviderFactory,
} from '@backstage/plugin-auth-node';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { AuthorizeResult, isResourcePermission } from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import gitops from '@gitops-health/plugin-gitops-backend';

const ENTITIES_FILE = 'entities.json';
const CATALOG_DOWN_FILE = 'catalog-down';
const MAY_DO_ALL = ['user:default/admin', 'user:default/guest'];

const entitiesFromFile = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'test-entities',
  register: env =>
    env.registerInit({
      deps: { catalog: catalogProcessingExtensionPoint, lifecycle: coreServices.rootLifecycle },
      async init({ catalog, lifecycle }) {
        catalog.addEntityProvider({
          getProviderName: () => 'test',
          async connect(connection) {
            const apply = (): Promise<void> => {
              const entities = JSON.parse(fs.readFileSync(ENTITIES_FILE, 'utf8')) as never[];
              return connection.applyMutation({
                type: 'full',
                entities: entities.map(entity => ({ entity, locationKey: 'test' })),
              });
            };
            lifecycle.addStartupHook(apply);
            fs.watchFile(ENTITIES_FILE, { interval: 100 }, apply);
          },
        });
      },
    }),
});

const signInByName = createBackendModule({
  pluginId: 'auth',
  moduleId: 'test-sign-in',
  register: env =>
    env.registerInit({
      deps: { providers: authProvidersExtensionPoint },
      async init({ providers }) {
        const authenticator = createProxyAuthenticator({
          defaultProfileTransform: async () => ({ profile: {} }),
          initialize: () => undefined,
          authenticate: async ({ req }) => ({ result: String(req.query.refs).split(',') }),
        });
        providers.registerProvider({
          providerId: 'test',
          factory: createProxyAuthProviderFactory({
            authenticator,
            signInResolver: ({ result }, context) =>
              context.issueToken({ claims: { sub: result[0], ent: result } }),
          }),
        });
      },
    }),
});

const ownershipPolicy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'test-policy',
  register: env =>
    env.registerInit({
      deps: { policy: policyExtensionPoint },
      async init({ policy }) {
        policy.setPolicy({
          async handle({ permission }, user) {
            const claims = user?.info.ownershipEntityRefs ?? [];
            const mayDoAll = claims.some(ref => MAY_DO_ALL.includes(ref));
            if (mayDoAll || !permission.name.startsWith('gitops.')) {
              return { result: AuthorizeResult.ALLOW };
            }
            if (!isResourcePermission(permission, 'catalog-entity')) {
              const isOnCall = claims.includes('group:default/on-call');
              return { result: isOnCall ? AuthorizeResult.ALLOW : AuthorizeResult.DENY };
            }
            const owns = catalogConditions.isEntityOwner({ claims });
            return createCatalogConditionalDecision(permission, owns);
          },
        });
      },
    }),
});

const routerWithOutages = rootHttpRouterServiceFactory({
  configure({ app, server, applyDefaults }) {
    app.use('/api/catalog', (_request, response, next) => {
      if (fs.existsSync(CATALOG_DOWN_FILE)) response.sendStatus(503);
      else next();
    });
    applyDefaults();
    // A busy test would otherwise now and then write to a connection that has just been closed.
    server.keepAliveTimeout = 600_000;
  },
});

// Loaded only on request, since each adds to the time to start.
const PLUGINS: Record<string, () => { default: BackendFeature }[]> = {
  auth: () => [require('@backstage/plugin-auth-backend'), { default: signInByName }],
  catalog: () => [require('@backstage/plugin-catalog-backend'), { default: entitiesFromFile }],
  permission: () => [require('@backstage/plugin-permission-backend'), { default: ownershipPolicy }],
  app: () => [
    require('@backstage/plugin-app-backend'),
    require('@backstage/plugin-auth-backend-module-guest-provider'),
  ],
  kubernetes: () => [require('@backstage/plugin-kubernetes-backend')],
  mcp: () => [require('@backstage/plugin-mcp-actions-backend')],
  notifications: () => [require('@backstage/plugin-notifications-backend')],
  signals: () => [require('@backstage/plugin-signals-backend')],
};

export async function runPortal(plugins: string[], features: BackendFeature[]): Promise<void> {
  const backend = createBackend();
  backend.add(routerWithOutages);
  for (const plugin of plugins.flatMap(name => PLUGINS[name]())) {
    backend.add(plugin.default);
  }
  for (const feature of [gitops, ...features]) {
    backend.add(feature);
  }
  await backend.start();
  // A portal is ended by a signal, which would lose the cache.
  require('node:module').flushCompileCache?.();
}
