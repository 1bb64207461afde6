/**
 * What an extension builds on. Flux, Argo CD and Helm use nothing else.
 *
 * @packageDocumentation
 */
export type { Extension } from './Extension';

export { lackedKind, mayInstallFor } from '../diagnosis/installers';
export { afterGrace, judgingWith, onlyAfterGrace, type Judging } from '../health/Judging';
export { WELL, inProgress, reported, type Health, type Problem, under } from '../health/Problem';
export { controllerProblem, controllerWorkloads, unattendedNote } from '../health/controller';
export { readFetchFailure } from '../health/fetchFailure';
export { formerPodWarnings } from '../health/formerPods';
export { judgeObject, withCheck } from '../health/judgeObject';
export { kubectl, kubectlIn, listCommand } from '../health/kubectl';
export { explainRefusal, readRefusal } from '../health/refusal';
export { unseenProblem } from '../health/unseen';
export { lenientList, trimCustom, type CustomData } from '../kinds/custom';
export {
  CLAIM,
  CRD,
  INGRESS,
  NAMESPACE,
  SERVICE,
  type AddressData,
  type ClaimData,
} from '../kinds/infrastructure';
export { lastEditAt } from '../kinds/managers';
export { POD, type PodData } from '../kinds/pods';
export { toRecord } from '../kinds/toRecord';
export { DEPLOYMENT, JOB, STATEFUL_SET, isWorkload, mayRunPods } from '../kinds/workloads';
export {
  formatRef,
  parseRef,
  shortRevision,
  type ActionName,
  type Attempt,
  type ControllerWord,
  type GraphEdge,
  type ToolHistoryEntry,
} from '../model';
export { type Member, type Release, type ReportedHealth, type Wait } from '../release/Release';
export { releaseKind, type ReleaseDescription, type Tool } from '../release/Tool';
export {
  type ActionClient,
  type ActionContext,
  type ClientOf,
  type Proposal,
} from '../release/actions';
export { barrierId } from '../release/barrier';
export {
  recordAs,
  type Draft,
  type Rule,
  type Declared,
  type DeclaredContext,
  type RuleContext,
} from '../rules/Rule';
export { Fields } from '../store/Fields';
export { type KindSpec } from '../store/KindSpec';
export { type View, type Lookup } from '../store/View';
export { type EventRecord } from '../store/events';
export { secretWriterKey } from '../store/indexKeys';
export { intern, internValue } from '../store/intern';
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
export {
  compareText,
  earliest,
  groupBy,
  latest,
  memoize,
  present,
  unique,
  uniqueBy,
} from '../util/collections';
export { HOUR, MINUTE, SECOND, formatDuration } from '../util/duration';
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
