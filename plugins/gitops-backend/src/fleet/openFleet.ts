import type { LoggerService } from '@backstage/backend-plugin-api';
import type { FleetService } from '@gitops-health/core';
import { Supervisor } from './Supervisor';
import type { FleetSetup } from './threadCalls';

/** Runs the fleet in a worker thread, and in a new one whenever that ends. Rejects if it cannot start. */
export async function openFleet(setup: FleetSetup, logger: LoggerService): Promise<FleetService> {
  const supervisor = new Supervisor(setup, logger);
  const own: Partial<FleetService> = {
    addCluster: (spec, credentials) => supervisor.addCluster(spec, credentials),
    removeCluster: name => supervisor.removeCluster(name),
    nextChanges: () => supervisor.nextChanges(),
    start: () => supervisor.start(),
    stop: () => supervisor.stop(),
  };
  const fleet = new Proxy(own as FleetService, {
    get: (_, name: keyof FleetService | 'then') =>
      name === 'then'
        ? undefined
        : (own[name] ??
          (async (...args: unknown[]): Promise<unknown> =>
            Reflect.apply((await supervisor.thread()).calls[name], undefined, args))),
  });
  await fleet.tools().catch(async error => {
    await fleet.stop();
    throw error;
  });
  return fleet;
}
