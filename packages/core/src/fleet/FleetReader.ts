import { isInAppliedObject } from '../diagnosis/changes';
import { lackedKind } from '../diagnosis/installers';
import { causeIds, type Judged } from '../diagnosis/Releases';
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
import type { ClusterState } from '../store/ClusterState';
import { clusterOf, idOf, objectKey, parseObjectKey, refOf, type ObjectId } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';
import type { Guard } from '../util/Guard';
import { occurrencesOf } from './causes';
import { clusterReportOf, freshnessOf } from './clusterReport';
import type { FleetState } from './FleetState';
import { identityOf, selectableRecords, type ReleaseIdentity } from './identity';
import { involvedRecords, versionsOf } from './involved';
import type { MemberChanges } from './LargeReleases';
import { fieldsChangedSince, originOf } from './origin';
import { overviewOf } from './overview';
import type { Registry } from './Registry';
import { briefOf, causeOf, reportOf, type ReleaseBrief } from './report';
import { resourceTree } from './resources';
import { membersIn, type ReportScope } from './scope';
import { findByPod, lineage, search, workloadsMatching, type PodMatch } from './search';
import { syncPlanOf } from './syncPlan';
import { unjudgeable } from './unjudgeable';

/** How many of the releases that some chosen ones wait for go into their stages. */
const STAGES_LIMIT = 200;

/**
 * Answers questions about judged releases. Every read is synchronous, and every ref is
 * `cluster:Kind/namespace/name`.
 *
 * @public
 */
export class FleetReader {
  readonly registry: Registry;

  /** @internal */
  constructor(
    /** @internal */
    readonly state: FleetState,
    private readonly onError: (error: Error, ref: string) => void,
  ) {
    this.registry = state.registry;
  }

  freshness(): ClusterFreshness[] {
    return this.eachCluster((view, cluster) => freshnessOf(view, cluster));
  }

  clusters(): ClusterReport[] {
    return this.eachCluster((view, cluster) => clusterReportOf(view, this.state, cluster));
  }

  *refs(): Iterable<string> {
    for (const { release } of this.state.releases.all()) yield release.ref;
  }

  status(ref: string, scope: ReportScope = {}): Status | undefined {
    const isNarrowed = scope.slice || scope.ignoreScheduledRuns;
    return (isNarrowed ? this.brief(ref, scope) : this.state.releases.get(ref)?.verdict)?.status;
  }

