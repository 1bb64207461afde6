import { pace } from '@gitops-health/core';

/** A loop that lets the rest of the portal run every few milliseconds. */
export async function forEachPaced<T>(items: Iterable<T>, step: (item: T) => void): Promise<void> {
  for (const item of items) {
    step(item);
    // Most steps cost less than an `await` would.
    const pause = pace();
    if (pause) await pause;
  }
}
