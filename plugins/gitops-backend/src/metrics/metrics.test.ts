import { CLUSTERS } from '../__testUtils__/company';
import { startReplica } from '../history/__testUtils__/replica';
import { sqliteDatabases } from '../history/__testUtils__/sqlite';
import { registerMetrics } from '.';

const createDatabase = sqliteDatabases();

async function setUp() {
  const replica = await startReplica(await createDatabase(), {});
  const callbacks = new Map();
  const recorded: Record<string, any[]> = {};
  const instrument = name => {
    recorded[name] = [];
    const note = (value, labels) => recorded[name].push({ value, ...labels });
    return { add: note, record: note, addCallback: callback => callbacks.set(name, callback) };
  };
  const metrics: any = {
    createObservableGauge: instrument,
    createCounter: instrument,
    createHistogram: instrument,
  };
  registerMetrics({ ...replica, metrics });
  const collect = async name => {
    const series: any[] = [];
    await callbacks.get(name)({ observe: (value, labels) => series.push({ value, ...labels }) });
    return series;
  };
  return { replica, recorded, collect, gauges: [...callbacks.keys()] };
}

it('counts releases by status, in as many series for any fleet', async () => {
  const { replica, collect, gauges, recorded } = await setUp();
  replica.sink.heard();
  const empty = (await Promise.all(gauges.map(collect))).flat().length;
  await replica.change(CLUSTERS.production);
  expect([empty, (await Promise.all(gauges.map(collect))).flat().length]).toEqual([32, 32]);
  expect((await collect('gitops.releases')).filter(({ value }) => value > 0)).toEqual([
    { cluster: 'production', tool: 'flux', status: 'failing', value: 2 },
    { cluster: 'production', tool: 'flux', status: 'blocked', value: 1 },
    { cluster: 'production', tool: 'argocd', status: 'failing', value: 3 },
  ]);
  expect(recorded['gitops.judge.releases'][0].value).toBeGreaterThan(0);
  expect(recorded['gitops.judge.duration']).not.toEqual([]);
});

it('shows a forbidden kind, a lost cluster and a problem in watching', async () => {
  const { replica, collect, recorded } = await setUp();
  replica.sink.cover({ group: '', kind: 'Pod', state: 'forbidden' });
  expect(await collect('gitops.watch.gaps')).toContainEqual({
    cluster: 'production',
    state: 'forbidden',
    value: 1,
  });
  expect(await collect('gitops.cluster.up')).toEqual([{ cluster: 'production', value: 1 }]);

  await replica.clusters.reportUnusable({ name: 'edge', aliases: [] } as any, 'No credentials');
  await replica.fleet.settle();
  expect(await collect('gitops.cluster.up')).toContainEqual({ cluster: 'edge', value: 0 });
  expect(recorded['gitops.watch.errors']).toEqual([{ cluster: 'edge', value: 1 }]);
});
