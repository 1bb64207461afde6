/**
 * What an extension builds on. Flux, Argo CD and Helm use nothing else.
 *
 * @packageDocumentation
 */
export type { Extension } from './Extension';
export { healthCheck, type HealthCheckOptions } from './healthCheck';

export {
  commitIn,
  formatRef,
  parseRef,
  shortRevision,
  type ActionName,
  type Attempt,
  type ControllerWord,
  type GraphEdge,
  type ToolHistoryEntry,
} from '../model';

export {
  compareText,
  earliest,
  groupBy,
  latest,
  maxBy,
  memoize,
  present,
  unique,
  uniqueBy,
} from '../util/collections';
export { formatDuration, HOUR, MINUTE, SECOND } from '../util/duration';
export { messageOf, statusOf } from '../util/errors';
export { digest } from '../util/hash';
export { MASK } from '../util/mask';
export { pace } from '../util/pace';
export { shellCommand, type Command } from '../util/shell';
export {
  clockTime,
  counted,
  gist,
  isoTime,
  lastClauses,
  listed,
  named,
  sinceWords,
} from '../util/words';

export type { ConditionRule } from '../store/ConditionRule';
export type { EventRecord } from '../store/events';
export { Fields } from '../store/Fields';
export { secretWriterKey } from '../store/indexKeys';
export { internValue } from '../store/intern';
export type { KindSpec } from '../store/KindSpec';
export {
  conditionIs,
  findCondition,
  groupOf,
  idOf,
  isCustomGroup,
  isKind,
  kindKey,
  objectKey,
  parseObjectKey,
  refOf,
  type Condition,
  type GroupKind,
  type ObjectId,
  type ObjectName,
  type ObjectRecord,
  type RawObject,
} from '../store/record';
export type { Lookup, View } from '../store/View';

export { isConfig, removedConfig, type RemovedConfig } from '../kinds/configObjects';
export { lenientList, trimCustom, type CustomData } from '../kinds/custom';
export { CRD, NAMESPACE } from '../kinds/infrastructure';
export { trimInventory } from '../kinds/inventory';
export { lastEditAt } from '../kinds/managers';
export {
  isIgnored,
  trimIgnoredFields,
  type IgnoredField,
  type ManualChange,
} from '../kinds/manualChanges';
export { POD, type PodData } from '../kinds/pods';
export { CLAIM, type ClaimData } from '../kinds/storage';
export { toRecord } from '../kinds/toRecord';
export { INGRESS, SERVICE, type AddressData } from '../kinds/traffic';
export { DEPLOYMENT, isWorkload, JOB, mayRunPods, STATEFUL_SET } from '../kinds/workloads';

export { controllerProblem, controllerWorkloads, unattendedNote } from '../health/controller';
export { readFetchFailure } from '../health/fetchFailure';
export { formerPodWarnings } from '../health/formerPods';
export { judgeObject, withCheck } from '../health/judgeObject';
export { afterGrace, judgingWith, onlyAfterGrace, type Judging } from '../health/Judging';
export { kubectl, kubectlIn, listCommand } from '../health/kubectl';
export { messagePattern, type Message } from '../health/Message';
export {
  inProgress,
  isRoutine,
  NO_PROBLEMS,
  problemOf,
  reported,
  under,
  type Health,
  type Problem,
  type ProblemFacts,
  type Remedy,
} from '../health/Problem';
export { defineReasons, withCode, type Reason } from '../health/Reason';
export { REASONS } from '../health/reasons';
export { explainRefusal, readRefusal } from '../health/refusal';
export { unseenProblem } from '../health/unseen';

export type { ActionClient, ActionContext, ClientOf, Proposal } from '../release/actions';
export { barrierId } from '../release/barrier';
export type {
  Build,
  BuildFailure,
  ChartOptions,
  Checkout,
  CheckoutFacts,
  CheckoutReader,
  Manifest,
  Place,
  Rendering,
  Target,
  Unchecked,
} from '../release/checkout';
export {
  BLOCKS_APPLY,
  BLOCKS_DEPENDANTS,
  DELAYS_APPLY,
  RELEASE_ONLY,
  symptomOf,
  type ReleaseProblem,
  type ToolProblem,
} from '../release/Effect';
export {
  coreObject,
  excusingFailures,
  hasUnknown,
  isWithin,
  joinBuilds,
  joinPath,
  manifestsIn,
  mapText,
  mergeMaps,
  nameKey,
  notBuilt,
  objectsFrom,
  repositoryAt,
  repositoryName,
} from '../release/manifests';
export { isRoute, needsOf, STORAGE_CLASS } from '../release/needsOf';
export type { Deploy, GitSource, ToolOrigin } from '../release/origin';
export type { Member, Release, ReportedHealth, Wait } from '../release/Release';
export { releaseKind, type ReleaseDescription, type Tool } from '../release/Tool';

export { lackedKind, mayInstallFor } from '../diagnosis/installers';
export { hadFailedRollout } from '../diagnosis/rollouts';

export type { Precedence, Timing } from '../graph/Precedence';

export {
  recordAs,
  type Declared,
  type DeclaredContext,
  type Draft,
  type Rule,
  type RuleContext,
} from '../rules/Rule';
