import { isInAppliedObject } from '../diagnosis/changes';
import type { Judged } from '../diagnosis/Releases';
import { Graph } from '../graph/Graph';
import { POD } from '../kinds/pods';
import {
  parseRef,
  type Cause,
  type CauseOccurrence,
  type CauseOverview,
  type ClusterFreshness,
  type ClusterReport,
  type FieldChange,
  type Finding,
  type GraceName,
  type ReleaseGraph,
  type ReleaseReport,
  type ResourceNode,
  type Stages,
  type Status,
  type SyncPlan,
  type ToolHistoryEntry,
} from '../model';
import type { ReleaseOrigin } from '../release/origin';
import { collectFindings } from '../rules/collectFindings';
import type { ClusterInfo, ClusterSink } from '../store/ClusterSink';
import { ClusterState } from '../store/ClusterState';
import { createSink } from '../store/createSink';
import { idOf, objectKey, parseObjectKey, refOf, type ObjectId } from '../store/record';
import { DEFAULT_SETTINGS } from '../store/settings';
import { CLUSTERS_KEY } from '../store/Store';
import type { View } from '../store/View';
import { present } from '../util/collections';
import type { Guard } from '../util/Guard';
import type { Selector } from '../util/selector';
import { occurrencesOf } from './causes';
import { clusterReportOf, freshnessOf } from './clusterReport';
import { identityOf, selectableRecords, type ReleaseIdentity } from './identity';
import { involvedRecords, ownRecords } from './involved';
import { Judge } from './Judge';
import { fieldsChangedSince, originOf } from './origin';
import { overviewOf } from './overview';
import { Registry } from './Registry';
import { briefOf, reportOf, type ReleaseBrief } from './report';
import { resourceTree } from './resources';
import { Scheduler } from './Scheduler';
import { membersIn, type ReportScope } from './scope';
import {
  find,
  findByPod,
  lineage,
  search,
  select,
  workloadsMatching,
  type PodMatch,
  type ReleaseScope,
} from './search';
import { syncPlanOf } from './syncPlan';
import { unjudgeable } from './unjudgeable';

/** @public */
export interface FleetOptions {
  /** The default has only the built-in extensions. */
  registry?: Registry;
  /** In milliseconds. Those that are left out keep their defaults. */
  grace?: Partial<Record<GraceName, number>>;
  clock?: () => number;
  /** Judging or describing a release threw, and that answer is `unknown` or left out; or a listener threw, and `ref` is empty. */
  onError?(error: Error, ref: string): void;
  /** After each pass: how many releases were judged, and how long that took. */
  onJudged?(count: number, ms: number): void;
}

/** How many of the releases that some chosen ones wait for go into their stages. */
const STAGES_LIMIT = 200;

/**
 * The releases of some clusters, kept judged as their objects change. Every read is synchronous and
 * from memory, and every ref is `cluster:Kind/namespace/name`.
 *
 * @public
 */
export class Fleet {
  readonly registry: Registry;
  private readonly judge: Judge;
  private readonly scheduler: Scheduler;
  private readonly clock: () => number;
  private readonly listeners = new Set<(refs: string[]) => void>();
  private clustersChanged = false;

  constructor(private readonly options: FleetOptions = {}) {
    const given = Object.entries(options.grace ?? {}).filter(([, ms]) => ms !== undefined);
    this.registry = options.registry ?? new Registry();
    this.clock = options.clock ?? Date.now;
    this.scheduler = new Scheduler(
      () => this.judge,
      this.clock,
      () => this.pass(),
    );
    this.judge = new Judge({
      registry: this.registry,
      settings: { grace: { ...DEFAULT_SETTINGS.grace, ...Object.fromEntries(given) } },
      clock: this.clock,
      onDue: () => this.scheduler.request(),
      onError: (error, ref) => options.onError?.(error, ref),
    });
  }

