// A backend feature that adds the extension in the file that EXTENSION names.
import { createBackendModule } from '@backstage/backend-plugin-api';
import { gitopsExtensionPoint } from '@gitops-health/plugin-gitops-node';

export default createBackendModule({
  pluginId: 'gitops',
  moduleId: 'test-extension',
  register: env =>
    env.registerInit({
      deps: { gitops: gitopsExtensionPoint },
      init: async ({ gitops }) => gitops.addExtension(process.env.EXTENSION!),
    }),
});
