import type { ActionRequest } from '../actions';
import type { ClusterCredentials, LogRequest } from '../inputs';
import type { WriteCredential } from '../inputs/api/writeCredential';
import type {
  ActionPlan,
  ActionResult,
  Cause,
  CauseOccurrence,
  CauseOverview,
  ClusterFreshness,
  ClusterReport,
  FieldChange,
  Finding,
  LogEvidence,
  ReasonEntry,
  ReleaseGraph,
  ReleaseReport,
  ResourceNode,
  Stages,
  Status,
  SyncPlan,
  ToolHistoryEntry,
} from '../model';
import type { ReleaseOrigin } from '../release/origin';
import type { ReleaseIdentity } from '../fleet/identity';
import type { MemberChanges } from '../fleet/LargeReleases';
import type { ReleaseKindInfo } from '../fleet/Registry';
import type { PodMatch, ReleaseScope } from '../fleet/search';

/**
 * All that a server asks of a fleet. Arguments and answers survive `structuredClone`, and an error
 * carries only its message, so the fleet may run in another thread or process. A call that takes a
 * list answers in the same order, with `undefined` for a release that does not exist.
 *
 * @public
 */
export interface FleetService {
  tools(): Promise<KnownTools>;
  /** Waits for a dump, and for no server. Rejects if a file that the source names cannot be read. */
  addCluster(spec: ClusterSpec, credentials?: CredentialCallback): Promise<AddedCluster>;
  removeCluster(name: string): Promise<void>;
  /** Rejects if the credential cannot be read now. */
  checkWriteCredential(credential: WriteCredential): Promise<void>;
  /** Watches, and judges by itself, from now on. */
  start(): Promise<void>;
  stop(): Promise<void>;
  /** Resolves when all that is due has been judged, and the reader of `nextChanges` has it. */
  settle(): Promise<void>;
  /** Waits for changes. It has one reader, who asks again once a batch is applied. Undefined after `stop`. */
  nextChanges(): Promise<FleetChanges | undefined>;

  /** A cluster is `synced` only once the reader of `nextChanges` has its releases. */
  freshness(): Promise<ClusterFreshness[]>;
  clusters(): Promise<ClusterReport[]>;

  /** By any part of a release's or workload's name, namespace, image or revision, or by a Pod's name. */
  search(text: string): Promise<string[]>;
  /** The workloads that a search text picks in each release. Undefined where it picks the whole. */
  workloadsMatching(refs: string[], text: string): Promise<(string[] | undefined)[]>;
  /** Finds the release also after the Pod has gone. */
  findByPod(query: { clusters?: string[]; namespace?: string; pod: string }): Promise<PodMatch[]>;
  /** Undefined if the Pod is not this release's. */
  workloadOfPod(ref: string, pod: string): Promise<string | undefined>;

  statuses(releases: ReleaseScope[], options?: ReportOptions): Promise<(Status | undefined)[]>;
  reports(releases: ReleaseScope[]): Promise<(ReleaseReport | undefined)[]>;
  details(releases: ReleaseScope[], options?: ReportOptions): Promise<ReleaseDetails>;
  /** Every cause of each release, the worst first. */
  occurrences(releases: ReleaseScope[]): Promise<(CauseOccurrence[] | undefined)[]>;
  /** Unless it `dependsOnOthers`, an overview holds until a release with that cause is judged again. */
  overviews(
    causeIds: string[],
  ): Promise<({ overview: CauseOverview; dependsOnOthers: boolean } | undefined)[]>;
  /** Where a release only waits for the cause, as the release that has it reports it. */
  causes(wanted: (ReleaseScope & { causeId: string })[]): Promise<(Cause | undefined)[]>;
  /** A release among `slices` has the status of its slice, and no sync plan. */
  graph(
    focus: string[],
    options: { slices: ReleaseScope[]; depth?: number; limit?: number },
  ): Promise<ReleaseGraph & { syncPlans: SyncPlan[] }>;
  resources(release: ReleaseScope): Promise<{ resources: ResourceNode[]; omitted: number }>;

  /** Where releases come from and which deploy broke them, to ask Git about. */
  origins(releases: ReleaseScope[]): Promise<(ReleaseOrigin | undefined)[]>;

