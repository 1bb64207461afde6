import type { KindSpec } from '../../../extension';
import { ARGOCD_CONFIG } from '../config';
import { APPLICATION } from './application';
import { APPLICATION_SET } from './applicationSet';
import { APP_PROJECT } from './project';

export * from './application';
export * from './applicationSet';
export { ARGOCD_ANNOTATIONS } from './common';
export type { Operation, SyncedResource } from './operation';
export * from './project';

export const ARGOCD_KINDS: readonly KindSpec[] = [
  APPLICATION,
  APPLICATION_SET,
  APP_PROJECT,
  ARGOCD_CONFIG,
];
