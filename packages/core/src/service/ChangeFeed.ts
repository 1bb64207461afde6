import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { memoize } from '../util/collections';
import { maskSecrets } from '../util/mask';
import { pace } from '../util/pace';
import { Fleet, type FleetOptions } from '../fleet/Fleet';
import type { ReleaseIdentity } from '../fleet/identity';
import type { FleetChanges, FleetEvent } from './FleetService';

/** In releases and their objects. The reader takes in a batch in one step. */
const BATCH_SIZE = 300;

/** Makes a fleet, and gives its changes in batches. A release that changes again before it is read is sent once. */
export class ChangeFeed {
  readonly fleet: Fleet;
  readonly batches = this.generate();
  /** The clusters whose first lists the reader has in full. */
  syncedClusters = new Set<string>();
  /** A digest of each identity that the reader has. */
  private readonly sent = new Map<string, string>();
  private refs?: Set<string>;
  private events: FleetEvent[] = [];
  private waiting: (() => void)[] = [];
  private wake?: () => void;
  private isStopped = false;

  constructor(options: FleetOptions) {
    this.fleet = new Fleet({
      ...options,
      onError: (error, ref) => this.add(errorEvent(error, ref)),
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
      const queue = [...(refs ?? [])].reverse();
      const hasReleases = queue.length > 0;
      while (queue.length > 0) {
        yield { ...this.takeBatch(queue), events: events.splice(0) };
        await pace();
      }
      const names = new Set(synced.map(({ name }) => name));
      const isAllTold = hasReleases && isDeepStrictEqual(names, this.syncedClusters);
      this.syncedClusters = names;
      if (!isAllTold && (refs || events.length > 0)) {
        yield { ...emptyBatch(), verdictsChanged: refs !== undefined, events };
      }
      waiting.forEach(resolve => resolve());
    }
  }

  /** Takes refs from the end of the queue. */
  private takeBatch(queue: string[]): FleetChanges {
    const batch = emptyBatch();
    for (let size = 0; size < BATCH_SIZE && queue.length > 0; size += 1) {
      const ref = queue.pop()!;
      const verdict = this.fleet.verdictOf(ref);
      if (!verdict) {
        this.sent.delete(ref);
        batch.removed.push(ref);
        continue;
      }
      batch.verdicts.push(verdict);
      const release = this.fleet.identity(ref);
      if (!release) continue;
      const digest = digestOf(release);
      if (digest === this.sent.get(ref)) continue;
      this.sent.set(ref, digest);
      batch.releases.push(release);
      size += release.objects.length;
    }
    return batch;
  }
}

export function errorEvent(error: Error, ref: string): FleetEvent {
  return { type: 'error', ref, message: maskSecrets(error.stack ?? error.message) };
}

function emptyBatch(): FleetChanges {
  return { releases: [], verdicts: [], removed: [], verdictsChanged: true, events: [] };
}

function hashOf(value: unknown): string {
  return hash('sha1', JSON.stringify(value), 'base64');
}

/** A large release keeps the same list until it changes. */
const hashOfObjects = memoize<object, string>(hashOf);

function digestOf({ status, objects, ...rest }: ReleaseIdentity): string {
  return hashOf([rest, hashOfObjects(objects)]);
}
