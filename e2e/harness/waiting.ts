import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Repeats `check` until it stops throwing, and gives its result. At the limit, throws its last error. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeoutMs = 120_000, intervalMs = 200 }: { timeoutMs?: number; intervalMs?: number } = {},
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() >= deadline) throw error;
      await sleep(intervalMs);
    }
  }
}

/** Repeats `check` for a while, to show that something does not happen. */
export async function consistently(check: () => unknown, forMs: number): Promise<void> {
  const deadline = Date.now() + forMs;
  while (Date.now() < deadline) {
    await check();
    await sleep(200);
  }
  await check();
}
