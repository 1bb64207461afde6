import {
  coreServices,
  createBackendModule,
  createServiceFactory,
  createServiceRef,
} from '@backstage/backend-plugin-api';
import { ForwardedError } from '@backstage/errors';
import {
  kubernetesObjectsProviderExtensionPoint,
  type AuthenticationStrategy,
  type KubernetesClustersSupplier,
} from '@backstage/plugin-kubernetes-node';

/** The Kubernetes plugin's cluster locators and auth strategies, as the administrator has set them up. */
export interface KubernetesLocator {
  clusterSupplier: KubernetesClustersSupplier;
  authStrategy: AuthenticationStrategy;
}

/** Filled while the Kubernetes backend starts, where it is installed in this process. */
export interface KubernetesBridge {
  locator?: KubernetesLocator;
}

export const kubernetesBridgeRef = createServiceRef<KubernetesBridge>({
  id: 'gitops.kubernetes-bridge',
  scope: 'root',
});

export const kubernetesBridgeFactory = createServiceFactory({
  service: kubernetesBridgeRef,
  deps: {},
  factory: (): KubernetesBridge => ({}),
});

// The Kubernetes backend exports no locator, but it hands its own to an objects provider.
export const kubernetesBridgeModule = createBackendModule({
  pluginId: 'kubernetes',
  moduleId: 'gitops-clusters',
  register(env): void {
    env.registerInit({
      deps: {
        bridge: kubernetesBridgeRef,
        config: coreServices.rootConfig,
        providers: kubernetesObjectsProviderExtensionPoint,
      },
      async init({ bridge, config, providers }): Promise<void> {
        if (config.getOptionalBoolean('gitopsHealth.locatedClusters') === false) return;
        try {
          providers.addObjectsProvider(({ clusterSupplier, authStrategy, getDefault }) => {
            bridge.locator = { clusterSupplier, authStrategy };
            return getDefault();
          });
        } catch (error) {
          throw new ForwardedError(
            'GitOps Health cannot reach the cluster locators. Set gitopsHealth.locatedClusters to false',
            error,
          );
        }
      },
    });
  },
});
