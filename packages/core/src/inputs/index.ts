export { ClusterClient, type ResourceAccess } from './api/ClusterClient';
export {
  type ClusterConnection,
  type ClusterCredentials,
  clusterNameOf,
  connectInCluster,
  type ConnectionSettings,
  createConnection,
} from './api/connection';
export { connectKubeconfig, type KubeconfigConnection } from './api/kubeconfig';
export { createAgent, proxyFromEnvironment } from './api/proxy';
export { loadConditionRules, parseConditionRules } from './conditionRules';
export type { ChangeReport, CheckFinding, CheckReport } from '../check/types';
export { type CheckOptions, checkRepository, likeliestTop } from './checkout/checkRepository';
export { HOW_TO_DUMP } from './dump/advice';
export { type Dump, type DumpOptions, readDump, readDumps } from './dump/readDump';
export { ClusterError, InputError } from '../util/errors';
export * from './git';
export { loadExtensions } from './loadExtensions';
export { withLogLine } from './logs/logLine';
export { LogReader } from './logs/LogReader';
export type { LogRequest, LogSource } from './logs/LogSource';
export type { LogTail } from './logs/tail';
export { rbacRule } from '../store/rbac';
export { Snapshot, type SnapshotContents } from './snapshot/Snapshot';
export type { WatchTiming } from './watch/timing';
export {
  type ClusterWatch,
  settleWatch,
  watchCluster,
  type WatchOptions,
} from './watch/watchCluster';
