import type { Status } from '@gitops-health/plugin-gitops-common';
import type { GitOpsServices } from '../context';
import type { CatalogReader } from '../claims/CatalogReader';

/** What the answers are made from. None of these makes a request to Kubernetes, but for `logs`. */
export interface Sources extends Pick<
  GitOpsServices,
  'settings' | 'fleet' | 'clusters' | 'claims' | 'logs'
> {
  catalog: Pick<CatalogReader, 'lookUp'>;
}

export interface EntityOptions {
  /** Only releases that are in, or deploy into, one of these. */
  cluster?: string[];
  environment?: string[];
  /** For the deploy gate: a failed CronJob run says nothing of a deploy. */
  ignoreScheduledRuns?: boolean;
}

/** Every filter that is given must fit. Of a list, any one value. */
export interface ReleaseFilter {
  /** An entity, release, namespace, workload, Pod, image or commit. */
  q?: string;
  status?: Status[];
  cluster?: string[];
  tool?: string[];
  /** Entity refs. `mine` stands for the caller and their groups. */
  owner?: string[];
  namespace?: string;
  pod?: string;
  limit?: number;
  cursor?: string;
}

export interface GraphOptions {
  entity?: string;
  ref?: string;
  depth?: number;
  limit?: number;
}
