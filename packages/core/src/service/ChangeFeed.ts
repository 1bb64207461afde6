import { maskSecrets } from '../util/mask';
import { pace } from '../util/pace';
import { Fleet, type FleetOptions } from '../fleet/Fleet';
import type { FleetChanges, FleetEvent } from './FleetService';

const BATCH_SIZE = 100;

/** Makes a fleet, and gives its changes in batches. A release that changes again before it is read is sent once. */
export class ChangeFeed {
  readonly fleet: Fleet;
  readonly batches = this.generate();
  /** The clusters whose first lists the reader has in full. */
  syncedClusters = new Set<string>();
  private refs?: Set<string>;
  private events: FleetEvent[] = [];
  private waiting: (() => void)[] = [];
  private wake?: () => void;
  private isStopped = false;

  constructor(options: FleetOptions) {
    this.fleet = new Fleet({
      ...options,
      onError: (error, ref) =>
        this.add({ type: 'error', ref, message: maskSecrets(error.stack ?? error.message) }),
      onJudged: (count, milliseconds) => this.add({ type: 'judged', count, milliseconds }),
    });
    this.fleet.onChange(refs => {
      const changed = (this.refs ??= new Set());
      refs.forEach(ref => changed.add(ref));
      this.wake?.();
    });
  }

  add(event: FleetEvent): void {
    this.events.push(event);
    this.wake?.();
  }

  /** Resolves when the reader has applied every change so far. */
  async delivered(): Promise<void> {
    if (this.isStopped) return;
    await new Promise<void>(resolve => {
      this.waiting.push(resolve);
      this.wake?.();
    });
  }

  stop(): void {
    this.isStopped = true;
    this.waiting.forEach(resolve => resolve());
    this.wake?.();
  }

  // The code after a `yield` runs when the reader asks again, and so has applied that batch.
  private async *generate(): AsyncGenerator<FleetChanges, undefined> {
    while (!this.isStopped) {
      const { refs, events, waiting } = this;
      if (!refs && events.length + waiting.length === 0) {
        await new Promise<void>(resolve => (this.wake = resolve));
        continue;
      }
      [this.refs, this.events, this.waiting] = [undefined, [], []];
      const synced = this.fleet.freshness().filter(cluster => cluster.synced);
      const queue = [...(refs ?? [])];
      while (queue.length > 0) {
        yield this.describe(queue.splice(0, BATCH_SIZE));
        await pace();
      }
      this.syncedClusters = new Set(synced.map(({ name }) => name));
      if (refs || events.length > 0) {
        yield {
          releases: [],
          statuses: [],
          removed: [],
          verdictsChanged: refs !== undefined,
          events,
        };
      }
      waiting.forEach(resolve => resolve());
    }
  }

  private describe(refs: string[]): FleetChanges {
    const changes: FleetChanges = {
      releases: [],
      statuses: [],
      removed: [],
      verdictsChanged: true,
      events: [],
    };
    for (const ref of refs) {
      const release = this.fleet.identity(ref);
      const status = this.fleet.status(ref);
      if (release) changes.releases.push(release);
      else if (status) changes.statuses.push([ref, status]);
      else changes.removed.push(ref);
    }
    return changes;
  }
}
