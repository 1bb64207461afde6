import { httpAuthServiceFactory } from '@backstage/backend-defaults/httpAuth';
import { permissionsServiceFactory } from '@backstage/backend-defaults/permissions';
import { permissionsRegistryServiceFactory } from '@backstage/backend-defaults/permissionsRegistry';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import type { Entity } from '@backstage/catalog-model';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { AuthorizeResult, isResourcePermission } from '@backstage/plugin-permission-common';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';

// The permission backend gives conditions only to a plugin that acts for a user, and the mock
// does not record that.
const authWithActors = createServiceFactory({
  service: coreServices.auth,
  deps: { plugin: coreServices.pluginMetadata },
  factory({ plugin }) {
    const auth = mockServices.auth({ pluginId: plugin.getId() });
    const authenticate = auth.authenticate.bind(auth);
    auth.authenticate = async (token, options) => {
      const credentials = await authenticate(token, options);
      if (!token.includes('"obo"') || !auth.isPrincipal(credentials, 'user')) return credentials;
      const actor = { subject: 'plugin:gitops' };
      return mockCredentials.user(credentials.principal.userEntityRef, { actor });
    };
    return auth;
  },
});

const policy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'by-ownership',
  register: env =>
    env.registerInit({
      deps: { policies: policyExtensionPoint },
      async init({ policies }) {
        policies.setPolicy({
          async handle({ permission }, user) {
            const claims = user?.info.ownershipEntityRefs ?? [];
            if (claims.includes('user:default/admin')) return { result: AuthorizeResult.ALLOW };
            if (isResourcePermission(permission, 'catalog-entity')) {
              const owns = catalogConditions.isEntityOwner({ claims });
              return createCatalogConditionalDecision(permission, owns);
            }
            const isOnCall = claims.includes('group:default/on-call');
            return { result: isOnCall ? AuthorizeResult.ALLOW : AuthorizeResult.DENY };
          },
        });
      },
    }),
});

function catalogOf(entities: Entity[]) {
  const location = {
    'backstage.io/managed-by-location': 'test:entities',
    'backstage.io/managed-by-origin-location': 'test:entities',
  };
  const located = entities.map(({ relations, metadata, ...entity }) => ({
    entity: {
      ...entity,
      metadata: { ...metadata, annotations: { ...metadata.annotations, ...location } },
    },
  }));
  return createBackendModule({
    pluginId: 'catalog',
    moduleId: 'test-entities',
    register: env =>
      env.registerInit({
        deps: { catalog: catalogProcessingExtensionPoint },
        async init({ catalog }) {
          catalog.addEntityProvider({
            getProviderName: () => 'test',
            connect: connection => connection.applyMutation({ type: 'full', entities: located }),
          });
        },
      }),
  });
}

/** The real catalog and permission backends. Owners have their entities, and on-call the unclaimed. */
export function underOwnershipPolicy(entities: Entity[]) {
  return [
    authWithActors,
    httpAuthServiceFactory,
    permissionsServiceFactory,
    permissionsRegistryServiceFactory,
    permissionPlugin,
    policy,
    catalogPlugin,
    catalogOf(entities),
  ];
}
