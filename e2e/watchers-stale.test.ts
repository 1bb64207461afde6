// What an api backend says when a watcher cannot give it the whole of a cluster.
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { type FleetService, Registry, serveApi, serveWatcher } from '@gitops-health/core';
import { releaseKind } from '@gitops-health/core/extension';
import type { Knex } from 'knex';
import { application, NOW, workload } from '../plugins/gitops-backend/src/__testUtils__/objects';
import type { PostgresTables } from '../plugins/gitops-backend/src/database/PostgresTables';
import { eventually } from './harness';
import { run, startTables } from './harness/fleetTables';
import { tempFolder } from './harness/lifetime';
import { consistently } from './harness/waiting';

const WEB = 'c:Application/argocd/web';
const web = workload('shop/web');

let knex: Knex;
let tables: PostgresTables;
const started: FleetService[] = [];

function dump(name: string, items: object[]) {
  const file = path.join(tempFolder('dump'), 'objects.json');
  fs.writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
  return { name, aliases: [], source: { type: 'dump', path: file, time: Date.parse(NOW) } };
}

async function start(service: FleetService, specs: object[]) {
  started.push(service);
  return { ...service, told: await run(service, specs) };
}

/** One healthy release, which the api backend has been told of. */
async function startBoth({ reading = tables } = {}) {
  const spec = dump('c', [...web, application('web', web)]);
  const watcher = await start(serveWatcher('w', tables, {}), [spec]);
  const api = await start(serveApi(reading, {}), [spec]);
  const status = () => api.told.verdicts.get(WEB)?.status;
  await eventually(() => expect(status()).toBe('healthy'));
  return { spec, watcher, api, status };
}

/** As a write by a watcher would. */
async function announce(ids: string[], refs: string[]) {
  const [{ seq }] = await knex('fleet_clusters').increment('seq').returning('seq');
  await knex('fleet_changes').insert({ cluster: 'c', seq, ids, refs: JSON.stringify(refs) });
}

beforeAll(async () => {
  ({ knex, tables } = await startTables());
});

afterEach(async () => {
  await Promise.all(started.splice(0).map(service => service.stop()));
  await knex.raw('truncate fleet_clusters, fleet_watchers cascade');
});

it('keeps the releases of a cluster that its next watcher cannot reach', async () => {
  const { spec, watcher, api } = await startBoth();
  await watcher.stop();
  const source = { type: 'unusable', message: 'refused' };
  await start(serveWatcher('next', tables, {}), [{ ...spec, source }]);
  await eventually(async () => {
    const [report] = await api.reports([{ ref: WEB }]);
    expect(report?.diagnosis?.reason).toBe('ClusterUnreachable');
  });

  const late = await start(serveApi(tables, {}), [spec]);
  await eventually(() => expect(late.told.verdicts.get(WEB)?.status).toBe('unknown'));
  expect(late.told.releases.get(WEB).objects).toHaveLength(1);
});

it('shows a hub only when its destination has come to the same watcher', async () => {
  const specs = [dump('c', [application('web', web, { into: 'spoke' })]), dump('spoke', web)];
  const other = { id: 'other', clusters: ['spoke'], unusable: [] };
  await tables.renew(other);
  await tables.move({ cluster: 'spoke', epoch: 0, seq: 0 }, other.id);
  await start(serveWatcher('w', tables, {}), specs);
  const api = await start(serveApi(tables, {}), specs);
  await eventually(async () => {
    const { leases } = await tables.renew(other);
    expect(leases).toContainEqual(expect.objectContaining({ destinations: ['spoke'] }));
  });
  await consistently(() => expect(api.told.releases.size).toBe(0), 1_000);

  await tables.leave(other.id);
  await eventually(() => expect(api.told.verdicts.get(WEB)?.status).toBe('healthy'));
  expect(api.told.releases.get(WEB).objects).toHaveLength(1);
});

it('keeps a hub’s workloads while its watcher has lost their cluster', async () => {
  const specs = [dump('c', [application('web', web, { into: 'spoke' })]), dump('spoke', web)];
  await start(serveWatcher('w', tables, {}), specs);
  const { told } = await start(serveApi(tables, {}), specs);
  await eventually(() => expect(told.verdicts.get(WEB)?.status).toBe('healthy'));
  await knex('fleet_clusters').where({ name: 'spoke' }).increment('epoch');
  await eventually(() => expect(told.verdicts.get(WEB).status).toBe('unknown'));
  expect(told.releases.get(WEB).objects).toHaveLength(1);
  await eventually(() => expect(told.verdicts.get(WEB).status).toBe('healthy'));
});

it('calls a cluster stale whose watcher writes another format', async () => {
  const { status } = await startBoth();
  await knex('fleet_clusters').update({ epoch: 9, watcher: 'newer' });
  await tables.renew({ id: 'newer', clusters: ['c'], unusable: [] });
  await knex('fleet_watchers').update({ alive_until: '2999-01-01' });
  await knex('fleet_clusters').update({ fresh_until: '2999-01-01' });
  const { id, value } = await knex('fleet_rows').where({ key: '"cc"' }).first();
  await knex('fleet_rows')
    .where({ id })
    .update({ value: serialize({ ...deserialize(value), format: 999 }) });
  await announce([id], []);
  await eventually(() => expect(status()).toBe('unknown'));
});

it('calls a cluster stale while a read of its rows hangs', async () => {
  const reading = Object.create(tables);
  const { watcher, status } = await startBoth({ reading });
  const hung = new Promise(resolve => (reading.values = () => new Promise(() => resolve(true))));
  await announce([], [WEB]);
  await hung;
  await watcher.stop();
  await eventually(() => expect(status()).toBe('unknown'));
});

it('gives the verdict of a tool that only the watcher has, until it is stale', async () => {
  const kind: any = { group: 'acme.io', kind: 'App', plural: 'apps', namespaced: true };
  Object.assign(kind, { role: 'base', cost: 'None.', trim: () => ({}) });
  const describe = (_, { cluster, namespace, name }): any => ({
    destination: { cluster, namespace },
    members: [{ cluster, group: 'apps', kind: 'Deployment', namespace, name, expected: true }],
    controller: { word: 'Done', says: 'well' },
    attempt: { phase: 'succeeded', revisions: [], applied: [] },
    ...{ revision: {}, deletion: 'keeps', edges: [], problems: [], waits: [], actions: [] },
  });
  const releases = [releaseKind(kind, describe)];
  const tools = [{ name: 'acme', title: 'Acme', releases, reapply: () => ({}) }];
  const registry = new Registry([{ name: 'acme', kinds: [kind], tools }]);
  const app = {
    apiVersion: 'acme.io/v1',
    kind: 'App',
    metadata: { namespace: 'shop', name: 'web' },
  };
  const spec = dump('c', [app, ...workload('shop/web', { crashes: true })]);
  const watcher = await start(serveWatcher('w', tables, { registry }), [spec]);
  const api = await start(serveApi(tables, {}), [spec]);

  const ref = 'c:App/shop/web';
  await eventually(async () => {
    expect(api.told.verdicts.get(ref)?.status).toBe('failing');
    expect((await api.details([{ ref }])).reports).toMatchObject([{ status: 'failing' }]);
  });
  await watcher.stop();
  await eventually(() => expect(api.told.verdicts.get(ref).status).toBe('unknown'));
});
