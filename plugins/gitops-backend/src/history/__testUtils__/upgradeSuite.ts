// Today's backend on the database of version 0.1.0. See testdata/upgrade/README.md.
import fs from 'node:fs';
import path from 'node:path';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { notificationService } from '@backstage/plugin-notifications-node';
import createKnex from 'knex';
import { component } from '../../__testUtils__/company';
import { eventually, startPlugin } from '../../__testUtils__/startPlugin';
import { MIGRATIONS } from '../../database/PluginDatabase';

/** Clusters that 0.1.0 judged wrongly, so that a new entry or notice is right. */
const CORRECTED: string[] = [];

const TESTDATA = path.join(__dirname, '../../../../../testdata');
const read = (file: string) => fs.readFileSync(path.join(TESTDATA, 'upgrade', file), 'utf8');
const CLUSTERS = JSON.parse(read('clusters-0.1.0.json')).filter(
  ({ name }) => !CORRECTED.includes(name),
);

// It is read last and is not in the database, so its entry shows that the others have been compared.
const NEW_CLUSTER = { name: 'new', case: 'helm/upgrade-timed-out', time: '2026-12-25T08:28:07Z' };

/** The dump is SQLite's, so its rows are copied into the schema of 0.1.0. */
async function restore(knex: any) {
  const dump = createKnex({
    client: 'better-sqlite3',
    connection: { filename: ':memory:' },
    useNullAsDefault: true,
  });
  const connection = await dump.client.acquireConnection();
  connection.exec(read('history-0.1.0.sql'));
  await dump.client.releaseConnection(connection);
  await knex.migrate.up({ directory: MIGRATIONS });
  for (const table of [
    'clusters',
    'subjects',
    'holders',
    'entries',
    'alarms',
    'outbox',
    'notices',
  ]) {
    await knex.batchInsert(table, await dump(table), 100);
  }
  await dump.destroy();
}

/** What the migration adds to an entry, and no answer shows. */
const withoutPointers = ({ goodBefore: _g, deploySeq: _d, ...details }) => details;

async function readTables(knex: any) {
  const rows = await knex('entries')
    .join('subjects', 'id', 'subject_id')
    .whereNot('cluster', NEW_CLUSTER.name)
    .orderBy(['release_ref', 'entity_ref', 'seq']);
  return {
    entries: rows.map(row => ({
      ref: row.release_ref,
      slice: row.entity_ref ?? undefined,
      at: new Date(Number(row.at)).toISOString(),
      status: row.status,
      details: withoutPointers(JSON.parse(row.details)),
      causes: JSON.parse(row.diagnosis)?.causes ?? [],
    })),
    alarms: await knex('alarms').orderBy(['notice_id', 'subject_id']),
    notices: await knex('notices').orderBy('id'),
    outbox: await knex('outbox'),
  };
}

async function upgrade(knex: any) {
  await restore(knex);
  const before = await readTables(knex);
  const send = jest.fn();
  const served: any[] = [];

  const entities = CLUSTERS.flatMap(({ name: owner, entities: annotated }) =>
    Object.entries<any>(annotated).map(([name, notes]) => component(name, notes, { owner })),
  );
  const plugin = await startPlugin({
    features: [
      catalogServiceMock.factory({ entities }),
      mockServices.database.mock({ getClient: async () => knex }).factory,
      createServiceFactory({ service: notificationService, deps: {}, factory: () => ({ send }) }),
    ],
    clusters: {},
    gitopsHealth: {
      clusters: [...CLUSTERS, NEW_CLUSTER].map(({ name, case: folder, time }) => ({
        name,
        dump: { path: path.join(TESTDATA, 'cases', folder), time },
      })),
      history: { maxAge: { years: 100 } },
      logs: { requireClusterConfirmation: false },
      notifications: { blocked: true },
    },
  });
  try {
    await eventually(async () => {
      const recorded = await knex('subjects').where('cluster', NEW_CLUSTER.name).first();
      if (!recorded) throw new Error('The new cluster is not recorded yet');
    });
    const queries = before.entries.map(({ ref, slice }) =>
      slice ? `${ref}&entity=${slice}` : ref,
    );
    for (const query of new Set(queries)) {
      const { entries } = await plugin.get(`/v1/history?ref=${query}`);
      served.push(...entries.filter(({ origin }) => origin === 'portal'));
    }
  } finally {
    await plugin.stop();
  }
  return { before, after: await readTables(knex), served, send };
}

// eslint-disable-next-line jest/no-export
export function describeUpgrade(createDatabase: () => Promise<any>) {
  describe('after an upgrade from 0.1.0', () => {
    let result: Awaited<ReturnType<typeof upgrade>>;
    beforeAll(async () => {
      result = await upgrade(await createDatabase());
    }, 300_000);

    it('every entry is served, with its evidence and log lines', () => {
      const { before, served } = result;
      const fields = ['id', 'reason', 'summary', 'chain', 'conditions', 'events', 'logs'];
      const evidence = cause => Object.fromEntries(fields.map(field => [field, cause[field]]));
      for (const { ref, slice, at, status, details, causes } of before.entries) {
        const [first, ...others] = causes.map(evidence);
        const sameSubject = served.filter(entry => entry.ref === ref && entry.slice === slice);
        const found = sameSubject.find(
          entry => entry.at === at && entry.previousStatus === details.previousStatus,
        );
        expect(found).toMatchObject({
          ref,
          status,
          ...details,
          ...(first && { diagnosis: { ...first, others } }),
        });
      }
      expect(before.entries).toHaveLength(223);
      expect(JSON.stringify(served)).toContain('FATAL unknown setting');
    });

    it('no entry is added or changed, and each cause keeps its id and reason', () => {
      const { before, after } = result;
      // Sentences may change, and better evidence may replace what was stored.
      const essentials = ({ causes, ...entry }) => ({
        ...entry,
        causes: causes.map(({ id, reason }) => `${id} ${reason}`),
      });
      expect(after.entries.map(essentials)).toEqual(before.entries.map(essentials));
    });

    it('no notice is sent, queued or resolved', () => {
      const { before, after, send } = result;
      const { alarms, notices, outbox } = before;
      expect(notices).toHaveLength(43);
      expect(after).toMatchObject({ alarms, notices, outbox });
      expect(send).not.toHaveBeenCalled();
    });
  });
}
