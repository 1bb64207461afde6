import type { GraceName } from '../model';
import type { ClusterInfo, ClusterSink } from '../store/ClusterSink';
import { ClusterState } from '../store/ClusterState';
import { createSink } from '../store/createSink';
import { releaseKey } from '../store/indexKeys';
import { settingsWith } from '../store/settings';
import { CLUSTERS_KEY } from '../store/Store';
import { FleetReader } from './FleetReader';
import { Judge } from './Judge';
import { Registry } from './Registry';
import { Scheduler } from './Scheduler';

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
  /** An object, an index or a cluster's coverage has changed. @internal */
  onTouch?(key: string): void;
  /** A release or a barrier was judged again, or is gone. @internal */
  onUpdate?(ref: string): void;
}

/** The releases of some clusters, kept judged in memory as their objects change. @public */
export class Fleet extends FleetReader {
  private readonly judge: Judge;
  private readonly scheduler: Scheduler;
  private readonly clock: () => number;
  private readonly listeners = new Set<(refs: string[]) => void>();
  private readonly onJudged: FleetOptions['onJudged'];
  private clustersChanged = false;

  constructor(options: FleetOptions = {}) {
    const { registry = new Registry(), clock = Date.now, onError = (): void => {} } = options;
    const scheduler = new Scheduler(
      (): Judge => this.judge,
      clock,
      (): Promise<void> => this.pass(),
    );
    const settings = settingsWith(options.grace);
    const judge = new Judge({
      ...options,
      registry,
      settings,
      clock,
      onError,
      onDue: () => scheduler.request(),
    });
    super(judge, onError);
    this.judge = judge;
    this.scheduler = scheduler;
    this.clock = clock;
    this.onJudged = options.onJudged;
  }

  /**
   * Gives the sink that a watch or a dump feeds.
   *
   * @param lastKnown - The releases that a watcher knew when it stopped. They are `unknown` until the cluster is read.
   */
  addCluster(info: ClusterInfo, lastKnown: readonly string[] = []): ClusterSink {
    const { store } = this.judge;
    if (!/^[^:/\s]+$/.test(info.name)) {
      throw new Error(`"${info.name}" cannot name a cluster: use no colon, slash or space`);
    }
    if (store.clusters.has(info.name))
      throw new Error(`There are two clusters named "${info.name}"`);
    const cluster = new ClusterState(info);
    store.clusters.set(info.name, cluster);
    this.judge.touch(CLUSTERS_KEY);
    for (const ref of lastKnown) {
      cluster.lastKnown.add(ref);
      this.judge.touch(releaseKey(ref));
    }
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
    const cluster = store.clusters.get(name);
    if (!cluster) return;
    store.clusters.delete(name);
    for (const ref of cluster.lastKnown) this.judge.touch(releaseKey(ref));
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
    if (refs.length > 0) this.onJudged?.(refs.length, busyMs);
    if (refs.length === 0 && !clustersChanged) return;
    for (const listener of this.listeners) this.guard('', () => listener(refs));
  }
}