  /** Its logs are named, and not fetched. */
  report(ref: string, scope: ReportScope = {}): ReleaseReport | undefined {
    return this.read(ref, (view, judged) =>
      reportOf(view, this.state.releases, judged, {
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
      this.read(ref, (view, judged) => originOf(view, this.state.releases, judged, report))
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
    return this.read(ref, (_, judged) => briefOf(this.state.releases, judged, scope));
  }

  /** Undefined also for a release that a stopped watcher knew, until its workloads are read again. */
  identity(ref: string): ReleaseIdentity | undefined {
    if (this.state.store.clusters.get(clusterOf(ref))?.lastKnown.has(ref)) return undefined;
    return this.read(ref, (view, judged) => identityOf(view, judged, this.environmentOf(judged)));
  }

  /** Every cause of a release, the worst first. A report has only the first few. */
  causeOccurrences(ref: string, scope: ReportScope = {}): CauseOccurrence[] {
    return this.read(ref, (_, judged) => occurrencesOf(this.state.releases, judged, scope)) ?? [];
  }

  /** With the causes that a release has or waits for. */
  verdictOf(ref: string): { ref: string; status: Status; causeIds: string[] } | undefined {
    const verdict = this.state.releases.get(ref)?.verdict;
    return verdict && { ref, status: verdict.status, causeIds: causeIds(verdict) };
  }

  /** Whether a release that lacks a kind has the cause, so that any other release may be its `likelyCause`. */
  mayHaveLikelyCause(causeId: string): boolean {
    const { releases } = this.state;
    return releases.affectedBy(causeId).some(ref => {
      const judged = releases.get(ref);
      return judged && lackedKind(judged);
    });
  }

  /** A cause across all releases. Undefined once it has ended. */
  causeOverview(causeId: string): CauseOverview | undefined {
    return this.guard('', () => overviewOf(this.state, causeId));
  }

  cause(ref: string, causeId: string, scope: ReportScope = {}): Cause | undefined {
    return this.read(ref, (view, judged) => {
      return causeOf(view, this.state.releases, judged, { ...scope, causeId });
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
      resourceTree(view, this.state.releases, judged.release, membersIn(judged, scope)),
    );
    return tree ?? { resources: [], omitted: 0 };
  }

  /** By any part of a release's or workload's name, namespace, image or revision, or by a Pod's name. */
  search(text: string): Iterable<string> {
    return search(this.state, text);
  }

  /** The workloads that a search text picks. Undefined where it picks the release as a whole. */
  workloadsMatching(ref: string, text: string): string[] | undefined {
    return this.read(ref, (view, { release }) =>
      workloadsMatching(this.state, view, release, text),
    );
  }

  /** Finds the release also after the Pod has gone. */
  findByPod(query: { cluster?: string; namespace?: string; pod: string }): PodMatch[] {
    return findByPod(this.state, query);
  }

  /** The release's object that a Pod is under. Undefined if the Pod is not this release's. */
  workloadOfPod(ref: string, podRef: string): string | undefined {
    const { store, releases } = this.state;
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
    const { store, releases } = this.state;
    const context = {
      rules: this.registry.rules,
      releases,
      graph: this.newGraph(),
      guard: this.guard,
      viewOf: (cluster: string) => this.state.viewOf(cluster),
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
    return this.read(ref, (view, judged) => syncPlanOf(view, this.state.releases, judged));
  }

  /** The history that the tool keeps itself, newest first. */
  toolHistory(ref: string): ToolHistoryEntry[] {
    return this.read(ref, (view, { release }) => release.tool.history?.(view, release)) ?? [];
  }

  /** What tells the faults of an attempt from those of the objects that it applied. */
  attemptFacts(ref: string): { hooks: string[]; appliedObjectCauses: string[] } {
    const { release, verdict } = this.state.releases.get(ref) ?? {};
    return {
      hooks: release?.members.filter(({ hook }) => hook).map(({ hook }) => hook!) ?? [],
      appliedObjectCauses: verdict?.causes.filter(isInAppliedObject).map(({ id }) => id) ?? [],
    };
  }

  /** Every object that a release's verdict rests on. */
  involved(ref: string): ObjectId[] {
    return involvedRecords(cluster => this.state.viewOf(cluster), this.state, [
      ref,
      ...this.findings([ref]).flatMap(({ related }) => related),
    ]).map(({ key }) => parseObjectKey(key));
  }

  /** What has changed since the call that gave `token`. Undefined where that is not tracked. */
  changedMembers(ref: string, token?: string): MemberChanges | undefined {
    return this.read(ref, (_, judged) => this.state.large?.changesSince(judged, token));
  }

  /** The `resourceVersion` of the newest of a release's own objects: these tell which of two views of it is newer. */
  versions(ref: string): [key: string, version: number][] {
    return this.read(ref, versionsOf) ?? [];
  }

  /** Where the reader throws, it reads a stand-in that is `unknown` and says why. */
  private read<T>(ref: string, reader: (view: View, judged: Judged) => T): T | undefined {
    const judged = this.state.releases.get(ref);
    if (!judged) return undefined;
    const { id } = judged.release;
    const view = this.state.viewOf(id.cluster);
    try {
      return reader(view, judged);
    } catch (error) {
      this.onError(error as Error, ref);
      const standIn = unjudgeable(this.registry, view, ref, error as Error);
      return standIn && this.guard(ref, () => reader(view, standIn));
    }
  }

  protected readonly guard: Guard = (ref, work) => {
    try {
      return work();
    } catch (error) {
      this.onError(error as Error, ref);
      return undefined;
    }
  };

  private eachCluster<T>(reader: (view: View, cluster: ClusterState) => T): T[] {
    return [...this.state.store.clusters].map(([name, cluster]) =>
      reader(this.state.viewOf(name), cluster),
    );
  }

  private environmentOf({ release }: Judged): string | undefined {
    const { cluster } = release.destination;
    return cluster === undefined
      ? undefined
      : this.state.store.clusters.get(cluster)?.info.environment;
  }

  private newGraph(): Graph {
    return new Graph(this.state.viewOf(''), this.state.releases, this.guard);
  }
}
