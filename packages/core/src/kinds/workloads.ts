import { Fields } from '../store/Fields';
import { internValue } from '../store/intern';
import type { Kinds } from '../store/Kinds';
import type { KindSpec } from '../store/KindSpec';
import { isKind, kindKey, type GroupKind, type Labels, type ObjectRecord } from '../store/record';
import { latest } from '../util/collections';
import { digest } from '../util/hash';
import { trimNeededConfig } from './configObjects';
import { lastEditAt, lastStatusAt, trimManagers } from './managers';
import {
  standInForLastApplied,
  trimManualChanges,
  withFirstTimes,
  type ManualChange,
} from './manualChanges';
import { POD } from './pods';
import { trimPodPorts, type PodPort } from './ports';
import {
  saveFields,
  templateFields,
  type TemplateFields,
  withoutChecksums,
} from './templateFields';

export interface Template {
  images: string[];
  labels: Labels;
  ports: PodPort[];
  serviceAccount: string;
  /** The ConfigMaps and Secrets that it needs, as `Kind/name`. */
  needs: string[];
  /** Stands for the template, apart from env values and whatever else could be a secret. */
  digest: string;
  /** The only arguments that are kept: they change how a controller behaves. */
  featureGates?: string;
}

export interface WorkloadData {
  template: Template;
  manualChanges?: ManualChange[];
}

export interface Counts {
  wanted: number;
  total: number;
  available: number;
  /** The last write to it. Kept only while it lacks Pods. */
  writtenAt?: number;
  /** When its spec was changed, while that is not observed and where the time can be told. */
  editedAt?: number;
}

export interface ReplicatedData extends WorkloadData, Counts {
  updated: number;
  strategy?: string;
}

export interface DeploymentData extends ReplicatedData {
  paused: boolean;
  progressedAt?: number;
}

export interface StatefulSetData extends ReplicatedData {
  updateRevision?: string;
  /** It counts from the first ordinal. */
  partition: number;
  firstOrdinal: number;
  parallel: boolean;
}

export interface RolloutData extends ReplicatedData {
  phase?: string;
  message?: string;
  aborted: boolean;
  abortedAt?: number;
  paused: boolean;
  pausedAt?: number;
  /** How long the present step pauses for, if it ends by itself. */
  pauseFor?: number;
}

/** One revision of a workload's template: a ReplicaSet or a ControllerRevision. */
export interface RevisionData {
  revision: number;
  images: string[];
  ports: PodPort[];
  fields: TemplateFields;
}

export interface ReplicaSetData extends RevisionData, Counts {}

export interface JobData extends WorkloadData {
  suspended: boolean;
  /** By its own counts it has never had a Pod, though it should have. */
  podless: boolean;
  startedAt?: number;
}

export interface CronJobData extends WorkloadData {
  suspended: boolean;
  exclusive: boolean;
  succeededAt?: number;
}

export function templateOf(record: ObjectRecord): Template | undefined {
  return (record.data as Partial<WorkloadData>).template;
}

export function manualChangesOf({ data }: Pick<ObjectRecord, 'data'>): ManualChange[] | undefined {
  return (data as Partial<WorkloadData>).manualChanges;
}

function allContainers(template: Fields): Fields[] {
  return [...template.list('spec', 'containers'), ...template.list('spec', 'initContainers')];
}

function images(template: Fields): string[] {
  return internValue([
    ...new Set(allContainers(template).flatMap(each => each.word('image') ?? [])),
  ]);
}

function trimTemplate(template: Fields): Template {
  const args = allContainers(template).flatMap(container => container.list('args'));
  const own = images(template);
  return {
    images: own,
    labels: template.labels(['metadata', 'labels']),
    ports: trimPodPorts(template),
    serviceAccount: template.word('spec', 'serviceAccountName') ?? 'default',
    needs: trimNeededConfig(template.at('spec'), allContainers(template)),
    digest: digest([own, withoutChecksums(template, own)]),
    featureGates:
      args
        .flatMap(arg => /^--feature-gates=([\w=,]+)$/.exec(arg.string() ?? '')?.[1] ?? [])
        .join() || undefined,
  };
}

