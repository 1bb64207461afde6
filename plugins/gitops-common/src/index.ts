/**
 * What the frontend and the backend of GitOps Health share.
 *
 * @packageDocumentation
 */
export * from '@gitops-health/core/model';
export * from './annotations';
export * from './api';
export type * from './history';
export * from './permissions';
