/**
 * The backend of GitOps Health.
 *
 * @packageDocumentation
 */
import { createBackendFeatureLoader, type BackendFeature } from '@backstage/backend-plugin-api';
import { kubernetesBridgeFactory, kubernetesBridgeModule } from './clusters/kubernetesBridge';
import { gitopsPlugin } from './plugin';

/**
 * The `gitops` plugin, with the module that lets it use the clusters of the Kubernetes plugin where
 * that is installed.
 *
 * @public
 */
const gitopsHealth: BackendFeature = createBackendFeatureLoader({
  loader: () => [kubernetesBridgeFactory, kubernetesBridgeModule, gitopsPlugin],
});

export default gitopsHealth;
