import { inspect } from 'node:util';
import { ServiceUnavailableError } from '@backstage/errors';
import { startWorker } from './startWorker';
import { connectThreads, type FleetSetup, type MainCalls, type WorkerCalls } from './threadCalls';

const PING_MS = 5_000;
const PINGS_MISSED = 12;

export class WorkerStoppedError extends ServiceUnavailableError {
  constructor() {
    super('What is known of the clusters is stale: their watcher has stopped, and is restarting.');
  }
}

/** One worker thread, from its start to its end. */
export class FleetThread {
  readonly calls: WorkerCalls;
  /** Resolves with the reason, once every call that was under way has been rejected. */
  readonly ended: Promise<string>;
  readonly terminate: () => Promise<unknown>;

  constructor(setup: FleetSetup, main: MainCalls) {
    const worker = startWorker(setup);
    const calls = connectThreads<WorkerCalls, MainCalls>(worker, main);
    let reason = 'it exited';
    worker.on('error', error => (reason = inspect(error)));

    // It counts pings and not time, since the whole process may have been paused.
    let missed = 0;
    const pings = setInterval(() => {
      const reset = (): number => (missed = 0);
      calls.tools().then(reset, reset);
      if (++missed <= PINGS_MISSED) return;
      reason = 'it has not answered for a minute';
      worker.terminate();
    }, PING_MS).unref();

    this.calls = calls;
    this.terminate = (): Promise<unknown> => worker.terminate();
    this.ended = new Promise(resolve =>
      worker.once('exit', () => {
        clearInterval(pings);
        calls.$close(new WorkerStoppedError());
        resolve(reason);
      }),
    );
  }
}
