/* eslint-disable @typescript-eslint/no-restricted-imports -- this file builds the fleet */
import type { MessagePort } from 'node:worker_threads';
import {
  loadExtensions,
  parseConditionRules,
  Registry,
  serveApi,
  serveFleet,
  serveWatcher,
  type FleetService,
  type FleetTables,
} from '@gitops-health/core';
import {
  connectThreads,
  forwarding,
  type FleetSetup,
  type MainCalls,
  type WorkerCalls,
} from './threadCalls';

/** Makes the fleet, and answers the main thread. If that fails, every call is rejected with the reason. */
export function serveWorker(
  port: MessagePort,
  { role, id, grace, conditions, extensions }: FleetSetup,
): void {
  const opening = open();
  opening.catch(() => undefined);
  const main = connectThreads<MainCalls, WorkerCalls>(port, opening);

  async function open(): Promise<WorkerCalls> {
    const name = 'gitopsHealth.conditions';
    const registry = new Registry([
      ...(await loadExtensions(extensions)),
      { name, conditions: await parseConditionRules(conditions, name) },
    ]);
    const options = { grace, registry };
    const tables = forwarding<FleetTables>(main.tables);
    const service = {
      standalone: (): FleetService => serveFleet(options).service,
      watcher: (): FleetService => serveWatcher(id, tables, options),
      api: (): FleetService => serveApi(tables, options),
    }[role]();
    return {
      ...service,
      addCluster: (spec, hasCredentials) =>
        service.addCluster(
          spec,
          hasCredentials ? refused => main.credentials(spec.name, refused) : undefined,
        ),
    };
  }
}
