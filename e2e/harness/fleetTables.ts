// For tests that run a watcher and an api backend in their own process, on the real PostgreSQL.
import type { FleetService } from '@gitops-health/core';
import createKnex from 'knex';
import { MIGRATIONS } from '../../plugins/gitops-backend/src/database/PluginDatabase';
import { PostgresTables } from '../../plugins/gitops-backend/src/database/PostgresTables';
import { onStop } from './lifetime';
import { startPostgres } from './postgres';

export async function startTables() {
  const { connection } = await startPostgres();
  const knex = createKnex({ client: 'pg', connection: { ...connection, database: 'postgres' } });
  onStop(() => knex.destroy());
  await knex.migrate.latest({ directory: MIGRATIONS });
  return { knex, tables: new PostgresTables({ client: async () => knex }) };
}

/** Reads the changes as the backend does, and gives what it has been told. */
export async function run(service: FleetService, specs: any[]) {
  const told = {
    releases: new Map<string, any>(),
    verdicts: new Map<string, any>(),
    errors: [] as any[],
  };
  (async () => {
    for (let batch; (batch = await service.nextChanges());) {
      batch.releases.forEach(identity =>
        told.releases.set(identity.ref, { ...identity, status: undefined }),
      );
      batch.verdicts.forEach(verdict => told.verdicts.set(verdict.ref, verdict));
      batch.removed.forEach(ref => told.releases.delete(ref) && told.verdicts.delete(ref));
      told.errors.push(...batch.events.filter(({ type }) => /error|database/.test(type)));
    }
  })();
  onStop(() => service.stop());
  for (const spec of specs) await service.addCluster(spec);
  await service.settle();
  await service.start();
  return told;
}
