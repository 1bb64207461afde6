import { APPS, CHECKOUT, component, ID, STRAY } from '../__testUtils__/company';
import {
  application,
  COMMIT,
  gitRepository,
  kustomization,
  workload,
} from '../__testUtils__/objects';
import { ClaimingEntity } from '../claims/ClaimingEntity';
import { LOG_LINE, startReplica, withImage } from './__testUtils__/replica';
import { sqliteDatabases } from './__testUtils__/sqlite';

const createDatabase = sqliteDatabases();

const labelled = (path, crashes = false) =>
  workload(path, {
    crashes,
    labels: { [ID]: path.split('/')[1] },
    annotations: { 'gitops-health.dev/owners': path.endsWith('mail') ? 'team-b' : 'team-a' },
  });
const checkout = application('checkout', labelled('shop/checkout'));
checkout.status.history.unshift(
  { id: 1, revision: '1'.repeat(40), deployedAt: '2026-06-01T10:00:00Z' },
  { id: 2, revision: '2'.repeat(40), deployedAt: '2026-06-02T10:00:00Z' },
);
checkout.status.history[2].id = 3;
const apps = kustomization('apps', [...labelled('apps/web'), ...labelled('apps/mail')]);
const stray = application('stray', workload('stray/stray'));
const PATHS = ['shop/checkout', 'apps/web', 'apps/mail', 'stray/stray'];

const entities = [
  component('checkout', { 'argocd/app-selector': 'team=a', [ID]: 'checkout' }, { system: 'shop' }),
  component('web', { [ID]: 'web' }, { system: 'shop' }),
  component('mail', { [ID]: 'mail' }, { owner: 'team-b', system: 'shop' }),
  { ...component('shop', {}), kind: 'System' },
];
checkout.metadata.labels = { team: 'a' };

let knex;
let replica;

beforeEach(async () => {
  knex = await createDatabase();
  const workloads = PATHS.flatMap(path => labelled(path));
  replica = await startReplica(knex, {
    objects: [gitRepository(), checkout, apps, stray, ...workloads],
    entities,
  });
  await replica.change(PATHS.flatMap(path => withImage(labelled(path, true), '2')));
});

const failures = async (request, user) =>
  (await replica.history(request, user)).entries.filter(entry => entry.status === 'failing');
const logsOf = async (request, user) => (await failures(request, user))[0].diagnosis.logs;

it("merges the tool's history, without the deploy that the portal has itself", async () => {
  const { entries, lastGood } = await replica.history({ ref: CHECKOUT });
  expect(entries.map(({ origin, status, revision }) => [origin, status, revision])).toEqual([
    ['portal', 'failing', COMMIT],
    ['portal', 'progressing', COMMIT],
    ['portal', 'healthy', COMMIT],
    ['tool', 'healthy', '2'.repeat(40)],
    ['tool', 'healthy', '1'.repeat(40)],
  ]);
  expect(entries.map(entry => entry.environment)).toEqual(Array(5).fill('production'));
  expect(lastGood[CHECKOUT].revision).toBe(COMMIT);
});

it.each([1, 2, 3])('gives the same timeline in pages of %d', async limit => {
  const entity = 'system:default/shop';
  const paged: any[] = [];
  let cursor;
  do {
    const page = await replica.history({ entity, limit, cursor });
    paged.push(...page.entries);
    const [at, key] = page.nextCursor?.split('.') ?? [];
    cursor = key && { at: Number(at), key };
  } while (cursor);
  expect(paged).toEqual((await replica.history({ entity })).entries);
  expect(new Set(paged.map(entry => entry.id)).size).toBe(11);
});

