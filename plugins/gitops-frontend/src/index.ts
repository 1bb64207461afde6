/**
 * The pages of GitOps Health, for Backstage's legacy frontend system. An app on the new system
 * installs `./alpha` instead.
 *
 * @packageDocumentation
 */
export { isGitOpsAvailable } from '@gitops-health/plugin-gitops-common';
export { GitOpsIcon } from './GitOpsIcon';
export * from './plugin';