  /** Gives the sink that a watch or a dump feeds. */
  addCluster(info: ClusterInfo): ClusterSink {
    const { store } = this.judge;
    if (!/^[^:/\s]+$/.test(info.name)) {
      throw new Error(`"${info.name}" cannot name a cluster: use no colon, slash or space`);
    }
    if (store.clusters.has(info.name))
      throw new Error(`There are two clusters named "${info.name}"`);
    const cluster = new ClusterState(info);
    store.clusters.set(info.name, cluster);
    this.judge.touch(CLUSTERS_KEY);
    this.clusterChanged(info.name);
    return createSink({
      store,
      cluster,
      clock: this.clock,
      onStateChange: () => this.clusterChanged(info.name),
    });
  }

  removeCluster(name: string): void {
    const { store } = this.judge;
    if (!store.clusters.delete(name)) return;
    for (const record of [...store.all(), ...store.allUnreadable()]) {
      if (record.cluster === name) store.remove(record.key);
    }
    this.judge.touch(CLUSTERS_KEY);
    this.clusterChanged(name);
  }

  /** Judges by itself from now on: after each change, and when a grace period ends. */
  start(): void {
    this.scheduler.start();
  }

  stop(): void {
    this.scheduler.stop();
  }

  /** Judges all that is due now. */
  settle(): Promise<void> {
    return this.scheduler.run();
  }

