// It runs on the portal's main thread.
export interface Stall {
  /** The longest time between two turns of the event loop, by the clock. */
  ms: number;
  /** The most CPU that the main thread used between two turns: what an idle machine would show. */
  cpuMs: number;
}

const TICK_MS = 2;

export function inMs({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000;
}

/** Gives a function that ends the watch. */
export function watchStalls(): () => Stall {
  const now = (): Stall => ({ ms: performance.now(), cpuMs: inMs(process.threadCpuUsage()) });
  const longest: Stall = { ms: 0, cpuMs: 0 };
  let last = now();
  const timer = setInterval(() => {
    const tick = now();
    longest.ms = Math.max(longest.ms, tick.ms - last.ms);
    longest.cpuMs = Math.max(longest.cpuMs, tick.cpuMs - last.cpuMs);
    last = tick;
  }, TICK_MS);
  return () => {
    clearInterval(timer);
    return longest;
  };
}
