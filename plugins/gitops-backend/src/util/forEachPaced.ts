import { pace } from '@gitops-health/core';

// Reading the clock costs more than most steps do.
const STEPS_BETWEEN_LOOKS = 16;

/** A loop that lets the rest of the portal run every few milliseconds. */
export async function forEachPaced<T>(items: Iterable<T>, step: (item: T) => void): Promise<void> {
  let steps = 0;
  for (const item of items) {
    step(item);
    steps += 1;
    const pause = steps % STEPS_BETWEEN_LOOKS === 0 && pace();
    if (pause) await pause;
  }
}
