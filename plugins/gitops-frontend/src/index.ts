/**
 * The pages of GitOps Health, for Backstage's legacy frontend system. An app on the new system
 * installs `./alpha` instead.
 *
 * @packageDocumentation
 */
export { isGitOpsAvailable } from '@gitops-health/plugin-gitops-common';
export { gitopsApiRef, type GitOpsApi } from './data/GitOpsApi';
export { GitOpsClient } from './data/GitOpsClient';
export { GitOpsIcon } from './GitOpsIcon';
export * from './plugin';
