// A watcher and an api backend in this process, on the real PostgreSQL.
import fs from 'node:fs';
import path from 'node:path';
import { type FleetService, serveApi, serveFleet, serveWatcher } from '@gitops-health/core';
import type { Knex } from 'knex';
import { CASES, CASES_FOLDER } from '../packages/core/src/__testUtils__/cases';
import type { PostgresTables } from '../plugins/gitops-backend/src/database/PostgresTables';
import { eventually } from './harness';
import { run, startTables } from './harness/fleetTables';

let knex: Knex;
let tables: PostgresTables;

beforeAll(async () => {
  ({ knex, tables } = await startTables());
});

describe('a lease', () => {
  const row = (value: string, indexIds: string[]) => ({
    rows: [
      { id: 'r', key: 'key\0\ud800', indexIds, value: Buffer.from(value), searchText: 'a\0%' },
    ],
    removedIds: [],
    refs: ['ref'],
  });
  const lease = (epoch: number, seq = 0) => ({ cluster: 'c', epoch, seq });
  const stored = async () => (await tables.values(['r']))[0]?.toString();

  beforeEach(async () => {
    await tables.renew({ id: 'a', clusters: ['c'], unusable: [] });
    await tables.move(lease(0), 'a');
  });
  afterEach(() => knex.raw('truncate fleet_clusters, fleet_watchers cascade'));

  it('goes to one of two watchers that want it', async () => {
    const moved = await Promise.all(['b', 'c'].map(id => tables.move(lease(1), id)));
    expect(moved.sort()).toEqual([false, true]);
  });

  it.each([
    ['has moved', () => tables.move(lease(1), 'b')],
    ['was given up', () => tables.leave('a')],
    ['is ahead of a restored database', () => knex('fleet_clusters').update({ seq: 0 })],
  ])('allows no write once it %s', async (_, lose) => {
    expect(await tables.write(lease(1), row('first', []))).toBe(1);
    await lose();
    expect(await tables.write(lease(1, 1), row('second', []))).toBeUndefined();
    expect(
      await tables.write(lease(1, 1), { rows: [], removedIds: ['r'], refs: [] }),
    ).toBeUndefined();
    expect(await tables.confirm(lease(1, 1), { freshForMs: 9000 })).toBe(false);
    expect([await stored(), (await tables.heads())[0].freshForMs]).toEqual(['first', 0]);
  });

  it('refuses a write that timed out, and arrives after later ones', async () => {
    await tables.write(lease(1), row('first', []));
    await tables.write(lease(1, 1), row('second', []));
    expect(await tables.write(lease(1), row('first', []))).toBeUndefined();
    expect(await stored()).toBe('second');
  });

  it('tells which rows and indexes each write has changed, whatever their text', async () => {
    await tables.write(lease(1), row('first', ['x', 'y']));
    await tables.write(lease(1, 1), row('first', ['x', 'y']));
    await tables.write(lease(1, 2), row('second', ['y', 'z']));
    expect(await tables.filed(['x', 'y', 'z'], ['x', 'z'])).toEqual([
      { keys: [], values: [] },
      { keys: ['key\0\ud800'], values: [] },
      { keys: ['key\0\ud800'], values: [Buffer.from('second')] },
    ]);
    expect([await tables.search('\0%'), await tables.search('_')]).toEqual([['key\0\ud800'], []]);
    await tables.write(lease(1, 3), { rows: [], removedIds: ['r'], refs: [] });
    const changes = await tables.changes('c', 0);
    expect(changes.map(({ ids }) => ids.sort().join(''))).toEqual(['rxy', '', 'rxz', 'ryz']);
  });

  it('is deleted with its rows only when no watcher has known the cluster for a day', async () => {
    await tables.write(lease(1), row('first', []));
    await tables.confirm(lease(1), { freshForMs: 0, heardAt: Date.now() });
    await tables.leave('a');
    await tables.deleteOld();
    expect(await stored()).toBe('first');
    await knex('fleet_clusters').update({ confirmed_at: knex.raw("now() - interval '2 days'") });
    await tables.deleteOld();
    expect(await stored()).toBeUndefined();
  });
});

describe('with every case as a cluster, an api backend', () => {
  const specs = CASES.map(name => {
    const folder = path.join(CASES_FOLDER, name);
    const { now } = JSON.parse(fs.readFileSync(path.join(folder, 'expect.json'), 'utf8'));
    const source = { type: 'dump', path: folder, time: Date.parse(now) };
    return { name: name.replaceAll('/', '-'), aliases: [], source };
  });
  let single: FleetService;
  let watcher: FleetService;
  let api: FleetService;
  let told: Awaited<ReturnType<typeof run>>[];

  const untilSynced = () =>
    eventually(async () =>
      expect((await api.freshness()).filter(each => !each.synced)).toEqual([]),
    );
  const same = async (ask: (service: FleetService) => Promise<unknown>) =>
    expect(structuredClone(await ask(api))).toEqual(structuredClone(await ask(single)));

  beforeAll(async () => {
    single = serveFleet().service;
    [watcher, api] = [serveWatcher('w', tables, {}), serveApi(tables, {})];
    told = [await run(single, specs), await run(watcher, specs), await run(api, specs)];
    await untilSynced();
  });

  it('is told of the same releases as a single process', async () => {
    expect(told[0].releases.size).toBeGreaterThan(CASES.length);
    await eventually(() => expect(structuredClone(told[2])).toEqual(structuredClone(told[0])));
    await same(service => service.clusters());
  });

  it('gives the same answers about every release and every workload', async () => {
    for (const { ref, name, objects } of told[0].releases.values()) {
      const { causeIds } = told[0].verdicts.get(ref);
      for (const slice of [undefined, ...objects.map(object => [object.ref])]) {
        const scope = { ref, slice };
        const slices = slice ? [scope] : [];
        await same(async service => ({
          ...(await service.details([scope])),
          clusters: [],
          occurrences: await service.occurrences([scope]),
          resources: await service.resources(scope),
          origins: await service.origins([scope]),
          graph: await service.graph([ref], { slices }),
          causes: await service.causes(causeIds.map(causeId => ({ ...scope, causeId }))),
        }));
      }
      await same(service => service.overviews(causeIds));
      await same(service => service.toolHistories([ref]));
      await same(async service => (await service.search(name)).sort());
      await same(service => service.workloadsMatching([ref], name));
      const pods = (await single.reports([{ ref }]))[0]!.diagnosis?.logs.map(log => log.pod) ?? [];
      for (const pod of pods) {
        await same(service => service.workloadOfPod(ref, pod));
        await same(service => service.findByPod({ pod: pod.split('/').at(-1)! }));
      }
    }
    expect(told[2].errors).toEqual([]);
  });

  it('calls every release and slice stale once the watcher has gone', async () => {
    await watcher.stop();
    const statuses = () => new Set([...told[2].verdicts.values()].map(({ status }) => status));
    await eventually(() => expect(statuses()).toEqual(new Set(['unknown'])));
    const scopes = [...told[0].releases.values()].flatMap(({ ref, objects }) => [
      { ref },
      ...objects.map(object => ({ ref, slice: [object.ref] })),
    ]);
    const { reports, clusters } = await api.details(scopes);
    expect(reports.map(({ diagnosis }) => diagnosis?.reason)).toEqual(
      scopes.map(() => 'WatcherLost'),
    );
    expect(clusters.filter(({ synced }) => synced)).toEqual([]);

    const late = await run(serveApi(tables, {}), specs);
    await eventually(() => expect(late).toEqual(told[2]));
  });
});
