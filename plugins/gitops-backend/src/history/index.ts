import { type ActionName, parseRef } from '@gitops-health/plugin-gitops-common';
import type { PluginContext } from '../context';
import type { ApiRouter } from '../http/createApiRouter';
import { errorMessage } from '../database/errorMessage';
import { CapturedEvidence } from './CapturedEvidence';
import { HistoryQueries } from './HistoryQueries';
import { HistoryReader } from './HistoryReader';
import { HistoryWriter } from './HistoryWriter';
import { Recorder } from './Recorder';
import { deleteExpired } from './retention';
import { addHistoryRoutes } from './router';
import { WriteBuffer } from './WriteBuffer';

// By then the clusters are known, and a catalog that starts empty has filled.
const UPKEEP = {
  scope: 'local',
  initialDelay: { minutes: 2 },
  frequency: { minutes: 10 },
  timeout: { minutes: 5 },
} as const;

export interface Recording {
  /** Records what somebody has asked for in the portal. */
  recordAction(ref: string, action: ActionName, startedBy: string, at: number): void;
  stop(): Promise<void>;
}

/**
 * Records what this backend watches, and the actions that it runs. It needs no database to succeed.
 *
 * @param watcher - Its id, if it may write only the clusters whose leases it holds.
 */
export async function startRecording(context: PluginContext, watcher?: string): Promise<Recording> {
  const { settings, database, metrics, logger } = context;
  const writer = new HistoryWriter(database, settings.history.maxEntriesPerRelease, watcher);
  const recorder = settings.role === 'api' ? undefined : await startRecorder(context, writer);
  // One buffer keeps an action before the changes that follow from it.
  const buffer =
    recorder?.buffer ?? new WriteBuffer({ write: batch => writer.record(batch), logger });
  metrics
    .createObservableGauge('gitops.history.unwritten', {
      description: 'Changes that wait in memory for the database',
    })
    .addCallback(result => result.observe(buffer.size));
  return {
    recordAction(ref, action, startedBy, at): void {
      const seen = { cluster: parseRef(ref)?.cluster ?? '', watchedSince: Date.now(), view: {} };
      buffer.push({ ref, at, ...seen, action: { action, startedBy } });
      buffer.flush();
    },
    stop: () => (recorder ?? buffer).stop(),
  };
}

async function startRecorder(context: PluginContext, writer: HistoryWriter): Promise<Recorder> {
  const { database, scheduler, logger } = context;
  const recorder = new Recorder(context, { reader: new HistoryReader(database), writer });
  recorder.start();
  await scheduler.scheduleTask({
    ...UPKEEP,
    id: 'gitops-history-sweep',
    fn: () =>
      recorder.sweep().catch(error => {
        logger.warn(`The search for removed releases is put off: ${errorMessage(error)}`);
      }),
  });
  return recorder;
}

/** Adds the routes, and deletes what has expired. */
export async function serveHistory(
  context: PluginContext,
  router: ApiRouter,
): Promise<HistoryQueries> {
  const reader = new HistoryReader(context.database);
  const captured = new CapturedEvidence(reader, context.claims);
  context.queries.useCapturedEvidence(report => captured.of(report));
  await scheduleRetention(context);
  const history = new HistoryQueries(context, reader);
  addHistoryRoutes(router, context.access, history);
  return history;
}

async function scheduleRetention(context: PluginContext): Promise<void> {
  const { scheduler, settings, fleet, database, logger } = context;
  let isScheduled = false;
  const schedule = async (): Promise<void> => {
    if (isScheduled) return;
    await scheduler.scheduleTask({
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
    isScheduled = true;
  };
  // Registering a global task needs the database, so a local one retries that.
  await scheduler.scheduleTask({
    ...UPKEEP,
    id: 'gitops-schedule-retention',
    fn: () =>
      schedule().catch(error => {
        logger.warn(`The deletion of old history is put off: ${errorMessage(error)}`);
      }),
  });
}
