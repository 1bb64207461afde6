import type { LoggerService } from '@backstage/backend-plugin-api';
import type { FleetService, FleetTables } from '@gitops-health/core';
import { Supervisor } from './Supervisor';
import { forwarding, type FleetSetup } from './threadCalls';

/** Runs the fleet in a worker thread, and in a new one whenever that ends. Rejects if it cannot start. */
export async function openFleet(
  setup: FleetSetup,
  tables: FleetTables,
  logger: LoggerService,
): Promise<FleetService> {
  const supervisor = new Supervisor(setup, tables, logger);
  const fleet = forwarding<FleetService>(
    async (method, args) =>
      Reflect.apply((await supervisor.thread()).calls[method], undefined, args),
    {
      addCluster: (spec, credentials) => supervisor.addCluster(spec, credentials),
      removeCluster: name => supervisor.removeCluster(name),
      nextChanges: () => supervisor.nextChanges(),
      start: () => supervisor.start(),
      stop: () => supervisor.stop(),
    },
  );
  await fleet.tools().catch(async error => {
    await fleet.stop();
    throw error;
  });
  return fleet;
}
