import { setTimeout as delay } from 'node:timers/promises';

/** Waits, but no longer than until `signal` aborts. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await delay(ms, undefined, { signal }).catch(() => undefined);
}

/** A controller that aborts with its parent. Abort it when done, to unhook it from the parent. */
export function childController(parent?: AbortSignal): AbortController {
  const child = new AbortController();
  if (parent?.aborted) child.abort(parent.reason);
  const follow = (): void => child.abort(parent?.reason);
  parent?.addEventListener('abort', follow);
  child.signal.addEventListener('abort', () => parent?.removeEventListener('abort', follow));
  return child;
}

/** Stops waiting for `work` when `signal` aborts, whether or not the work heeds it. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Lets calls that overlap share one run of `work`. */
export function singleFlight<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  return () => {
    running ??= work().finally(() => {
      running = undefined;
    });
    return running;
  };
}

/** A sleep that others can cut short. A `wake` while nobody sleeps ends the next sleep. */
export class Alarm {
  private rung = false;
  private sleeper?: AbortController;

  wake(): void {
    this.rung = true;
    this.sleeper?.abort();
  }

  async sleep(ms: number, signal: AbortSignal): Promise<void> {
    if (!this.rung) {
      const sleeper = childController(signal);
      this.sleeper = sleeper;
      await sleep(ms, sleeper.signal);
      sleeper.abort();
    }
    this.rung = false;
  }
}
