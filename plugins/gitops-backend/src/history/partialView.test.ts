import { component, DATABASE, ORDERS } from '../__testUtils__/company';
import { gitRepository, kustomization, workload } from '../__testUtils__/objects';
import { MINUTE } from './__testUtils__/observations';
import { startReplica, withImage } from './__testUtils__/replica';
import { sqliteDatabases } from './__testUtils__/sqlite';

const createDatabase = sqliteDatabases();

const PODS = { group: '', kind: 'Pod' };
const gitopsHealth = { notifications: { blocked: true } };
const ledger = (crashes = false) => workload('data/ledger-db', { crashes });
const orders = (crashes = false) => workload('orders/orders', { crashes });
const holds = name => ({ 'gitops-health.dev/releases': `Kustomization/flux-system/${name}` });
const entities = [component('ledger-db', holds('ledger-db')), component('orders', holds('orders'))];

let knex;

beforeEach(async () => {
  knex = await createDatabase();
});

afterEach(() => jest.restoreAllMocks());

const stored = async () => ({
  entries: await knex('entries'),
  alarms: await knex('alarms'),
  outbox: await knex('outbox'),
});

describe('in a relist', () => {
  const releases = [kustomization('ledger-db', ledger()), kustomization('orders', orders())];
  const objects = [gitRepository(), ...releases, ...ledger(), ...orders()];
  const start = () => startReplica(knex, { objects, entities, gitopsHealth });
  const timedOut = kustomization('ledger-db', ledger(), { unhealthy: true });

  it('a cause that is seen only in part is not recorded', async () => {
    const replica = await start();
    await replica.change(
      ledger(true),
      timedOut,
      kustomization('orders', orders(), { waitsFor: 'ledger-db' }),
    );
    const before = await stored();
    for (const state of ['stale', 'current'] as const) {
      replica.sink.cover({ ...PODS, state });
      await replica.settle();
      expect(await stored()).toEqual(before);
    }
  });

  it('a failure waits until all kinds are back and judged', async () => {
    const replica = await start();
    replica.sink.cover({ ...PODS, state: 'stale' });
    await replica.change(timedOut);
    expect(await replica.statuses({ ref: DATABASE })).toEqual(['healthy']);

    replica.put(ledger(true));
    replica.sink.cover({ ...PODS, state: 'current' });
    await replica.recorder.look();
    await replica.settle();
    const [, ...failures] = await replica.entries({ ref: DATABASE });
    expect(failures).toMatchObject([{ causes: [{ reason: 'CrashLoopBackOff' }] }]);
  });

  it('a kind that stays stale holds the history up for five minutes only', async () => {
    const replica = await start();
    replica.sink.cover({ group: 'example.com', kind: 'Widget', state: 'stale' });
    await replica.change(ledger(true));
    expect(await replica.statuses({ ref: DATABASE })).toEqual(['healthy']);
    const later = Date.now() + 5 * MINUTE;
    jest.spyOn(Date, 'now').mockReturnValue(later);
    await replica.settle();
    expect(await replica.statuses({ ref: DATABASE })).toEqual(['healthy', 'failing']);
  });
});

describe('a release that waits for a failure in another cluster', () => {
  const remote = kustomization('ledger-db', ledger(), { unhealthy: true });
  remote.spec.kubeConfig = { secretRef: { name: 'edge' } };
  const waiting = kustomization('orders', orders(), { waitsFor: 'ledger-db' });
  const objects = [gitRepository(), remote, waiting, ...orders()];

  async function start({ synced = true } = {}) {
    const replica = await startReplica(knex, { objects, entities, gitopsHealth, synced: false });
    const edge = replica.addCluster('edge', ledger(true));
    replica.sink.markSynced();
    if (synced) edge.markSynced();
    await replica.settle();
    return { replica, edge };
  }

  it('keeps its history while that cluster is lost', async () => {
    const { replica, edge } = await start();
    expect(await replica.entries({ ref: ORDERS })).toMatchObject([
      { causes: [{ reason: 'CrashLoopBackOff', workload: 'edge:Deployment/data/ledger-db' }] },
    ]);
    const before = await stored();
    edge.setConnection('unreachable', 'connection refused');
    await replica.settle();
    expect(await stored()).toEqual(before);
    edge.setConnection('connected');
    await replica.settle();
    expect(await stored()).toEqual(before);
  });

  it('gains no entry in a restart where that cluster is read last', async () => {
    await start();
    const before = await stored();
    const { replica, edge } = await start({ synced: false });
    expect(await stored()).toEqual(before);
    edge.markSynced();
    await replica.settle();
    expect(await stored()).toEqual(before);
  });

  it('is still recorded when it fails by itself, and hurts nobody', async () => {
    const { replica, edge } = await start();
    edge.setConnection('unreachable', 'connection refused');
    await replica.change(kustomization('orders', orders(), { unhealthy: true }));
    expect(await replica.statuses({ ref: ORDERS })).toEqual(['blocked', 'failing']);
  });

  it('is still recorded when its own workloads change and fail', async () => {
    const { replica, edge } = await start();
    edge.setConnection('unreachable', 'connection refused');
    await replica.change(withImage(orders(true), '2'));
    expect((await replica.entries({ ref: ORDERS })).slice(-2)).toMatchObject([
      { changed: true },
      { status: 'failing' },
    ]);
  });
});
