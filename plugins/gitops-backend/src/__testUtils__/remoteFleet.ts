import { setImmediate } from 'node:timers/promises';
import { serveFleet, type FleetService } from '@gitops-health/core';

/** Stands for another thread: each call yields, and only copies and messages of errors cross. */
export function asRemote(service: FleetService, calls: string[] = []): FleetService {
  const remote = Object.keys(service).map(method => [
    method,
    async (...args: unknown[]) => {
      if (method !== 'nextChanges') calls.push(method);
      const isCallback = (arg: unknown) => method === 'addCluster' && typeof arg === 'function';
      const sent = args.map(arg => (isCallback(arg) ? arg : structuredClone(arg)));
      await setImmediate();
      const answer = await service[method](...sent).catch(({ message }) => {
        throw new Error(message);
      });
      const received = structuredClone(answer);
      await setImmediate();
      return received;
    },
  ]);
  return Object.fromEntries(remote);
}

/** Also gives the fleet itself, which a test feeds, and the calls made so far. */
export function remoteFleet(options?: Parameters<typeof serveFleet>[0]) {
  const { fleet: local, service } = serveFleet(options);
  const calls: string[] = [];
  return { local, calls, fleet: asRemote(service, calls) };
}
