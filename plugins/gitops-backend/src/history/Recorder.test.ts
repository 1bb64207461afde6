import { APPS, component, DATABASE, ID, ORDERS } from '../__testUtils__/company';
import { COMMIT, gitRepository, kustomization, workload } from '../__testUtils__/objects';
import { ClaimingEntity } from '../claims/ClaimingEntity';
import { LOG_LINE, startReplica, withImage } from './__testUtils__/replica';
import { sqliteDatabases } from './__testUtils__/sqlite';

const createDatabase = sqliteDatabases();

const web = (crashes = false) => workload('apps/web', { crashes, labels: { [ID]: 'web' } });
const mailer = (crashes = false) => workload('apps/mail', { crashes, labels: { [ID]: 'mail' } });
const ledger = (crashes = false) => workload('data/ledger-db', { crashes });
const orders = workload('orders/orders');
const apps = kustomization('apps', [...web(), ...mailer()]);
const releases = [apps, kustomization('ledger-db', ledger()), kustomization('orders', orders)];
const objects = [gitRepository(), ...releases, ...web(), ...mailer(), ...ledger(), ...orders];

const holds = name => ({ 'gitops-health.dev/releases': `Kustomization/flux-system/${name}` });
const entities = [
  component('web', { [ID]: 'web' }),
  component('mail', { [ID]: 'mail' }, { owner: 'team-b' }),
  component('apps', holds('apps'), { owner: 'platform' }),
  component('ledger-db', holds('ledger-db'), { owner: 'team-b' }),
  component('orders', holds('orders')),
];
const WEB = { ref: APPS, entityRef: 'component:default/web' };
const MAIL = { ref: APPS, entityRef: 'component:default/mail' };

let knex;
const start = (options = {}) => startReplica(knex, { objects, entities, ...options });
const entryCount = async () => (await knex('entries')).length;

beforeEach(async () => {
  knex = await createDatabase();
});

afterEach(() => jest.restoreAllMocks());

function passTime(milliseconds) {
  const now = Date.now.bind(Date)();
  jest.spyOn(Date, 'now').mockReturnValue(now + milliseconds);
}

it('captures the diagnosis, the event and the log when a release turns failing', async () => {
  const replica = await start();
  await replica.change(ledger(true));
  const [, failure] = await replica.entries({ ref: DATABASE });
  expect(failure).toMatchObject({ status: 'failing', previousStatus: 'healthy' });
  expect(failure.causes).toMatchObject([
    { reason: 'CrashLoopBackOff', events: [{ reason: 'BackOff' }], logs: [{ lines: [LOG_LINE] }] },
  ]);
});

it('records a failure whose log cannot be read, and adds the log when it can', async () => {
  const replica = await start();
  replica.readLog.mockImplementationOnce(async log => ({ ...log, error: 'timed out' }));
  await replica.change(ledger(true));
  const logs = async () => (await replica.entries({ ref: DATABASE })).at(-1).causes[0].logs;
  expect(await logs()).toMatchObject([{ error: 'timed out' }]);
  passTime(6_000);
  await replica.settle();
  expect(await logs()).toMatchObject([{ lines: [LOG_LINE] }]);
});

it('records nothing before the first sync has ended', async () => {
  const replica = await start({ synced: false });
  await replica.database.client();
  expect(await entryCount()).toBe(0);
  replica.sink.markSynced();
  await replica.settle();
  expect(await entryCount()).toBe(5);
});

it('does not even ask the database for a commit that changes nothing', async () => {
  const replica = await start();
  const moved = object => JSON.parse(JSON.stringify(object).replaceAll(COMMIT, 'a'.repeat(40)));
  const asked = jest.fn();
  knex.on('query', asked);
  const source = moved(gitRepository());
  source.status.artifact.lastUpdateTime = new Date().toISOString();
  await replica.change(source);
  expect(replica.local.status(APPS)).toBe('progressing');
  await replica.change(releases.map(moved));
  expect(replica.local.report(APPS)?.revision.running).toContain('aaaaaaa');
  expect(asked).not.toHaveBeenCalled();
});

it('writes nothing, reads no log and tells nobody again after a restart', async () => {
  const before = await start();
  await before.change(ledger(true));
  expect(await before.notices()).toHaveLength(1);
  const count = await entryCount();

  const after = await start({ objects: [...objects, ...ledger(true)] });
  expect(await entryCount()).toBe(count);
  expect(after.readLog).not.toHaveBeenCalled();
  expect(await after.notices()).toEqual([]);
});

it('records a first start on old failures, and tells nobody', async () => {
  const replica = await start({ objects: [...objects, ...ledger(true), ...web(true)] });
  expect(await replica.statuses(WEB)).toEqual(['failing']);
  expect(await replica.notices()).toEqual([]);
});

it('keeps quiet while a cluster is unreachable, and catches up afterwards', async () => {
  const replica = await start();
  replica.sink.setConnection('unreachable', 'connection refused');
  await replica.change(ledger(true));
  expect(await entryCount()).toBe(5);
  replica.sink.setConnection('connected');
  await replica.settle();
  expect(await entryCount()).toBe(6);
  expect(await replica.statuses({ ref: DATABASE })).toEqual(['healthy', 'failing']);
});

it('refuses a replica that replays a failure after the other has seen it end', async () => {
  const [fast, slow] = [await start(), await start()];
  const at = (version, changed) =>
    changed.map(object => ({
      ...object,
      metadata: { ...object.metadata, resourceVersion: String(1e6 + version) },
    }));
  for (const replica of [fast, slow]) {
    await replica.change(at(1, ledger(true)));
    await replica.change(at(2, ledger()));
  }
  const entries = await fast.entries({ ref: DATABASE });
  expect(entries.map(entry => [entry.status, entry.flaps])).toEqual([
    ['healthy', undefined],
    ['failing', undefined],
    ['healthy', undefined],
  ]);
});

