import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  maskSecrets,
  type AddedCluster,
  type ClusterSpec,
  type CredentialCallback,
  type FleetChanges,
  type FleetTables,
} from '@gitops-health/core';
import { withDeadline } from '../util/withDeadline';
import { FleetThread, WorkerStoppedError } from './FleetThread';
import type { FleetSetup, MainCalls } from './threadCalls';

/** A call waits this long for a new worker. */
const RESTART_WAIT_MS = 10_000;
const MAX_PAUSE_MS = 60_000;
/** After a worker that lived this long, the next starts with no pause. */
const STABLE_MS = 5 * 60_000;
const STOP_WAIT_MS = 5_000;

/** Starts a new worker whenever one ends, and remembers what that must be told. */
export class Supervisor {
  private readonly clusters = new Map<string, [ClusterSpec, CredentialCallback?]>();
  private readonly refs = new Set<string>();
  private readonly stopping = new AbortController();
  private newest: FleetThread;
  /** Set from the end of one worker until the next has its clusters. */
  private restarting?: Promise<void>;
  private replacing?: Promise<void>;
  private isStarted = false;
  private pauseMs = 0;

  constructor(
    private readonly setup: FleetSetup,
    private readonly tables: FleetTables,
    private readonly logger: LoggerService,
  ) {
    this.newest = this.startThread();
  }

  async thread(): Promise<FleetThread> {
    if (this.restarting) {
      await withDeadline(this.restarting, RESTART_WAIT_MS).catch(() => {
        throw new WorkerStoppedError();
      });
    }
    return this.newest;
  }

  async addCluster(spec: ClusterSpec, credentials?: CredentialCallback): Promise<AddedCluster> {
    const { calls } = await this.thread();
    this.clusters.set(spec.name, [spec, credentials]);
    return calls.addCluster(spec, Boolean(credentials)).catch(error => {
      this.clusters.delete(spec.name);
      throw error;
    });
  }

  async removeCluster(name: string): Promise<void> {
    await (await this.thread()).calls.removeCluster(name);
    this.clusters.delete(name);
  }

  async start(): Promise<void> {
    this.isStarted = true;
    await (await this.thread()).calls.start();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await withDeadline(this.newest.calls.stop(), STOP_WAIT_MS).catch(() => undefined);
    await this.newest.terminate();
  }

  async nextChanges(): Promise<FleetChanges | undefined> {
    while (!this.stopping.signal.aborted) {
      const thread = this.newest;
      try {
        const changes = await thread.calls.nextChanges();
        changes?.releases.forEach(({ ref }) => this.refs.add(ref));
        changes?.removed.forEach(ref => this.refs.delete(ref));
        return changes;
      } catch (error) {
        if (!(error instanceof WorkerStoppedError)) await thread.terminate();
        await thread.ended;
        await this.replacing;
      }
      // The worker may have ended before it told of the releases of a cluster that was removed.
      const removed = [...this.refs].filter(ref => !this.clusters.has(ref.split(':')[0]));
      removed.forEach(ref => this.refs.delete(ref));
      if (removed.length > 0) {
        return { releases: [], verdicts: [], removed, verdictsChanged: true, events: [] };
      }
    }
    return undefined;
  }

  private startThread(): FleetThread {
    const main: MainCalls = {
      credentials: (cluster, refused) => this.clusters.get(cluster)![1]!(refused),
      tables: (method, args) => Reflect.apply(this.tables[method], this.tables, args),
    };
    const thread = new FleetThread(this.setup, main);
    const startedAt = Date.now();
    thread.ended.then(reason => {
      if (this.stopping.signal.aborted) return;
      if (Date.now() - startedAt > STABLE_MS) this.pauseMs = 0;
      this.logger.error(`The worker thread has ended, and is restarted: ${maskSecrets(reason)}`);
      this.replacing = this.replace();
      this.restarting = this.replacing.then(() => this.restore(this.newest));
    });
    return thread;
  }

  /** Each worker lists every cluster again, so one that keeps dying must not do that at full speed. */
  private async replace(): Promise<void> {
    const { signal } = this.stopping;
    await sleep(this.pauseMs, undefined, { signal }).catch(() => undefined);
    this.pauseMs = Math.min(2 * this.pauseMs + 1_000, MAX_PAUSE_MS);
    if (!signal.aborted) this.newest = this.startThread();
  }

  /** Until this is done, the mirror still has the statuses that the last worker sent. */
  private async restore({ calls, terminate, ended }: FleetThread): Promise<void> {
    try {
      for (const [name, [given, credentials]] of this.clusters) {
        const lastKnown = [...this.refs].filter(ref => ref.startsWith(`${name}:`));
        const spec = { ...given, lastKnown };
        await calls.addCluster(spec, Boolean(credentials)).catch(error => {
          const source = { type: 'unusable', message: toError(error).message } as const;
          return calls.addCluster({ ...spec, source }, false);
        });
      }
      await calls.settle();
      if (this.isStarted) await calls.start();
      this.restarting = undefined;
    } catch {
      await terminate();
      await ended;
      if (!this.stopping.signal.aborted) await this.restarting;
    }
  }
}
