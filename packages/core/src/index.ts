/**
 * Release health, dependency order and root causes for Flux, Argo CD and Helm.
 *
 * @packageDocumentation
 */
export * from './actions';
export * from './cluster';
export * from './gate';
export * from './model';

export { Fleet, type FleetOptions } from './fleet/Fleet';
export type { ReleaseIdentity } from './fleet/identity';
export type { ReleaseBrief } from './fleet/report';
export type { ReportScope } from './fleet/scope';
export type { Holding } from './fleet/search';
export { KINDS } from './kindInfo';
export { toRecord } from './kinds/toRecord';
export type { ClusterInfo, ClusterSink, DumpExtent, ListScope } from './store/ClusterSink';
export type { KindInfo } from './store/KindSpec';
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
export { RELEASE_KINDS, type ReleaseKind } from './tools/kinds';
export { formatDuration, parseDuration } from './util/duration';
export { maskSecrets } from './util/mask';
export { nearestRefs } from './util/nearestRefs';
export { pace } from './util/pace';
export { matchesSelector, parseSelector, type Requirement, type Selector } from './util/selector';
