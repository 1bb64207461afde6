import { assess, type Assessment } from '../diagnosis/assess';
import { Releases, type Judged } from '../diagnosis/Releases';
import { releaseKey, releaseOfKey } from '../store/indexKeys';
import { Readers } from '../store/Readers';
import { clusterOf } from '../store/record';
import type { Settings } from '../store/settings';
import { coverageKey, Store } from '../store/Store';
import { View } from '../store/View';
import { earliest } from '../util/collections';
import { InputError } from '../util/errors';
import { MultiMap } from '../util/MultiMap';
import { pace } from '../util/pace';
import { namespacesOf } from './identity';
import { indexKeys } from './indexKeys';
import { LargeReleases } from './LargeReleases';
import { lacksWorkloads, whyNotReadAgain } from './lastKnown';
import type { Registry } from './Registry';
import { searchTextOf } from './search';
import { standIn, unjudgeable } from './unjudgeable';

const BATCH_MS = 5;

export interface JudgeOptions {
  registry: Registry;
  settings: Settings;
  clock(): number;
  /** There is something to judge. */
  onDue(): void;
  onError(error: Error, ref: string): void;
  onTouch?(key: string): void;
  onUpdate?(ref: string): void;
}

/** Keeps verdicts up to date: a release is judged again when a key that it read is touched, or its time comes. */
export class Judge {
  readonly releases: Releases;
  readonly large = new LargeReleases();
  readonly registry: Registry;
  readonly store: Store;

  private readonly readers = new Readers<string>();
  private readonly wakes = new Map<string, number>();
  private readonly due = new Set<string>();
  /** An outage changes thirty kinds at once, and each would walk the whole fleet. */
  private readonly changedClusters = new Set<string>();
  /** Releases of clusters whose first lists have not ended. */
  private readonly early = new MultiMap<string>();
  private firstWake = Infinity;

  constructor(private readonly options: JudgeOptions) {
    this.registry = options.registry;
    this.releases = new Releases(options.onUpdate);
    this.store = new Store(this.registry.kinds, {
      indexKeys: record => indexKeys(this.registry, record),
      onTouch: key => this.touch(key),
    });
  }

  /** No verdict changes by time alone before then. */
  get nextWake(): number {
    return this.firstWake;
  }

  get hasDue(): boolean {
    return this.due.size + this.changedClusters.size > 0;
  }

  /** A dump is judged at its own time. */
  viewOf(cluster: string): View {
    const { settings, clock } = this.options;
    return new View(
      this.store,
      settings,
      this.store.clusters.get(cluster)?.info.frozenAt ?? clock(),
      this.large.partsOf,
    );
  }

  touch(key: string): void {
    this.options.onTouch?.(key);
    const ref = releaseOfKey(key);
    if (ref) this.markDue(ref);
    for (const reader of this.readers.of(key)) this.markDue(reader);
    for (const reader of this.large.touch(key)) this.markDue(reader);
  }

  touchCluster(cluster: string): void {
    this.changedClusters.add(cluster);
    this.options.onDue();
  }

  /** Judges what is due now, in slices. Gives the releases whose verdict was renewed. */
  async pass(): Promise<{ refs: string[]; busyMs: number }> {
    this.spreadClusterChanges();
    this.wakeSleepers();
    const queue = [...this.due];
    const renewed = new Set<string>();
    let busyMs = 0;
    for (let at = 0; at < queue.length;) {
      const start = performance.now();
      const batch = new Map<string, ReturnType<Judge['assess']>>();
      do {
        const ref = queue[at++];
        this.due.delete(ref);
        batch.set(ref, this.assess(ref));
      } while (at < queue.length && performance.now() - start < BATCH_MS);
      this.releases.update(batch).forEach(ref => renewed.add(ref));
      busyMs += performance.now() - start;
      await pace();
    }
    return { refs: [...renewed], busyMs };
  }

  private markDue(ref: string): void {
    const cluster = clusterOf(ref);
    const state = this.store.clusters.get(cluster);
    if (state?.listed === false && !state.lastKnown.has(ref)) {
      this.early.add(cluster, ref);
      return;
    }
    this.due.add(ref);
    this.options.onDue();
  }

  private spreadClusterChanges(): void {
    for (const cluster of this.changedClusters) {
      for (const ref of this.early.get(cluster)) {
        this.early.delete(cluster, ref);
        this.markDue(ref);
      }
      this.touch(coverageKey(cluster));
    }
    this.changedClusters.clear();
  }

  private wakeSleepers(): void {
    const now = this.options.clock();
    if (now < this.firstWake) return;
    for (const [ref, at] of this.wakes) if (at <= now) this.due.add(ref);
    this.firstWake = earliest([...this.wakes.values()].filter(at => at > now)) ?? Infinity;
  }

  private assess(ref: string): (Assessment & Pick<Judged, 'searchText'>) | undefined {
    const cluster = clusterOf(ref);
    const view = this.viewOf(cluster);
    let assessment: ReturnType<Judge['assess']>;
    const state = this.store.clusters.get(cluster);
    const wasKnown = state?.lastKnown.has(ref);
    const unread = wasKnown && whyNotReadAgain(this.registry, view, state!, ref);
    if (unread) assessment = standIn(this.registry, view, ref, unread);
    else if (this.store.count(releaseKey(ref)) > 0) {
      try {
        const release = this.large.describe(view, ref, () => this.registry.describe(view, ref));
        // Read through the view, so that a change of their annotations renews the release's identity.
        if (release) namespacesOf(view, release);
        assessment = release && {
          ...assess(view, release),
          searchText: searchTextOf(this.viewOf(cluster), release),
        };
      } catch (error) {
        this.options.onError(error as Error, ref);
        assessment = unjudgeable(this.registry, view, ref, error as Error);
      }
    } else {
      this.large.forget(ref);
      const found = this.registry.resolve(ref);
      const why = found && view.whyUnreadable(found.id);
      if (why) assessment = unjudgeable(this.registry, view, ref, new InputError(why));
    }
    if (wasKnown && !unread && !(assessment && lacksWorkloads(view, assessment))) {
      state!.lastKnown.delete(ref);
    }
    this.track(ref, view, view.isDump(cluster) ? Infinity : view.wakeAt);
    return assessment;
  }

  private track(ref: string, view: View, wakeAt: number): void {
    this.readers.track(ref, view.reads);
    if (wakeAt === Infinity) this.wakes.delete(ref);
    else this.wakes.set(ref, wakeAt);
    this.firstWake = Math.min(this.firstWake, wakeAt);
  }
}
