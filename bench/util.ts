import { eventually } from '../e2e/harness';

const PATIENCE_MS = 10 * 60_000;
const REMINDER_MS = 30_000;

const startedAt = performance.now();

/** Progress goes to standard error: standard output holds the figures alone. */
export function say(what: string): void {
  console.error(`${((performance.now() - startedAt) / 1000).toFixed(0).padStart(5)} s  ${what}`);
}

/** Repeats `check` until it stops throwing. In a long wait, it says what is amiss. */
export function until<T>(check: () => Promise<T>, intervalMs = 200): Promise<T> {
  let last = '';
  const reminder = setInterval(() => say(`Waiting: ${last.slice(0, 300)}`), REMINDER_MS);
  const noting = (): Promise<T> =>
    check().catch(error => {
      last = error.message;
      throw error;
    });
  return eventually(noting, { timeoutMs: PATIENCE_MS, intervalMs }).finally(() =>
    clearInterval(reminder),
  );
}

export async function inParallel<T>(
  workers: number,
  items: Iterable<T>,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const queue = items[Symbol.iterator]();
  const worker = async (): Promise<void> => {
    for (let next = queue.next(); !next.done; next = queue.next()) await work(next.value);
  };
  await Promise.all(Array.from({ length: workers }, worker));
}

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export interface Spread {
  p50: number;
  p95: number;
  count: number;
}

export function spreadOf(samples: number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  return { p50: at(0.5), p95: at(0.95), count: sorted.length };
}

/**
 * Times each of the calls `count` times. They take short turns in a random order, so that whatever
 * else happens on the machine falls on all alike. In a turn, every client makes the same kind of call.
 */
export async function inTurns(
  calls: (() => Promise<unknown>)[],
  count: number,
  clients = 1,
): Promise<Spread[]> {
  const perTurn = clients === 1 ? 1 : Math.min(count, 5 * clients);
  const takers = calls.map(call => ({ call, samples: [] as number[], place: 0 }));
  for (let made = 0; made + perTurn <= count; made += perTurn) {
    for (const taker of takers) taker.place = Math.random();
    for (const { call, samples } of takers.toSorted((a, b) => a.place - b.place)) {
      await inParallel(clients, Array(perTurn), async () => samples.push(await timed(call)));
    }
  }
  return takers.map(({ samples }) => spreadOf(samples));
}

/** A figure from a wrong answer would mean nothing. */
export function ensure(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
