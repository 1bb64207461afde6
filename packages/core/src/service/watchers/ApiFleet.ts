import { FleetReader } from '../../fleet/FleetReader';
import type { Registry } from '../../fleet/Registry';
import { Alarm, singleFlight } from '../../inputs/async';
import type { ClusterInfo } from '../../store/ClusterSink';
import type { Settings } from '../../store/settings';
import { messageOf } from '../../util/errors';
import { maskSecrets } from '../../util/mask';
import { errorEvent } from '../ChangeFeed';
import type { FleetChanges, FleetEvent } from '../FleetService';
import type { FleetTables } from './FleetTables';
import { FollowedCluster, type Batch } from './FollowedCluster';
import { RowCache } from './RowCache';
import { storedState } from './storedState';

const POLL_MS = 200;

/** Follows what the watchers write, and reads it on demand. */
export class ApiFleet {
  readonly clusters = new Map<string, FollowedCluster>();
  readonly batches = this.generate();
  private readonly cache: RowCache;
  private readonly alarm = new Alarm();
  private readonly stopping = new AbortController();
  private readonly removed: string[] = [];
  private readonly events: FleetEvent[] = [];
  private readonly waiting: (() => void)[] = [];
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly tables: FleetTables,
    private readonly options: { registry: Registry; settings: Settings; clock(): number },
  ) {
    this.cache = new RowCache(tables, options.registry);
  }

  addCluster(info: ClusterInfo, lastKnown: readonly string[] = []): void {
    const { tables, cache } = this;
    const cluster = new FollowedCluster(info, lastKnown, {
      tables,
      cache,
      staleVerdicts: refs =>
        this.read(fleet =>
          refs.map(ref => fleet.verdictOf(ref) ?? { ref, status: 'unknown', causeIds: [] }),
        ),
    });
    this.clusters.set(info.name, cluster);
  }

  removeCluster(name: string): void {
    this.clusters.get(name)?.refs.forEach(ref => this.removed.push(ref));
    this.clusters.delete(name);
  }

  /** `reader` may run several times, and must change nothing. */
  async read<T>(reader: (fleet: FleetReader) => T | Promise<T>): Promise<T> {
    let errors: FleetEvent[] = [];
    const answer = await this.cache.answer(reads => {
      // Those of an earlier round may come from rows that were not loaded yet.
      errors = [];
      const all = [...this.clusters];
      const clusters = new Map(all.map(([name, { state }]) => [name, state]));
      const stale = new Map(
        all.filter(([, { isFresh }]) => !isFresh).map(([name, { refs }]) => [name, refs]),
      );
      const state = storedState({ ...this.options, clusters, stale }, reads);
      return reader(new FleetReader(state, (error, ref) => errors.push(errorEvent(error, ref))));
    });
    errors.forEach(error => this.events.push(error));
    return answer;
  }

  start(): void {
    this.timer = setInterval(() => this.poll().catch(this.onError), POLL_MS);
  }

  stop(): void {
    clearInterval(this.timer);
    this.stopping.abort();
  }

  /** Resolves when the reader has applied all that is known. */
  delivered(): Promise<void> {
    return new Promise(resolve => {
      this.waiting.push(resolve);
      this.alarm.wake();
    });
  }

  readonly poll = singleFlight(async () => {
    const askedAt = performance.now();
    const heads = await this.tables.heads();
    await Promise.all(
      heads.map(head => this.clusters.get(head.cluster)?.follow(head, askedAt).catch(this.onError)),
    );
    this.alarm.wake();
  });

  private readonly onError = (error: unknown): undefined => {
    this.events.push({ type: 'databaseProblem', message: maskSecrets(messageOf(error)) });
    return undefined;
  };

  private async *generate(): AsyncGenerator<FleetChanges, undefined> {
    const { signal } = this.stopping;
    const none: Batch = { releases: [], verdicts: [], removed: [] };
    while (!signal.aborted) {
      const waiting = this.waiting.splice(0);
      let isIdle = true;
      for (const [name, cluster] of this.clusters) {
        if (this.removed.length > 0) break;
        const batch = await cluster.nextBatch().catch(this.onError);
        if (!batch || this.clusters.get(name) !== cluster) continue;
        isIdle = false;
        yield { ...batch, verdictsChanged: true, events: [] };
      }
      const [removed, events] = [this.removed.splice(0), this.events.splice(0)];
      if (removed.length + events.length > 0) {
        yield { ...none, removed, events, verdictsChanged: removed.length > 0 };
      }
      if (!isIdle || removed.length > 0) this.waiting.push(...waiting);
      else {
        waiting.forEach(resolve => resolve());
        // A cluster also becomes stale by time alone.
        await this.alarm.sleep(POLL_MS, signal);
      }
    }
    this.waiting.forEach(resolve => resolve());
  }
}