describe('a slice', () => {
  it('has its own history and notice, and spares its neighbours', async () => {
    const replica = await start();
    await replica.change(withImage(web(true), '2'));
    expect(await replica.entries(WEB)).toMatchObject([{}, { outcome: 'failed' }, { deploySeq: 2 }]);
    expect(await replica.statuses(MAIL)).toEqual(['healthy']);
    expect(await replica.notices()).toEqual([
      'group:default/team-a: web (apps) in production is failing',
    ]);
  });

  it('recovers while a neighbour still fails', async () => {
    const replica = await start();
    await replica.change(web(true), mailer(true));
    await replica.notices();
    await replica.change(web());
    expect(await replica.notices()).toContain(
      'group:default/team-a: web (apps) in production has recovered',
    );
    expect(replica.sent).toHaveLength(3);
  });

  it('begins when the catalog gains its entity', async () => {
    const replica = await start({ entities: entities.slice(1) });
    replica.claims.putEntity(new ClaimingEntity(entities[0], replica.settings.peers));
    await replica.settle();
    expect(await replica.statuses(WEB)).toEqual(['healthy']);
  });
});

describe('who is told', () => {
  const breakDatabase = replica =>
    replica.change(
      ledger(true),
      kustomization('ledger-db', ledger(), { unhealthy: true }),
      kustomization('orders', orders, { waitsFor: 'ledger-db' }),
    );
  const FAILING = 'group:default/team-b: ledger-db in production is failing';

  it('is the owner of the root cause, and the evidence is stored only there', async () => {
    const replica = await start();
    await breakDatabase(replica);
    expect(await replica.notices()).toEqual([FAILING]);
    expect((await replica.entries({ ref: ORDERS }))[1]).toMatchObject({
      status: 'blocked',
      causes: [{ release: DATABASE, events: [], logs: [] }],
    });
    expect(JSON.stringify(replica.sent)).not.toMatch(/panic|event of/);
  });

  it.each([
    [{ blocked: true }, ['group:default/team-a: orders in production is blocked', FAILING]],
    [{ environments: ['production'] }, [FAILING]],
    [{ environments: ['staging'] }, []],
    [{ enabled: false }, []],
  ])('follows the settings %j', async (notifications, expected) => {
    const environments = ['staging', 'production'];
    const replica = await start({ gitopsHealth: { environments, notifications } });
    await breakDatabase(replica);
    expect(await replica.notices()).toEqual(expected);
  });
});

describe('a removal', () => {
  const outcomes = async (replica, subject) => (await replica.entries(subject)).map(e => e.outcome);

  it('is recorded for the release and its slices', async () => {
    const replica = await start();
    replica.remove(apps);
    await replica.settle();
    expect(await outcomes(replica, { ref: APPS })).toEqual([undefined, 'removed']);
    expect(await outcomes(replica, WEB)).toEqual([undefined, 'removed']);
  });

  it('is not recorded for a release that was taken over, and is not read whole yet', async () => {
    await start();
    passTime(1_000);
    const replica = await start({ lastKnown: [APPS], synced: false });
    replica.sink.cover({ group: 'apps', kind: 'Deployment', state: 'pending' });
    replica.sink.markSynced();
    await replica.settle();
    expect(replica.releases.get(APPS)).toBeUndefined();
    // It is not due while the recorder waits for its report.
    const observe = replica.fleet.observe;
    jest.spyOn(replica.fleet, 'observe').mockImplementationOnce(async wanted => {
      await replica.recorder.sweep();
      return observe(wanted);
    });
    await replica.settle();
    expect(await outcomes(replica, { ref: APPS })).toEqual([undefined]);
  });

  it('that no replica saw is found later, unless its kind is not visible', async () => {
    await start();
    passTime(1_000);
    const replica = await start({ objects: objects.filter(object => object !== apps) });
    const kind = { group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization' };
    const sweep = async state => {
      replica.sink.cover({ ...kind, state });
      await replica.settle();
      await replica.recorder.sweep();
      await replica.settle();
      return outcomes(replica, { ref: APPS });
    };
    expect(await sweep('forbidden')).toEqual([undefined]);
    expect(await sweep('current')).toEqual([undefined, 'removed']);
    expect(await outcomes(replica, { ref: ORDERS })).toEqual([undefined]);
  });
});

describe('while the database is down', () => {
  async function flapUnwritten(replica) {
    await knex.schema.renameTable('subjects', 'away');
    for (const changed of [ledger(true), withImage(ledger(), '2'), withImage(ledger(), '3')]) {
      replica.put(changed);
      await replica.look();
    }
    await knex.schema.renameTable('away', 'subjects');
    await replica.settle();
    await replica.settle();
    return (await replica.entries({ ref: DATABASE })).map(e => `${e.status} ${e.images[0].at(-1)}`);
  }

  it('each change is kept, and written afterwards', async () => {
    const story = await flapUnwritten(await start());
    expect(story).toEqual(['healthy 1', 'failing 1', 'healthy 2', 'healthy 3']);
  });

  it('past the bound only the states in between are lost', async () => {
    const replica = await start({ limits: { observations: 1, bytes: 1e6 } });
    for (let round = 0; round < 3; round++) await replica.settle();
    expect(await flapUnwritten(replica)).toEqual(['healthy 1', 'failing 1', 'healthy 3']);
  });
});
