import fs from 'node:fs';
import createKnex, { type Knex } from 'knex';
import { describeDatabase } from '../plugins/gitops-backend/src/history/__testUtils__/databaseSuite';
import { seen } from '../plugins/gitops-backend/src/history/__testUtils__/observations';
import { openStore } from '../plugins/gitops-backend/src/history/__testUtils__/store';
import { describeUpgrade } from '../plugins/gitops-backend/src/history/__testUtils__/upgradeSuite';
import { MIGRATIONS } from '../plugins/gitops-backend/src/database/PluginDatabase';
import { PostgresTables } from '../plugins/gitops-backend/src/database/PostgresTables';
import { HistoryWriter } from '../plugins/gitops-backend/src/history/HistoryWriter';
import { eventually } from './harness';
import { type Postgres, startPostgres } from './harness/postgres';

let postgres: Postgres;
let databases = 0;
const clients: Knex[] = [];

async function createDatabase(): Promise<Knex> {
  const database = `history_${++databases}`;
  await postgres.query('postgres', `create database ${database}`);
  clients.push(createKnex({ client: 'pg', connection: { ...postgres.connection, database } }));
  return clients[clients.length - 1];
}

beforeAll(async () => {
  postgres = await startPostgres();
});

afterEach(() => Promise.all(clients.splice(0).map(client => client.destroy())));

describe('on PostgreSQL', () => {
  describeDatabase(createDatabase);
  describeUpgrade(createDatabase);
});

it('migrates once where several replicas start at the same moment', async () => {
  const knex = await createDatabase();
  const replicas = [openStore(knex), openStore(knex), openStore(knex)];
  // The buffer repeats a write that fails, as one may while another replica makes the tables.
  await Promise.all(replicas.map(replica => eventually(() => replica.record(seen(0, 'healthy')))));
  expect(await knex('knex_migrations').pluck('name')).toEqual(fs.readdirSync(MIGRATIONS));
  expect(await replicas[0].statuses()).toEqual(['healthy']);
});

it('takes a watcher’s history only for the clusters that it holds', async () => {
  const { database, entries } = openStore(await createDatabase());
  const tables = new PostgresTables(database);
  const writer = new HistoryWriter(database, 200, 'a');
  await tables.renew({ id: 'a', clusters: ['prod'], unusable: [] });
  await tables.move({ cluster: 'prod', epoch: 0, seq: 0 }, 'a');
  await writer.record([seen(0, 'healthy')]);
  await tables.move({ cluster: 'prod', epoch: 1, seq: 0 }, 'b');
  await writer.record([seen(1, 'failing')]);
  expect((await entries()).map(({ status }) => status)).toEqual(['healthy']);
});
