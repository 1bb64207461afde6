import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { withDeadline } from '../util/withDeadline';
import { errorMessage } from '../database/errorMessage';
import type { Observation } from './Observation';

export interface BufferLimits {
  observations: number;
  bytes: number;
}

const BUFFER_LIMITS: BufferLimits = { observations: 20_000, bytes: 32 * 2 ** 20 };

/** SQLite blocks the event loop for a whole transaction: about 0.2 ms for each observation. */
const BATCH_SIZE = 25;
const WRITE_DEADLINE_MS = 30_000;
const MAX_RETRY_MS = 5_000;

interface Item {
  observation: Observation;
  bytes: number;
  /** Its logs are still being read. */
  capturing: boolean;
}

/** Holds observations until the database has them, and keeps each release's in their order. */
export class WriteBuffer {
  private items: Item[] = [];
  private bytes = 0;
  private failures = 0;
  private writing?: Promise<void>;
  private warnedOfFull = false;
  private readonly stopping = new AbortController();

  constructor(
    private readonly options: {
      write(batch: Observation[]): Promise<unknown>;
      logger: LoggerService;
      limits?: BufferLimits;
    },
  ) {}

  get size(): number {
    return this.items.length;
  }

  get isFull(): boolean {
    const { observations, bytes } = this.options.limits ?? BUFFER_LIMITS;
    return this.items.length >= observations || this.bytes >= bytes;
  }

  /** @param completed - The same with its logs, to wait for. It must settle soon, and not reject. */
  push(observation: Observation, completed?: Promise<Observation>): void {
    const item: Item = { observation, bytes: 0, capturing: completed !== undefined };
    this.items.push(item);
    this.weigh(item);
    completed?.then(withLogs => {
      Object.assign(item, { observation: withLogs, capturing: false });
      this.weigh(item);
      this.flush();
    });
  }

  /** Starts writing, and resolves once all that is ready has been written. It never rejects. */
  flush(): Promise<void> {
    this.writing ??= this.writeAll();
    return this.writing;
  }

  /** Makes a last attempt, without waiting for logs. */
  async stop(): Promise<void> {
    for (const item of this.items) item.capturing = false;
    this.stopping.abort();
    await withDeadline(this.flush(), MAX_RETRY_MS).catch(() => {});
    if (this.size > 0) this.options.logger.warn(`Stopped with ${this.size} changes unrecorded`);
  }

  private weigh(item: Item): void {
    const bytes = JSON.stringify(item.observation).length;
    this.bytes += bytes - item.bytes;
    item.bytes = bytes;
  }

  private async writeAll(): Promise<void> {
    const { signal } = this.stopping;
    for (;;) {
      // Lets others run: SQLite's driver never yields by itself.
      await nextTurn();
      const batch = this.nextBatch();
      if (batch.size === 0) break;
      if (await this.tryToWrite(batch)) continue;
      if (signal.aborted) break;
      const pause = Math.min(100 * 2 ** this.failures, MAX_RETRY_MS);
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
    this.writing = undefined;
  }

  private nextBatch(): Set<Item> {
    const batch = new Set<Item>();
    const heldBack = new Set<string>();
    for (const item of this.items) {
      const { ref } = item.observation;
      if (item.capturing) heldBack.add(ref);
      else if (!heldBack.has(ref)) batch.add(item);
      if (batch.size === BATCH_SIZE) break;
    }
    return batch;
  }

  private async tryToWrite(batch: Set<Item>): Promise<boolean> {
    const { write, logger } = this.options;
    try {
      const observations = [...batch].map(item => item.observation);
      await withDeadline(write(observations), WRITE_DEADLINE_MS);
    } catch (error) {
      if (this.failures++ === 0) {
        logger.warn(`History is kept in memory until it can be written: ${errorMessage(error)}`);
      }
      if (this.isFull && !this.warnedOfFull) {
        this.warnedOfFull = true;
        logger.error('The history buffer is full. Of further changes, only the last is recorded.');
      }
      return false;
    }
    if (this.failures > 0) logger.info(`History is being written again: ${this.size} changes wait`);
    this.failures = 0;
    this.warnedOfFull = false;
    this.items = this.items.filter(item => !batch.has(item));
    for (const item of batch) this.bytes -= item.bytes;
    return true;
  }
}
