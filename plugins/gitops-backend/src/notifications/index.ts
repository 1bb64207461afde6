import type { PluginContext } from '../context';
import { errorMessage } from '../database/errorMessage';
import type { PluginDatabase } from '../database/PluginDatabase';
import { Dispatcher } from './Dispatcher';
import { Outbox } from './Outbox';
import { suspectOf, type SuspectSources } from './suspect';

/** Starts sending the notices that recorded transitions leave in the outbox. */
export async function startNotifications(
  context: Pick<PluginContext, 'settings' | 'scheduler' | 'notifications' | 'logger'> &
    SuspectSources,
  database: PluginDatabase,
): Promise<void> {
  const { settings, scheduler, notifications, logger } = context;
  if (!settings.notifications.enabled) return;
  const dispatcher = new Dispatcher({
    outbox: new Outbox(database),
    notifications,
    logger,
    suspectOf: (alarm, waitMs) => suspectOf(context, alarm, waitMs).catch(() => undefined),
  });
  let failing = false;
  await scheduler.scheduleTask({
    id: 'gitops-send-notices',
    // A global task that dies with its replica would block every notice until its timeout.
    scope: 'local',
    frequency: { seconds: 2 },
    timeout: { minutes: 2 },
    fn: async signal => {
      try {
        await dispatcher.dispatch(signal);
        failing = false;
      } catch (error) {
        if (!failing) logger.warn(`Notices wait for the database: ${errorMessage(error)}`);
        failing = true;
      }
    },
  });
}
