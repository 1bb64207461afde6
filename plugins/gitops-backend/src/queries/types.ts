import type { RouteQuery } from '@gitops-health/plugin-gitops-common';
import type { GitOpsServices } from '../context';
import type { CatalogReader } from '../claims/CatalogReader';

/** What the answers are made from. None of these makes a request to Kubernetes, but for `logs`. */
export interface Sources extends Pick<
  GitOpsServices,
  'settings' | 'fleet' | 'clusters' | 'claims' | 'logs'
> {
  catalog: Pick<CatalogReader, 'lookUp'>;
}

export type EntityOptions = RouteQuery<'/v1/entities/{kind}/{namespace}/{name}'>;

/** Every filter that is given must fit. Of a list, any one value. */
export type ReleaseFilter = RouteQuery<'/v1/releases'>;

export type GraphOptions = RouteQuery<'/v1/graph'>;