function writes(object: Fields, lacksPods: boolean): Pick<Counts, 'writtenAt' | 'editedAt'> {
  const observed = object.number('status', 'observedGeneration') ?? 0;
  const isObserved = observed >= (object.number('metadata', 'generation') ?? 0);
  const managers = lacksPods || !isObserved ? trimManagers(object) : [];
  const editedAt = isObserved ? undefined : lastEditAt(managers);
  // An edit that only removes a field renews no time, and then an older one would be blamed.
  const isUnanswered = (editedAt ?? 0) > (lastStatusAt(managers) ?? 0);
  return {
    writtenAt: lacksPods ? latest(managers.map(({ at }) => at)) : undefined,
    editedAt: isUnanswered ? editedAt : undefined,
  };
}

function counts(object: Fields): Counts {
  const status = object.at('status');
  const wanted = object.number('spec', 'replicas') ?? 1;
  const total = status.number('replicas') ?? 0;
  const available = status.number('availableReplicas') ?? status.number('readyReplicas') ?? 0;
  return { wanted, total, available, ...writes(object, total < wanted) };
}

function nodeCounts(daemonSet: Fields): Counts {
  const status = daemonSet.at('status');
  const wanted = status.number('desiredNumberScheduled') ?? 0;
  const total = status.number('currentNumberScheduled') ?? 0;
  const available = status.number('numberAvailable') ?? 0;
  return { wanted, total, available, ...writes(daemonSet, total < wanted) };
}

function replicated(object: Fields): ReplicatedData {
  return {
    template: trimTemplate(object.at('spec', 'template')),
    manualChanges: trimManualChanges(object, ['spec', 'template']),
    ...counts(object),
    updated: object.number('status', 'updatedReplicas') ?? 0,
    strategy:
      object.word('spec', 'strategy', 'type') ?? object.word('spec', 'updateStrategy', 'type'),
  };
}

function isPodless(job: Fields): boolean {
  // Another manager may run its Pods in another cluster.
  const isLocal = /^(kubernetes\.io\/job-controller)?$/.test(job.string('spec', 'managedBy') ?? '');
  return (
    isLocal &&
    job.number('spec', 'parallelism') !== 0 &&
    ['active', 'succeeded', 'failed', 'terminating'].every(count => !job.number('status', count))
  );
}

function workload<Data>(
  group: string,
  kind: string,
  trim: (object: Fields) => Data,
  rest: Partial<KindSpec<Data>> = {},
): KindSpec<Data> {
  return {
    group,
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: true,
    role: 'base',
    workload: true,
    cost: `Releases that run a ${kind} are unknown.`,
    trim,
    standIn: (copy, data) => standInForLastApplied(copy, manualChangesOf({ data })),
    remember(data, before) {
      const changes = manualChangesOf({ data });
      return changes
        ? { ...data, manualChanges: withFirstTimes(changes, manualChangesOf({ data: before })) }
        : data;
    },
    ...rest,
  };
}

export const DEPLOYMENT = workload<DeploymentData>('apps', 'Deployment', object => ({
  ...replicated(object),
  paused: object.isTrue('spec', 'paused'),
  progressedAt: object
    .list('status', 'conditions')
    .find(condition => condition.string('type') === 'Progressing')
    ?.time('lastUpdateTime'),
}));

