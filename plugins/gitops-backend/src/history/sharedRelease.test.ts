import { APPS, component, ID } from '../__testUtils__/company';
import { gitRepository, kustomization, workload } from '../__testUtils__/objects';
import { startReplica } from './__testUtils__/replica';
import { sqliteDatabases } from './__testUtils__/sqlite';

const createDatabase = sqliteDatabases();

const NAMES = Array.from({ length: 60 }, (_, index) => `s${index}`);
const service = (name: string, crashes = false) =>
  workload(`${name}/${name}`, {
    crashes,
    annotations: { 'gitops-health.dev/owners': 'team-a' },
    labels: { [ID]: name },
  });
const workloads = NAMES.flatMap(name => service(name));
const objects = [gitRepository(), kustomization('apps', workloads), ...workloads];
const entities = NAMES.map(name =>
  component(name, { [ID]: name }, { owner: name === 's0' ? 'team-a' : 'team-b' }),
);

const start = async () => startReplica(await createDatabase(), { objects, entities });

afterEach(() => jest.restoreAllMocks());

describe('a release that many entities share', () => {
  it('is recorded with pauses between its slices, and its versions are read once for fifty', async () => {
    const replica = await start();
    replica.put(NAMES.flatMap(name => service(name, true)));
    await replica.fleet.settle();

    // Each report takes a whole slice of time, by this clock.
    let reports = 0;
    const now = performance.now.bind(performance);
    jest.spyOn(performance, 'now').mockImplementation(() => now() + reports * 10);
    const report = replica.local.report.bind(replica.local);
    const turns = new Set<number>();
    jest.spyOn(replica.local, 'report').mockImplementation((...given) => {
      reports += 1;
      setImmediate(() => turns.add(reports));
      return report(...given);
    });
    const versions = jest.spyOn(replica.local, 'versions');

    await replica.settle();
    const reportsPerTurn = [...turns].map((count, at, all) => count - (all[at - 1] ?? 0));
    // A call asks for fifty. Other loops share its pauses, so a turn may count a few, and not just one.
    expect(Math.max(...reportsPerTurn)).toBeLessThan(10);
    expect(reports).toBeGreaterThanOrEqual(NAMES.length);
    expect(versions).toHaveBeenCalledTimes(2);
    const last = { ref: APPS, entityRef: 'component:default/s59' };
    expect(await replica.statuses(last)).toEqual(['healthy', 'failing']);
  });

  it('is observed only in the slices near a change', async () => {
    const replica = await start();
    const report = jest.spyOn(replica.local, 'report');
    await replica.change(service('s7', true));
    await replica.change(service('s7'));
    const slices = report.mock.calls.flatMap(([, scope]: any) => scope?.slice ?? []);
    expect(new Set(slices).size).toBeLessThanOrEqual(8);
    const changed = { ref: APPS, entityRef: 'component:default/s7' };
    expect(await replica.statuses(changed)).toEqual(['healthy', 'failing', 'healthy']);
  });

  it("shows a slice's failure and history without asking about its neighbours", async () => {
    const replica = await start();
    await replica.change(service('s0', true));
    const authorize = jest.spyOn(replica.permissions, 'authorize');
    const entity = 'component:default/s0';
    const { releases } = await replica.queries.entity(replica.viewer('alice'), entity);
    const { entries } = await replica.history({ entity }, 'alice');
    expect(releases[0].diagnosis?.events).toHaveLength(1);
    expect(entries[0].diagnosis?.events).toHaveLength(1);
    const asked = authorize.mock.calls.flatMap(([requests]: any) => requests);
    expect(new Set(asked.flatMap(request => request.resourceRef ?? []))).toEqual(new Set([entity]));
  });

  it("gives a System no healthy slice's revision as the last good one of a failing slice", async () => {
    const both = [...service('s0'), ...service('s1', true)];
    const replica = await startReplica(await createDatabase(), {
      objects: [gitRepository(), kustomization('apps', both), ...both],
      entities: [
        ...['s0', 's1'].map(name => component(name, { [ID]: name }, { system: 'shop' })),
        { ...component('shop', {}), kind: 'System' },
      ],
    });
    const lastGood = async (entity: string) => (await replica.history({ entity })).lastGood[APPS];
    expect(await lastGood('component:default/s0')).toBeDefined();
    expect(await lastGood('system:default/shop')).toBeUndefined();
  });

  it("is not found by a neighbour's namespace", async () => {
    const { queries, viewer } = await start();
    const total = async (namespace: string) =>
      (await queries.releases(viewer('alice'), { namespace })).total;
    expect([await total('s0'), await total('flux-system'), await total('s1')]).toEqual([1, 1, 0]);
  });
});