describe('of a shared release', () => {
  it.each([[{ ref: APPS }], [{ entity: 'component:default/web' }]])(
    'the holder of a slice gets only that, for %j',
    async request => {
      const answer = await replica.history(request, 'alice');
      expect(answer.entries.map(entry => entry.slice)).toEqual(
        Array(3).fill('component:default/web'),
      );
      expect(JSON.stringify(answer)).not.toContain('apps/mail');
    },
  );

  it('a System leaves out the parts that the caller may not read', async () => {
    const found = await failures({ entity: 'system:default/shop' }, 'alice');
    expect(found.map(entry => entry.diagnosis.owner.entityRef).sort()).toEqual([
      'component:default/checkout',
      'component:default/web',
    ]);
  });
});

describe.each([
  ['is there', () => {}],
  ['is gone', () => replica.remove(checkout, apps, stray, ...PATHS.map(path => labelled(path)))],
])('of a release that %s', (_, prepare) => {
  beforeEach(async () => {
    prepare();
    await replica.settle();
  });

  it('the owner gets the log lines', async () => {
    for (const request of [{ ref: CHECKOUT }, { ref: APPS }, { entity: 'component:default/web' }]) {
      expect(await logsOf(request, 'alice')).toMatchObject([{ lines: [LOG_LINE] }]);
    }
  });

  it('only a reader of logs gets the line that tells why', async () => {
    const lineFor = async user => (await failures({ ref: CHECKOUT }, user))[0].diagnosis.logLine;
    expect([await lineFor('alice'), await lineFor('reader')]).toEqual([LOG_LINE, undefined]);
  });

  it('a reader without the log permission gets the events and a reason', async () => {
    const [{ diagnosis }] = await failures({ ref: CHECKOUT }, 'reader');
    expect(diagnosis.events).toHaveLength(1);
    expect(diagnosis.logs[0].error).toContain('permission');
    expect(JSON.stringify(diagnosis)).not.toMatch(/panic|logReaders|confirmation"/);
  });

  it('the right to the unclaimed opens only what nobody held', async () => {
    expect(await logsOf({ ref: STRAY }, 'olga')).toMatchObject([{ lines: [LOG_LINE] }]);
    for (const ref of [CHECKOUT, APPS]) {
      await expect(replica.history({ ref }, 'olga')).rejects.toThrow('You need the permission');
    }
  });

  it('another team is refused', async () => {
    for (const request of [
      { ref: CHECKOUT },
      { ref: STRAY },
      { entity: 'component:default/web' },
    ]) {
      await expect(replica.history(request, 'bob')).rejects.toThrow('You need the permission');
    }
  });
});

describe('the evidence of a release that is gone', () => {
  const removeCheckout = async () => {
    replica.remove(checkout, labelled('shop/checkout'));
    await replica.settle();
  };
  const HIDDEN = { evidenceHidden: true, events: [], logs: [] };

  it('does not follow an entity to an owner that the cluster never named', async () => {
    await removeCheckout();
    const taken = component('checkout', { [ID]: 'checkout' }, { owner: 'team-b' });
    replica.claims.putEntity(new ClaimingEntity(taken, replica.settings.peers));
    entities.unshift(taken);
    const found = await failures({ ref: CHECKOUT }, 'bob').finally(() => entities.shift());
    expect(found[0].diagnosis).toMatchObject(HIDDEN);
  });

  it('is only for those who may read all logs, if a label may have confirmed it', async () => {
    await removeCheckout();
    await knex('entries').update({
      diagnosis: knex.raw(`replace(diagnosis, '"confirmation"', '"unread"')`),
    });
    expect((await failures({ ref: CHECKOUT }, 'alice'))[0].diagnosis).toMatchObject(HIDDEN);
    expect(await logsOf({ ref: CHECKOUT }, 'admin')).toMatchObject([{ lines: [LOG_LINE] }]);
  });
});

it('says that the database is down, and nothing of the query', async () => {
  await knex.schema.renameTable('entries', 'away');
  await expect(replica.history({ ref: CHECKOUT })).rejects.toMatchObject({
    name: 'ServiceUnavailableError',
    message: expect.stringMatching(/^History is not available[^`]*$/),
  });
});