export const STATEFUL_SET = workload<StatefulSetData>('apps', 'StatefulSet', object => ({
  ...replicated(object),
  updateRevision: object.string('status', 'updateRevision'),
  partition: object.number('spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0,
  firstOrdinal: object.number('spec', 'ordinals', 'start') ?? 0,
  parallel: object.string('spec', 'podManagementPolicy') === 'Parallel',
}));

export const DAEMON_SET = workload<ReplicatedData>('apps', 'DaemonSet', object => ({
  ...replicated(object),
  ...nodeCounts(object),
  updated: object.number('status', 'updatedNumberScheduled') ?? 0,
}));

export const REPLICATION_CONTROLLER = workload('', 'ReplicationController', replicated);

function trimRevision(template: Fields): Omit<RevisionData, 'revision'> {
  const own = images(template);
  return { images: own, ports: trimPodPorts(template), fields: templateFields(template, own) };
}

export const REPLICA_SET = workload<ReplicaSetData>(
  'apps',
  'ReplicaSet',
  object => ({
    revision: revisionNumber(object.labels(['metadata', 'annotations'], isRevisionAnnotation)) ?? 0,
    ...trimRevision(object.at('spec', 'template')),
    ...counts(object),
  }),
  {
    dropsFieldOwners: true,
    standIn: (copy, { fields }) => saveFields(new Fields(copy).raw('spec', 'template'), fields),
  },
);

export const CONTROLLER_REVISION = workload<RevisionData>(
  'apps',
  'ControllerRevision',
  object => ({
    revision: object.number('revision') ?? 0,
    ...trimRevision(object.at('data', 'spec', 'template')),
  }),
  {
    workload: false,
    cost: 'The last change of a StatefulSet or DaemonSet is not told.',
    standIn: (copy, { fields }) =>
      saveFields(new Fields(copy).raw('data', 'spec', 'template'), fields),
  },
);

export const JOB = workload<JobData>('batch', 'Job', object => ({
  template: trimTemplate(object.at('spec', 'template')),
  suspended: object.isTrue('spec', 'suspend'),
  podless: isPodless(object),
  startedAt: object.time('status', 'startTime'),
}));

export const CRON_JOB = workload<CronJobData>('batch', 'CronJob', object => ({
  template: trimTemplate(object.at('spec', 'jobTemplate', 'spec', 'template')),
  manualChanges: trimManualChanges(object, ['spec', 'jobTemplate', 'spec', 'template']),
  suspended: object.isTrue('spec', 'suspend'),
  exclusive: object.string('spec', 'concurrencyPolicy') === 'Forbid',
  succeededAt: object.time('status', 'lastSuccessfulTime'),
}));

export const ROLLOUT = workload<RolloutData>(
  'argoproj.io',
  'Rollout',
  object => {
    const [pause] = object.list('status', 'pauseConditions');
    const steps = object.list('spec', 'strategy', 'canary', 'steps');
    const step = steps[object.number('status', 'currentStepIndex') ?? -1];
    const seconds =
      step?.number('pause', 'duration') ??
      object.number('spec', 'strategy', 'blueGreen', 'autoPromotionSeconds');
    return {
      ...replicated(object),
      phase: object.word('status', 'phase'),
      message: object.message('status', 'message'),
      aborted: object.isTrue('status', 'abort'),
      abortedAt: object.time('status', 'abortedAt'),
      paused: pause !== undefined || object.isTrue('spec', 'paused'),
      pausedAt: pause?.time('startTime'),
      pauseFor: seconds === undefined ? step?.duration('pause', 'duration') : seconds * 1000,
    };
  },
  { workload: false },
);

export const DAEMON_SET_GENERATION = 'deprecated.daemonset.template.generation';

export function isRevisionAnnotation(key: string): boolean {
  return key === 'deployment.kubernetes.io/revision' || key === 'rollout.argoproj.io/revision';
}

export function revisionNumber(annotations: Labels): number | undefined {
  const key = Object.keys(annotations).find(isRevisionAnnotation);
  return (key && Number(annotations[key])) || undefined;
}

const WORKLOADS = new Set(
  [
    DEPLOYMENT,
    STATEFUL_SET,
    DAEMON_SET,
    REPLICA_SET,
    REPLICATION_CONTROLLER,
    JOB,
    CRON_JOB,
    ROLLOUT,
    POD,
  ].map(kindKey),
);

/** Whether objects of this kind run Pods. */
export function isWorkload(kind: GroupKind): boolean {
  return WORKLOADS.has(kindKey(kind));
}

/** An operator may run Pods for any custom resource. */
export function mayRunPods(kinds: Kinds, kind: GroupKind): boolean {
  return isWorkload(kind) || kinds.isCustom(kind);
}

export function isLongRunning(object: GroupKind): boolean {
  return [DEPLOYMENT, STATEFUL_SET, DAEMON_SET].some(kind => isKind(object, kind));
}
