import { Dispatcher } from '../../notifications/Dispatcher';
import { Outbox } from '../../notifications/Outbox';
import { PluginDatabase } from '../../database/PluginDatabase';
import { HistoryReader } from '../HistoryReader';
import { HistoryWriter } from '../HistoryWriter';
import { subjectId } from '../records';
import { MINUTE, REF, START } from './observations';

export function testLogger(): any {
  return { info: jest.fn(), warn: jest.fn(), error: jest.fn(), debug: jest.fn() };
}

/** One replica's classes on a database. `sent` may be shared with another replica's. */
export function openStore(knex: any, { maxEntries = 200, sent = [] as any[] } = {}) {
  const database = new PluginDatabase({ getClient: async () => knex });
  const reader = new HistoryReader(database);
  const writer = new HistoryWriter(database, maxEntries);
  const logger = testLogger();
  const notifications = { send: jest.fn(async notice => void sent.push(notice)) };
  let now = START;
  const outbox = new Outbox(database);
  const dispatcher = new Dispatcher({ outbox, notifications, logger, clock: () => now });
  return {
    database,
    reader,
    writer,
    logger,
    notifications,
    sent,
    titles: () => sent.map(notice => notice.payload.title),
    /** Each in a write of its own, as they would come in life. */
    async record(...observations: any[]) {
      const refused = [];
      for (const observation of observations) refused.push(...(await writer.record([observation])));
      return refused;
    },
    /** Oldest first, which is how a story reads. */
    async entries(subject: any = { ref: REF }) {
      const entries = await reader.entries([subjectId(subject)], 1000);
      return entries.reverse() as any[];
    },
    async statuses(subject: any = { ref: REF }) {
      const entries = await this.entries(subject);
      return entries.filter(({ outcome }) => outcome !== 'failed').map(entry => entry.status);
    },
    /** Each deploy by its outcome, and each other entry by its status. */
    async story(subject: any = { ref: REF }) {
      return (await this.entries(subject)).map(
        ({ type, revision, outcome = 'overtaken', status }) =>
          `${revision} ${type === 'deploy' ? outcome : status}`,
      );
    },
    async state(subject: any = { ref: REF }) {
      return (await reader.subjects([subject]))[0]?.state;
    },
    dispatchAt(minute: number) {
      now = START + minute * MINUTE;
      return dispatcher.dispatch();
    },
  };
}
