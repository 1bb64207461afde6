// It runs on the portal's main thread.
import { constants, PerformanceObserver } from 'node:perf_hooks';

export interface Stall {
  /** The longest time between two turns of the event loop, by the clock. */
  ms: number;
  /** The most CPU that the main thread used between two turns: what an idle machine would show. */
  cpuMs: number;
  /** The same, of the gaps in which V8 did no part of a full collection. */
  cpuMsWithoutGc: number;
}

const TICK_MS = 2;

export function inMs({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000;
}

/** Gives a function that ends the watch. */
export function watchStalls(): () => Stall {
  const now = () => ({ at: performance.now(), cpuMs: inMs(process.threadCpuUsage()) });
  const gaps: { from: number; to: number; cpuMs: number }[] = [];
  const collections: number[] = [];
  const observer = new PerformanceObserver(list => {
    for (const { detail, startTime } of list.getEntries()) {
      const { kind } = detail as { kind: number };
      if (kind !== constants.NODE_PERFORMANCE_GC_MINOR) collections.push(startTime);
    }
  });
  observer.observe({ type: 'gc' });
  let last = now();
  const timer = setInterval(() => {
    const tick = now();
    if (tick.at - last.at > 2 * TICK_MS)
      gaps.push({ from: last.at, to: tick.at, cpuMs: tick.cpuMs - last.cpuMs });
    last = tick;
  }, TICK_MS);
  return () => {
    clearInterval(timer);
    observer.disconnect();
    const most = (all: number[]): number => all.reduce((a, b) => Math.max(a, b), TICK_MS);
    const own = gaps.filter(({ from, to }) => !collections.some(at => from <= at && at <= to));
    return {
      ms: most(gaps.map(({ from, to }) => to - from)),
      cpuMs: most(gaps.map(({ cpuMs }) => cpuMs)),
      cpuMsWithoutGc: most(own.map(({ cpuMs }) => cpuMs)),
    };
  };
}
