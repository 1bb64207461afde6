// These run inside the portal's process.
import { subscribe } from 'node:diagnostics_channel';
import type { ClientRequest } from 'node:http';
import { Session } from 'node:inspector/promises';

export interface Stall {
  /** The longest time between two turns of the event loop, by the clock. */
  ms: number;
  /** The most CPU that the main thread used between two turns: what an idle machine would show. */
  cpuMs: number;
}

const TICK_MS = 2;
/** A path that names a resource: not discovery, and not the check that the server answers. */
const RESOURCE_PATH = /^\/(api\/v1|apis\/[^/]+\/[^/?]+)\/\w/;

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

/** Counts every request for Kubernetes objects by any plugin, but for the renewal of a watch. */
export function countKubernetesRequests(): () => number {
  let count = 0;
  const onRequest = (message: unknown): void => {
    const { path } = (message as { request: Pick<ClientRequest, 'path'> }).request;
    if (RESOURCE_PATH.test(path) && !path.includes('watch=true')) count += 1;
  };
  subscribe('http.client.request.start', onRequest);
  subscribe('undici:request:create', onRequest);
  return () => count;
}

/** In megabytes, after a full collection, with what Buffers hold. It needs `--expose-gc`. */
export function liveHeap(): number {
  // The second pass takes what the first one's finalizers let go.
  for (let pass = 0; pass < 2; pass++) gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** Gives a function that ends the profile. */
export async function startProfile(): Promise<() => Promise<object>> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  return async () => {
    const { profile } = await session.post('Profiler.stop');
    session.disconnect();
    return profile;
  };
}