  /** Tells of releases that were judged again or are gone, and with none of a change in a cluster's state. */
  onChange(listener: (refs: string[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  freshness(): ClusterFreshness[] {
    return this.eachCluster((view, cluster) => freshnessOf(view, cluster));
  }

  clusters(): ClusterReport[] {
    return this.eachCluster((view, cluster) => clusterReportOf(view, this.judge, cluster));
  }

  *refs(): Iterable<string> {
    for (const { release } of this.judge.releases.all()) yield release.ref;
  }

  status(ref: string, scope: ReportScope = {}): Status | undefined {
    const isNarrowed = scope.slice || scope.ignoreScheduledRuns;
    return (isNarrowed ? this.brief(ref, scope) : this.judge.releases.get(ref)?.verdict)?.status;
  }

  /** Its logs are named, and not fetched. */
  report(ref: string, scope: ReportScope = {}): ReleaseReport | undefined {
    return this.read(ref, (view, judged) =>
      reportOf(view, this.judge.releases, judged, {
        ...scope,
        environment: this.environmentOf(judged),
      }),
    );
  }

  /** Where a release comes from and which deploy broke it, to ask Git about. */
  origin(ref: string, scope: ReportScope = {}): ReleaseOrigin | undefined {
    const report = this.report(ref, scope);
    return (
      report &&
      this.read(ref, (view, judged) => originOf(view, this.judge.releases, judged, report))
    );
  }

  /** What differs from the previous template, in each workload that was rolled out since a time. */
  changedFields(ref: string, since: number, scope: ReportScope = {}): FieldChange[] {
    return (
      this.read(ref, (view, judged) => fieldsChangedSince(view, membersIn(judged, scope), since)) ??
      []
    );
  }

  brief(ref: string, scope: ReportScope = {}): ReleaseBrief | undefined {
    return this.read(ref, (_, judged) => briefOf(this.judge.releases, judged, scope));
  }

  identity(ref: string): ReleaseIdentity | undefined {
    return this.read(ref, (view, judged) => identityOf(view, judged, this.environmentOf(judged)));
  }

  /** Every cause of a release, the worst first. A report has only the first few. */
  causeOccurrences(ref: string, scope: ReportScope = {}): CauseOccurrence[] {
    return this.read(ref, (_, judged) => occurrencesOf(this.judge.releases, judged, scope)) ?? [];
  }

  /** The releases that have a cause or wait for it. */
  affectedBy(causeId: string): readonly string[] {
    return this.judge.releases.affectedBy(causeId);
  }

  /** A cause across all releases. Undefined once it has ended. */
  causeOverview(causeId: string): CauseOverview | undefined {
    return this.guard('', () => overviewOf(this.judge, causeId));
  }

  cause(ref: string, causeId: string, scope: ReportScope = {}): Cause | undefined {
    return this.read(ref, (view, judged) => {
      const causes = judged.verdict.causes.filter(({ id }) => id === causeId);
      // Most of a large report's cost is in its members, and only a slice needs them to find a cause.
      const release = scope.slice ? judged.release : { ...judged.release, members: [] };
      const only = { ...judged, release, verdict: { ...judged.verdict, causes } };
      const { diagnosis } = reportOf(view, this.judge.releases, only, scope);
      if (!diagnosis) return undefined;
      const { others, lastChange, change, ...cause } = diagnosis;
      return cause;
    });
  }

  /** Those of some refs that are objects of the release which a label selector can pick. */
  selectableObjects(ref: string, slice: string[]): string[] {
    const records = this.read(ref, (view, judged) =>
      selectableRecords(view, membersIn(judged, { slice })),
    );
    return records?.map(refOf) ?? [];
  }

  resources(ref: string, scope: ReportScope = {}): { resources: ResourceNode[]; omitted: number } {
    const tree = this.read(ref, (view, judged) =>
      resourceTree(view, this.judge.releases, judged.release, membersIn(judged, scope)),
    );
    return tree ?? { resources: [], omitted: 0 };
  }

  /** By labels, as the Kubernetes plugin selects: whole where a release's own object matches, else a slice. */
  select(query: { selector: Selector; cluster?: string; namespace?: string }): ReleaseScope[] {
    return select(this.judge, query);
  }

  /** Releases by their own name, labels or project. */
  find(query: { kind?: string; name?: string; selector?: Selector; project?: string }): string[] {
    return find(this.judge, query);
  }

  /** By any part of a release's or workload's name, namespace, image or revision, or by a Pod's name. */
  search(text: string): Iterable<string> {
    return search(this.judge, text);
  }

  /** The workloads that a search text picks. Undefined where it picks the release as a whole. */
  workloadsMatching(ref: string, text: string): string[] | undefined {
    return this.read(ref, (view, { release }) =>
      workloadsMatching(this.judge, view, release, text),
    );
  }

  /** Finds the release also after the Pod has gone. */
  findByPod(query: { cluster?: string; namespace?: string; pod: string }): PodMatch[] {
    return findByPod(this.judge, query);
  }

  /** The release's object that a Pod is under. Undefined if the Pod is not this release's. */
  workloadOfPod(ref: string, podRef: string): string | undefined {
    const { store, releases } = this.judge;
    const { cluster = '', kind, namespace = '', name = '' } = parseRef(podRef) ?? {};
    const pod =
      kind === POD.kind ? store.get(objectKey(idOf(POD, cluster, namespace, name))) : undefined;
    if (!pod) return undefined;
    const keys = lineage(store, pod);
    const key = keys.find(each => releases.holdersOf(each).includes(ref));
    if (key) return refOf(parseObjectKey(key));
    const judged = releases.get(ref);
    const naming = judged?.problems.find(
      ({ shared, logs }) => !shared && logs?.some(log => objectKey(log.pod) === pod.key),
    );
    // A member may lead to the Pod without owning it, as through an inventory.
    if (naming?.effect.from === 'members' && naming.effect.member) {
      return refOf(parseObjectKey(naming.effect.member));
    }
    // A Helm test runs beside the release, and is no member of it.
    const { destination } = judged?.release ?? {};
    const isTest =
      naming &&
      destination?.cluster === cluster &&
      destination.namespace === namespace &&
      keys.every(each => releases.holdersOf(each).length === 0);
    return isTest ? podRef : undefined;
  }

  /** Those that concern these releases, or all. Worst first. */
  findings(refs?: Iterable<string>): Finding[] {
    const { store, releases } = this.judge;
    const context = {
      rules: this.registry.rules,
      releases,
      graph: this.newGraph(),
      guard: this.guard,
      viewOf: (cluster: string) => this.judge.viewOf(cluster),
    };
    return refs
      ? collectFindings(context, present([...refs].map(ref => releases.get(ref))))
      : collectFindings(context, [...releases.all()], store.all());
  }

  /** Of these releases and what they wait for, or of all. */
  stages(refs?: Iterable<string>): Stages {
    const chosen = [...(refs ?? this.refs())];
    return this.newGraph().stages(chosen, refs ? chosen.length + STAGES_LIMIT : Infinity);
  }

  graph(
    refs: Iterable<string>,
    { depth = 2, limit = 300 }: { depth?: number; limit?: number } = {},
  ): ReleaseGraph {
    return this.newGraph().neighbourhood([...refs], { depth, limit });
  }

  syncPlan(ref: string): SyncPlan | undefined {
    return this.read(ref, (view, judged) => syncPlanOf(view, this.judge.releases, judged));
  }

  /** The history that the tool keeps itself, newest first. */
  toolHistory(ref: string): ToolHistoryEntry[] {
    return this.read(ref, (view, { release }) => release.tool.history?.(view, release)) ?? [];
  }

  /** What tells the faults of an attempt from those of the objects that it applied. */
  attemptFacts(ref: string): { hooks: string[]; appliedObjectCauses: string[] } {
    const { release, verdict } = this.judge.releases.get(ref) ?? {};
    return {
      hooks: release?.members.flatMap(({ hook }) => hook ?? []) ?? [],
      appliedObjectCauses: verdict?.causes.filter(isInAppliedObject).map(({ id }) => id) ?? [],
    };
  }

  /** Every object that a release's verdict rests on. */
  involved(ref: string): ObjectId[] {
    return involvedRecords(cluster => this.judge.viewOf(cluster), this.judge, [
      ref,
      ...this.findings([ref]).flatMap(({ related }) => related),
    ]).map(({ key }) => parseObjectKey(key));
  }

  /** The `resourceVersion` of each of a release's own objects: these tell which of two views of it is newer. */
  versions(ref: string): [key: string, version: number][] {
    const records = [...(this.read(ref, ownRecords) ?? [])];
    return records.flatMap(({ key, version }) => (version === undefined ? [] : [[key, version]]));
  }

  /** Where the reader throws, it reads a stand-in that is `unknown` and says why. */
  private read<T>(ref: string, reader: (view: View, judged: Judged) => T): T | undefined {
    const judged = this.judge.releases.get(ref);
    if (!judged) return undefined;
    const { id } = judged.release;
    const view = this.judge.viewOf(id.cluster);
    try {
      return reader(view, judged);
    } catch (error) {
      this.options.onError?.(error as Error, ref);
      const standIn = unjudgeable(this.registry, view, ref, error as Error);
      return standIn && this.guard(ref, () => reader(view, standIn));
    }
  }

  private readonly guard: Guard = (ref, work) => {
    try {
      return work();
    } catch (error) {
      this.options.onError?.(error as Error, ref);
      return undefined;
    }
  };

  private eachCluster<T>(reader: (view: View, cluster: ClusterState) => T): T[] {
    return [...this.judge.store.clusters].map(([name, cluster]) =>
      reader(this.judge.viewOf(name), cluster),
    );
  }

  private environmentOf({ release }: Judged): string | undefined {
    const { cluster } = release.destination;
    return cluster === undefined
      ? undefined
      : this.judge.store.clusters.get(cluster)?.info.environment;
  }

  private newGraph(): Graph {
    return new Graph(this.judge.viewOf(''), this.judge.releases, this.guard);
  }

  private clusterChanged(name: string): void {
    this.clustersChanged = true;
    this.judge.touchCluster(name);
  }

  private async pass(): Promise<void> {
    const listed = [...this.judge.store.clusters.values()].filter(cluster => cluster.listed);
    const { clustersChanged } = this;
    this.clustersChanged = false;
    const { refs, busyMs } = await this.judge.pass();
    listed.forEach(cluster => (cluster.judged = true));
    if (refs.length > 0) this.options.onJudged?.(refs.length, busyMs);
    if (refs.length === 0 && !clustersChanged) return;
    for (const listener of this.listeners) this.guard('', () => listener(refs));
  }
}
