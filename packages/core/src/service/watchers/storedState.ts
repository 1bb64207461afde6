// Stand-ins for the store and the releases, which read a watcher's rows.
import { edgesOf, FILED, Releases, type Judged } from '../../diagnosis/Releases';
import type { FleetState } from '../../fleet/FleetState';
import type { Registry } from '../../fleet/Registry';
import { standIn } from '../../fleet/unjudgeable';
import { staleProblem } from '../../health/unseen';
import type { GraphEdge } from '../../model';
import type { ClusterState } from '../../store/ClusterState';
import { clusterOf, type ObjectRecord } from '../../store/record';
import type { Settings } from '../../store/settings';
import { Store } from '../../store/Store';
import { View } from '../../store/View';
import { compareText } from '../../util/collections';
import type { Reads } from './RowCache';
import { INDEX, ROW, type ObjectRow } from './rows';

export interface StoredFleet {
  registry: Registry;
  settings: Settings;
  clock(): number;
  clusters: Map<string, ClusterState>;
  /** The releases of each cluster whose rows are not up to date. */
  stale: ReadonlyMap<string, ReadonlySet<string>>;
}

class StoredStore extends Store {
  readonly clusters: Map<string, ClusterState>;

  constructor(
    private readonly fleet: StoredFleet,
    private readonly reads: Reads,
  ) {
    super(fleet.registry.kinds, { indexKeys: () => [], onTouch: () => {} });
    this.clusters = fleet.clusters;
  }

  get(key: string): ObjectRecord | undefined {
    return this.row(key)?.record;
  }

  list(indexKey: string): ObjectRecord[] {
    return this.reads.filed(INDEX.store + indexKey).flatMap(key => this.get(key) ?? []);
  }

  count(indexKey: string): number {
    return this.list(indexKey).length;
  }

  unreadableRecord(key: string): ObjectRecord | undefined {
    return this.row(key)?.unreadable;
  }

  deletedAt(key: string): number | undefined {
    return this.row(key)?.deletedAt;
  }

  private row(key: string): ObjectRow | undefined {
    const cluster = key.slice(0, key.indexOf('/'));
    return isFresh(this.fleet, cluster) ? this.reads.row(ROW.object + key) : undefined;
  }
}

class StoredReleases extends Releases {
  constructor(
    private readonly fleet: StoredFleet,
    private readonly reads: Reads,
    private readonly staleRelease: (ref: string) => Judged | undefined,
  ) {
    super();
  }

  // A rule may ask for the first of an empty list.
  getOrBarrier(ref = ''): Judged | undefined {
    const cluster = clusterOf(ref);
    if (isFresh(this.fleet, cluster)) return this.reads.row(ROW.judged + ref);
    return this.fleet.stale.get(cluster)?.has(ref) ? this.staleRelease(ref) : undefined;
  }

  all(): Judged[] {
    return [...this.fleet.clusters.keys()].flatMap(cluster => this.inCluster(cluster));
  }

  inCluster(cluster: string): Judged[] {
    // A rule asks where an object is missing, and so far that may only mean that it is not loaded.
    if (!this.reads.isComplete()) return [];
    return this.reads.filed(INDEX.releasesOfCluster + cluster).flatMap(ref => this.get(ref) ?? []);
  }

  mentioning(text: string): string[] {
    return this.reads.search(text).filter(ref => this.fleet.clusters.has(clusterOf(ref)));
  }

  edgesTo(node: string): GraphEdge[] {
    return this.edgesOfFiled(FILED.edgeTo + node).filter(({ to }) => to === node);
  }

  edgesFrom(node: string): GraphEdge[] {
    return this.edgesOfFiled(FILED.edgeFrom + node).filter(({ from }) => from === node);
  }

  blockedBy(causeId: string): readonly string[] {
    return this.filed(FILED.blocked + causeId);
  }

  affectedBy(causeId: string): readonly string[] {
    const stale = [...this.fleet.stale.values()].filter(
      ([first]) => first && this.get(first)?.verdict.causes[0].id === causeId,
    );
    const refs = [...this.filed(FILED.affected + causeId), ...stale.flatMap(each => [...each])];
    return refs.sort(compareText);
  }

  protected filed(key: string): string[] {
    return this.reads
      .filed(INDEX.releases + key)
      .filter(ref => isFresh(this.fleet, clusterOf(ref)))
      .sort(compareText);
  }

  private edgesOfFiled(key: string): GraphEdge[] {
    return this.filed(key).flatMap(ref => edgesOf(ref, this.getOrBarrier(ref)));
  }
}

export function storedState(fleet: StoredFleet, tables: Reads): FleetState {
  const { registry, settings, clusters, clock, stale } = fleet;
  // While the database is down every cluster is stale, and answers can still say so.
  const reads = stale.size < clusters.size ? tables : { ...tables, filed: (): string[] => [] };
  const store = new StoredStore(fleet, reads);
  const viewOf = (cluster: string): View =>
    new View(store, settings, clusters.get(cluster)?.info.frozenAt ?? clock());
  const staleRelease = (ref: string): Judged | undefined => {
    const view = viewOf(clusterOf(ref));
    return standIn(registry, view, ref, staleProblem(view, clusterOf(ref)));
  };
  return { registry, store, viewOf, releases: new StoredReleases(fleet, reads, staleRelease) };
}

function isFresh({ clusters, stale }: StoredFleet, cluster: string): boolean {
  return clusters.has(cluster) && !stale.has(cluster);
}
