/**
 * What the frontend and the backend of GitOps Health share.
 *
 * @packageDocumentation
 */
export * from '@gitops-health/model';
export * from './annotations';
export * from './permissions';
export * from './signals';
