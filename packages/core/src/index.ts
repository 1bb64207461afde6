/**
 * Release health, dependency order and root causes for Flux, Argo CD and Helm.
 *
 * @packageDocumentation
 */
export * from './actions';
export * from './inputs';
export * from './gate';
export * from './model';

export { compareEnvironments } from './fleet/compareEnvironments';
export { Fleet, type FleetOptions } from './fleet/Fleet';
export type { FleetReader } from './fleet/FleetReader';
export type { ReleaseIdentity } from './fleet/identity';
export type { ReleaseBrief } from './fleet/report';
export type { ReportScope } from './fleet/scope';
export type { PodMatch, ReleaseScope } from './fleet/search';
export { Registry, type ReleaseKindInfo } from './fleet/Registry';
export type { WriteCredential } from './inputs/api/writeCredential';
export type * from './service/FleetService';
export { serveFleet, type ServeOptions } from './service/serveFleet';
export { LEASE_MS } from './service/watchers/FleetTables';
export type * from './service/watchers/FleetTables';
export { serveApi } from './service/watchers/serveApi';
export { serveWatcher } from './service/watchers/serveWatcher';
export { readSyncState, type SyncState } from './extensions/argocd/syncState';
export type { Extension } from './extension';
export type { ActionClient, ClientOf } from './release/actions';
export type * from './release/origin';
export type { Kinds } from './store/Kinds';
export { toRecord } from './kinds/toRecord';
export type { ClusterInfo, ClusterSink, DumpExtent, ListScope } from './store/ClusterSink';
export type { ConditionRule } from './store/ConditionRule';
export type { KindSpec } from './store/KindSpec';
export type {
  Condition,
  FieldManager,
  GroupKind,
  Labels,
  ObjectId,
  ObjectName,
  ObjectRecord,
  RawObject,
} from './store/record';
export { formatDuration, parseDuration } from './util/duration';
export { maskSecrets } from './util/mask';
export { nearestRefs } from './util/nearestRefs';
export { shellCommand } from './util/shell';
export { MultiMap } from './util/MultiMap';
export { pace } from './util/pace';
export { groupBy, memoize, unique } from './util/collections';
export { counted } from './util/words';
export type { MemberChanges } from './fleet/LargeReleases';
export { matchesSelector, parseSelector, type Requirement, type Selector } from './util/selector';
export { BLAME_WINDOW_MS } from './diagnosis/changes';