  /** The history that the tool keeps itself, newest first. */
  toolHistories(refs: string[]): Promise<ToolHistoryEntry[][]>;
  /** What has changed in a release since the call that gave `token`. Undefined where anything may have. */
  changedMembers(ref: string, token?: string): Promise<MemberChanges | undefined>;
  /** `clusters` is read last, so it shows any cluster that was lost during the call. */
  observe(
    releases: { ref: string; slices: string[][] }[],
  ): Promise<{ releases: (ObservedRelease | undefined)[]; clusters: ClusterFreshness[] }>;

  /** Bounded, cached and masked. */
  readLog(cluster: string, request: LogRequest): Promise<string[]>;
  /** The lines of a log that a cause names, with the one that best tells why. It never rejects. */
  readExcerpt(log: LogEvidence, hasExited: boolean): Promise<LogEvidence>;
  planAction(
    request: Omit<ActionRequest, 'clientOf' | 'registry'>,
  ): Promise<ClusterAnswer<ActionPlan>>;
  runAction(
    request: Omit<ActionRequest, 'clientOf' | 'registry'>,
    token: string,
  ): Promise<ClusterAnswer<ActionResult>>;
}

/** The tools and reasons of the built-in and the loaded extensions. @public */
export interface KnownTools {
  /** The title of each, by its name. */
  tools: Record<string, string>;
  releaseKinds: readonly ReleaseKindInfo[];
  reasons: ReasonEntry[];
}

/** @public */
export interface ClusterSpec {
  name: string;
  environment?: string;
  aliases: string[];
  source: ClusterSource;
  namespaces?: string[];
  helmRecords?: boolean | string[];
  writeCredential?: WriteCredential;
  /** The releases that the reader has from a fleet that died. They are `unknown` until they are read again. */
  lastKnown?: string[];
}

/** A `server` takes its credentials from the callback. An `unusable` cluster shows as unreachable. @public */
export type ClusterSource =
  | { type: 'dump'; path: string; time?: number }
  | { type: 'kubeconfig'; file?: string; context?: string }
  | { type: 'inCluster'; ignoreProxy?: boolean }
  | { type: 'server'; server: string; caData?: string; caFile?: string; skipTLSVerify?: boolean }
  | { type: 'unusable'; message: string };

/** The only function that is passed to a fleet. `refused`: the last credentials got a 401. @public */
export type CredentialCallback = (refused: boolean) => Promise<ClusterCredentials>;

/** @public */
export interface AddedCluster {
  /** Those that were given, and those of the source, such as its server URL. */
  aliases: string[];
  writable: boolean;
}

/** @public */
export interface FleetChanges {
  /** Those that are new, or have changed in more than their status. */
  releases: ReleaseIdentity[];
  /** Of every release that was judged again. One that is only last known has no identity. */
  verdicts: { ref: string; status: Status; causeIds: string[] }[];
  removed: string[];
  /** A cluster's connection or coverage may have changed too. False for a batch of events only. */
  verdictsChanged: boolean;
  events: FleetEvent[];
}

/** For logs and metrics. @public */
export type FleetEvent =
  | { type: 'judged'; count: number; milliseconds: number }
  | { type: 'error'; ref: string; message: string }
  | { type: 'databaseProblem'; message: string }
  | { type: 'clusterProblem'; cluster: string; message: string };

/** @public */
export interface ReportOptions {
  /** Leave out the runs of CronJobs, as a deploy gate does. */
  ignoreScheduledRuns?: boolean;
}

/** What a page about some releases shows. Those that do not exist are left out. @public */
export interface ReleaseDetails extends Stages {
  reports: ReleaseReport[];
  /** Of the causes in the reports, by id. */
  overviews: Record<string, CauseOverview | undefined>;
  /** For a slice, without those that are only about other workloads. */
  findings: Finding[];
  clusters: ClusterFreshness[];
}

/** What is recorded of a release. @public */
export interface ObservedRelease {
  report: ReleaseReport;
  slices: (ReleaseReport | undefined)[];
  /** What the latest rollout changed: of the release, then of each slice. */
  changedFields: FieldChange[][];
  /** The `resourceVersion` of the newest of its own objects. */
  versions: [key: string, version: number][];
  /** The newest few entries of the tool's own history. */
  toolHistory: ToolHistoryEntry[];
  /** What to call the hooks of the last attempt. */
  hooks: string[];
  /** The ids of the causes that show in applied objects, and not in a hook or the apply. */
  appliedObjectCauses: string[];
}

/** `status` is absent if the cluster did not answer. @public */
export type ClusterAnswer<T> = { value: T } | { error: { message: string; status?: number } };
