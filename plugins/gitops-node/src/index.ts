/**
 * The extension point of the GitOps Health backend.
 *
 * @packageDocumentation
 */
import { createExtensionPoint } from '@backstage/backend-plugin-api';

/** @public */
export interface GitOpsExtensionPoint {
  /**
   * Loads the module at this absolute path, such as `require.resolve('acme-extension')`. Its default
   * export is an `Extension` of `@gitops-health/core/extension`. It is given by path so that the
   * same file works with `gitops --extension`, and can be loaded in another thread.
   */
  addExtension(modulePath: string): void;
}

/** Adds health checks, rules and tools to the `gitops` plugin. @public */
export const gitopsExtensionPoint = createExtensionPoint<GitOpsExtensionPoint>({
  id: 'gitops.extensions',
});
