import { type DatabaseService, resolvePackagePath } from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';

const STATEMENT_TIMEOUT_MS = 20_000;

/** Rows or values for one statement. SQLite allows 500 terms, and blocks the event loop meanwhile. */
export const BATCH_SIZE = 100;

export const MIGRATIONS = resolvePackagePath('@gitops-health/plugin-gitops-backend', 'migrations');

/** The plugin's database. It is opened and migrated on first use, so the plugin starts without it. */
export class PluginDatabase {
  private opening?: Promise<Knex>;

  constructor(private readonly service: DatabaseService) {}

  client(): Promise<Knex> {
    this.opening ??= this.open().catch(error => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  async transaction<T>(work: (tx: Knex.Transaction) => Promise<T>): Promise<T> {
    const knex = await this.client();
    return knex.transaction(async tx => {
      if (knex.client.dialect === 'postgresql') {
        // A replica that freezes here must not keep its locks from the others.
        await tx.raw(
          `set local statement_timeout = ${STATEMENT_TIMEOUT_MS};
           set local idle_in_transaction_session_timeout = ${STATEMENT_TIMEOUT_MS}`,
        );
      }
      return work(tx);
    });
  }

  private async open(): Promise<Knex> {
    const knex = await this.service.getClient();
    const { dialect } = knex.client;
    if (dialect !== 'postgresql' && dialect !== 'sqlite3') {
      throw new Error(`History needs PostgreSQL or SQLite, but the database is ${dialect}`);
    }
    if (!this.service.migrations?.skip) {
      // In a rolling upgrade, an old replica may start on a schema that a new one has migrated.
      await knex.migrate.latest({ directory: MIGRATIONS, disableMigrationsListValidation: true });
    }
    return knex;
  }
}

export function batchesOf<T>(items: readonly T[], size: number = BATCH_SIZE): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
