import { setImmediate as nextTurn } from 'node:timers/promises';
import { BATCH_SIZE, type PluginDatabase } from '../database/PluginDatabase';

/**
 * Deletes what is older than `cutoff`, in small steps. The state of a release that still exists
 * stays, since the next transition is compared with it.
 */
export async function deleteExpired(
  database: PluginDatabase,
  options: { cutoff: number; watchedClusters: string[]; signal?: AbortSignal },
): Promise<void> {
  const { cutoff, watchedClusters, signal } = options;
  const knex = await database.client();
  const inSteps = async (step: () => Promise<number>): Promise<void> => {
    while (!signal?.aborted && (await step()) > 0) await nextTurn();
  };

  await inSteps(async () => {
    const expired = knex('entries')
      .select('subject_id', 'seq')
      .where('recorded_at', '<', cutoff)
      .limit(BATCH_SIZE);
    return knex('entries').whereIn(['subject_id', 'seq'], expired).delete();
  });

  await inSteps(() =>
    database.transaction(async tx => {
      const ids: string[] = await tx('subjects')
        .where('updated_at', '<', cutoff)
        .where(gone => gone.whereNotNull('removed_at').orWhereNotIn('cluster', watchedClusters))
        .orderBy('id')
        .limit(BATCH_SIZE)
        .forUpdate()
        .pluck('id');
      for (const table of ['entries', 'holders', 'alarms']) {
        await tx(table).whereIn('subject_id', ids).delete();
      }
      return tx('subjects').whereIn('id', ids).delete();
    }),
  );

  await knex('outbox').where('created_at', '<', cutoff).delete();
  await knex('notices')
    .where('leased_until', '<', cutoff)
    .whereNotIn('id', knex('alarms').select('notice_id'))
    .whereNotIn('id', knex('outbox').select('notice_id'))
    .delete();
}
