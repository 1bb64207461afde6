import type { PluginContext } from '../context';
import type { ApiRouter } from '../http/createApiRouter';
import { errorMessage } from './errorMessage';
import { CapturedEvidence } from './CapturedEvidence';
import { HistoryDatabase } from './HistoryDatabase';
import { HistoryQueries } from './HistoryQueries';
import { HistoryReader } from './HistoryReader';
import { HistoryWriter } from './HistoryWriter';
import { Recorder } from './Recorder';
import { deleteExpired } from './retention';
import { addHistoryRoutes } from './router';

/** Starts recording, and adds its routes. It needs no database to succeed. */
export async function setUpHistory(
  context: PluginContext,
  router: ApiRouter,
): Promise<{ database: HistoryDatabase; recorder: Recorder; history: HistoryQueries }> {
  const { settings, claims, queries, lifecycle, metrics } = context;
  const database = new HistoryDatabase(context.database);
  const reader = new HistoryReader(database);
  const writer = new HistoryWriter(database, settings.history.maxEntriesPerRelease);

  const recorder = new Recorder(context, { reader, writer });
  recorder.start();
  lifecycle.addShutdownHook(() => recorder.stop());
  metrics
    .createObservableGauge('gitops.history.unwritten', {
      description: 'Changes that wait in memory for the database',
    })
    .addCallback(result => result.observe(recorder.buffer.size));

  const captured = new CapturedEvidence(reader, claims);
  queries.useCapturedEvidence(report => captured.of(report));

  await scheduleUpkeep(context, database, recorder);
  const history = new HistoryQueries(context, reader);
  addHistoryRoutes(router, context.access, history);
  return { database, recorder, history };
}

async function scheduleUpkeep(
  { scheduler, settings, fleet, logger }: PluginContext,
  database: HistoryDatabase,
  recorder: Recorder,
): Promise<void> {
  const scheduleRetention = (): Promise<void> =>
    scheduler.scheduleTask({
      id: 'gitops-history-retention',
      frequency: { hours: 1 },
      timeout: { minutes: 15 },
      fn: async signal =>
        deleteExpired(database, {
          cutoff: Date.now() - settings.history.maxAge,
          watchedClusters: (await fleet.freshness()).map(cluster => cluster.name),
          signal,
        }),
    });
  let retentionScheduled = false;
  await scheduler.scheduleTask({
    id: 'gitops-history-sweep',
    scope: 'local',
    // By then the clusters are known, and a catalog that starts empty has filled.
    initialDelay: { minutes: 2 },
    frequency: { minutes: 10 },
    timeout: { minutes: 5 },
    fn: async () => {
      try {
        // Registering a global task needs the database, so it is retried from here.
        if (!retentionScheduled) await scheduleRetention();
        retentionScheduled = true;
        await recorder.sweep();
      } catch (error) {
        logger.warn(`The upkeep of the history is put off: ${errorMessage(error)}`);
      }
    },
  });
}
