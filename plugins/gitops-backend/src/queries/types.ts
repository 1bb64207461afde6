import type { FleetService, KnownTools } from '@gitops-health/core';
import type { RouteQuery } from '@gitops-health/plugin-gitops-common';
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import type { ClusterRegistry } from '../clusters/ClusterRegistry';
import type { PluginSettings } from '../config/readSettings';
import type { CauseCache } from '../fleet/CauseCache';
import type { ReleaseMirror } from '../fleet/ReleaseMirror';
import type { Commits } from '../git/Commits';
import type { EntityReleases } from './EntityReleases';

/** What the answers are made from. */
export interface Sources extends KnownTools {
  settings: PluginSettings;
  fleet: FleetService;
  releases: ReleaseMirror;
  causes: CauseCache;
  clusters: ClusterRegistry;
  claims: ClaimsIndex;
  commits: Commits;
  entityReleases: EntityReleases;
}

export type EntityOptions = RouteQuery<'/v1/entities/{kind}/{namespace}/{name}'>;

/** Every filter that is given must fit. Of a list, any one value. */
export type ReleaseFilter = RouteQuery<'/v1/releases'>;

export type WhereOptions = RouteQuery<'/v1/where'>;

export type GraphOptions = RouteQuery<'/v1/graph'>;
