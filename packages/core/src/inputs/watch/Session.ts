import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { Discovery } from '../api/Discovery';
import type { Transport } from '../api/Transport';
import { abortable, Alarm, childController } from '../async';
import { ClusterError, statusOf } from '../../util/errors';
import { valueAt } from '../json';
import type { WatchTiming } from './timing';

const LISTS_AT_ONCE = 8;

/** One stretch of time in which a cluster answers. After an outage, a new one lists all again. */
export class Session {
  readonly discovery: Discovery;
  readonly limitLists = pLimit(LISTS_AT_ONCE);
  private readonly life: AbortController;
  private connections: AbortController;
  private readonly nextCheck = new Alarm();
  private readonly lost = new AbortController();
  private failure?: { since: number; error: unknown };

  constructor(
    readonly transport: Transport,
    private readonly timing: WatchTiming,
    stopped: AbortSignal,
  ) {
    this.life = sharedController(stopped);
    this.connections = sharedController(this.signal);
    this.discovery = new Discovery(transport, this.signal);
  }

  get signal(): AbortSignal {
    return this.life.signal;
  }

  /** Aborts also when the connections that are open now are given up as silent. */
  get connectionSignal(): AbortSignal {
    return this.connections.signal;
  }

  /** The last check has failed, and the grace period runs. */
  get isFailing(): boolean {
    return this.failure !== undefined;
  }

  /** Throws unless a Kubernetes API server answers and accepts the credentials. */
  async check(answerMs = this.timing.answerMs): Promise<void> {
    const { signal, transport } = this;
    const request = { path: '/api', lasting: true, answerMs, silenceMs: answerMs, signal };
    const answer = await transport.json(request).catch(error => {
      if (statusOf(error) === 404) return undefined;
      throw error;
    });
    if (!Array.isArray(valueAt(answer, 'versions'))) {
      throw new ClusterError(`${transport.connection.server} is not a Kubernetes API server.`, 404);
    }
  }

  /** A request has failed in a way that may concern the whole cluster. */
  suspect(): void {
    this.nextCheck.wake();
  }

  /** A watch has been away for the grace period. If the checks fail too, so has the cluster. */
  watchLost(): void {
    if (this.failure) this.lost.abort(this.failure.error);
  }

  /** Checks the cluster until it has been away for the grace period, and then throws why. */
  monitor(onHeard: () => void): Promise<void> {
    return abortable(this.keepChecking(onHeard), this.lost.signal);
  }

  end(): void {
    this.life.abort();
    this.transport.dropIdleConnections();
  }

  private async keepChecking(onHeard: () => void): Promise<void> {
    const { graceMs, heartbeatMs, answerMs } = this.timing;
    let wait = heartbeatMs;
    for (;;) {
      await this.nextCheck.sleep(wait, this.signal);
      if (this.signal.aborted) return;
      try {
        await this.check(this.failure ? graceMs : answerMs);
        onHeard();
        [this.failure, wait] = [undefined, heartbeatMs];
      } catch (error) {
        if (statusOf(error) === 429) {
          wait = Math.max(heartbeatMs, (error as ClusterError).retryAfterMs ?? 0);
          continue;
        }
        if (!this.failure && statusOf(error) === undefined) this.reconnect();
        this.failure = { since: this.failure?.since ?? performance.now(), error };
        if (performance.now() - this.failure.since >= graceMs) throw error;
        wait = graceMs / 5;
      }
    }
  }

  /** The check's connection is as old as those of the watches: if it has died, so have they. */
  private reconnect(): void {
    const old = this.connections;
    this.connections = sharedController(this.signal);
    this.transport.dropIdleConnections();
    old.abort();
  }
}

function sharedController(parent: AbortSignal): AbortController {
  const controller = childController(parent);
  setMaxListeners(0, controller.signal);
  return controller;
}
