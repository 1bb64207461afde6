import { MIGRATIONS } from '../../database/PluginDatabase';
import { deleteExpired } from '../retention';
import { subjectId } from '../records';
import { cause, gone, logOf, MINUTE, REF, seen, START } from './observations';
import { openStore } from './store';

const TABLES = ['alarms', 'clusters', 'entries', 'holders', 'notices', 'outbox', 'subjects'];

const count = async (knex: any, table: string) =>
  Number((await knex(table).count({ total: '*' }))[0].total);
const refs = (length: number) => Array.from({ length }, (_, n) => `prod:Helm/shop/web-${n}`);

/** All that depends on the database's own behaviour. It runs on SQLite, and on PostgreSQL in e2e. */
// eslint-disable-next-line jest/no-export
export function describeDatabase(createDatabase: () => Promise<any>) {
  let knex: any;
  let store: ReturnType<typeof openStore>;
  let other: ReturnType<typeof openStore>;

  beforeEach(async () => {
    knex = await createDatabase();
    store = openStore(knex);
    other = openStore(knex, { sent: store.sent });
    await store.database.client();
  });

  describe('the migrations', () => {
    const tables = () => Promise.all(TABLES.map(table => knex.schema.hasTable(table)));

    it('go down and up again', async () => {
      await store.record(seen(0, 'healthy'), seen(1, 'failing'));
      await knex.migrate.rollback({ directory: MIGRATIONS }, true);
      expect(await tables()).not.toContain(true);
      await knex.migrate.latest({ directory: MIGRATIONS });
      expect(await tables()).not.toContain(false);
    });

    it('let an older replica start on a newer schema', async () => {
      await knex('knex_migrations').insert({ name: '20990101_later.js', batch: 2 });
      await other.record(seen(0, 'healthy'));
      expect(await other.statuses()).toEqual(['healthy']);
    });

    // Users have rows like these. If this test has to change, so must their data, by a migration.
    it('leave the rows of the first version readable, and carry on from them', async () => {
      await knex.migrate.rollback({ directory: MIGRATIONS }, true);
      await knex.migrate.up({ directory: MIGRATIONS });
      const id = 'd594e6390ab8ec480672fb7f7b04603a';
      await knex('subjects').insert({
        id,
        release_ref: REF,
        cluster: 'prod',
        version: 2,
        updated_at: START,
        state: `{"status":"failing","fingerprint":"fingerprint-1","holders":[],"view":{"deployment":0},"observedAt":${START},"seq":1,"lastEntryAt":${START},"unrecoveredSeqs":[1],"evidence":{"seq":1,"weight":2},"alarms":[],"newsUntil":{"crash":0}}`,
      });
      await knex('entries').insert({
        subject_id: id,
        seq: 1,
        at: START,
        recorded_at: START,
        status: 'failing',
        details: '{"revision":"v1","changed":true,"outcome":"failed"}',
        diagnosis: '{"causes":[{"id":"crash","events":[],"logs":[{"lines":["panic"]}]}]}',
      });
      await knex.migrate.latest({ directory: MIGRATIONS });
      expect((await knex('subjects').first()).state).not.toContain('fingerprint');
      await store.record(seen(2, 'healthy', 1, { rolledBack: true }));
      expect(await store.entries()).toMatchObject([
        { status: 'failing', revision: 'v1', secondsToRecover: 120 },
        { status: 'healthy', previousStatus: 'failing' },
      ]);
      expect((await store.reader.evidence({ ref: REF }))?.logs[0].lines).toEqual(['panic']);
    });
  });

  describe('two replicas', () => {
    it('write one entry and one outbox row for each transition that both see', async () => {
      const all = refs(100);
      for (const [minute, status] of ['healthy', 'failing'].entries()) {
        const batch = all.map(ref => seen(minute, status, 1, { ref }));
        await Promise.all([store.writer.record(batch), other.writer.record([...batch].reverse())]);
      }
      expect(await count(knex, 'entries')).toBe(200);
      expect(await count(knex, 'outbox')).toBe(100);
      expect(await knex('subjects').distinct().pluck('version')).toEqual([2]);
    });

    it('both have their say where they race with different transitions', async () => {
      await store.record(seen(0, 'healthy'));
      await Promise.all([store.record(seen(1, 'failing')), other.record(seen(2, 'healthy', 2))]);
      expect(await store.state()).toMatchObject({ status: 'healthy', alarms: [] });
      expect((await store.entries()).at(-1)).toMatchObject({ revision: 'v2', changed: true });
      expect(await count(knex, 'alarms')).toBe(0);
    });

    it('refuse the one that sees a failure after it is over', async () => {
      await store.record(seen(0, 'healthy'), seen(1, 'failing'), seen(2, 'healthy'));
      const late = seen(1, 'failing', 1, { seenAt: 3 });
      expect(await other.record(late, seen(2, 'healthy', 1, { seenAt: 3.1 }))).toEqual([late]);
      expect(await store.statuses()).toEqual(['healthy', 'failing', 'healthy']);
      expect((await store.entries())[1].flaps).toBeUndefined();
    });

    it('send one notice between them', async () => {
      await store.record(seen(0, 'healthy'), seen(1, 'failing'));
      await Promise.all([store.dispatchAt(2), other.dispatchAt(2)]);
      await other.dispatchAt(3);
      expect(store.titles()).toEqual(['web in production is failing']);
      expect(await count(knex, 'outbox')).toBe(0);
    });

    it('take over a notice, under the same scope, from one that hangs in sending it', async () => {
      await store.record(seen(0, 'healthy'), seen(1, 'failing'));
      let wake = () => {};
      const sending = new Promise<void>(started => {
        store.notifications.send.mockImplementationOnce(async notice => {
          store.sent.push(notice);
          started();
          await new Promise<void>(resolve => (wake = resolve));
        });
      });
      const hung = store.dispatchAt(2);
      await sending;
      await other.dispatchAt(2.1);
      expect(store.sent).toHaveLength(1);
      await other.dispatchAt(2.5);
      expect(store.sent[1]).toEqual(store.sent[0]);

      await other.record(seen(3, 'healthy'));
      await other.dispatchAt(4);
      wake();
      await hung;
      expect(JSON.parse((await knex('notices').first()).state).phase).toBe('resolved');
    });
  });

  describe('a write', () => {
    it('keeps nothing of a transition whose outbox row fails', async () => {
      await store.record(seen(0, 'healthy'));
      await knex.schema.renameTable('outbox', 'away');
      await expect(store.record(seen(1, 'failing'))).rejects.toThrow(/outbox/);
      expect(await store.statuses()).toEqual(['healthy']);
      expect((await store.state()).status).toBe('healthy');
    });

    it('can be repeated where its answer was lost', async () => {
      const batch = [seen(0, 'healthy'), seen(1, 'failing'), seen(2, 'healthy')];
      await store.writer.record(batch);
      const before = await store.entries();
      await store.writer.record(batch);
      expect(await store.entries()).toEqual(before);
      expect(await count(knex, 'outbox')).toBe(2);
    });

    it('takes a few statements for a whole batch', async () => {
      let statements = 0;
      knex.on('query', () => statements++);
      await store.writer.record(refs(100).map(ref => seen(0, 'healthy', 1, { ref })));
      expect(statements).toBeLessThan(15);
      expect(await count(knex, 'entries')).toBe(100);
    });

    it('keeps any text as it is', async () => {
      const line = `nul \u0000, half \ud83d, '); drop table entries; -- ? $1 \\ 日本語`;
      await store.record(seen(0, 'failing', 1, { causes: [cause({ logs: logOf(line) })] }));
      const [{ diagnosis }] = await knex('entries').select('diagnosis');
      expect(JSON.parse(diagnosis).causes[0].logs[0].lines).toEqual([line]);
      // Reading masks it again, which removes control characters.
      const [{ causes }] = await store.entries();
      expect(causes[0].logs[0].lines).toEqual([line.replace('\u0000', ' ')]);
    });

    it('folds a flapping release, within one batch as across several', async () => {
      const flaps = [1, 2, 3, 4, 5, 6, 7].map(n => seen(n, n % 2 ? 'failing' : 'healthy'));
      await store.record(seen(0, 'healthy'), ...flaps.slice(0, 2));
      await store.writer.record(flaps.slice(2));
      expect(await store.entries()).toMatchObject([{}, { status: 'failing', flaps: { count: 4 } }]);
    });

    it('is not stopped by a damaged row', async () => {
      await store.record(seen(0, 'healthy'));
      await knex('subjects').update({ state: '{"cut' });
      await knex('entries').update({ details: '' });
      expect(await store.statuses()).toEqual(['healthy']);
      await store.record(seen(1, 'failing'));
      expect((await store.state()).status).toBe('failing');
    });
  });

  it('pages through many releases without a gap or a repeat, ties included', async () => {
    const all = refs(130);
    for (const ref of all) {
      await store.writer.record([seen(0, 'healthy', 1, { ref }), seen(1, 'healthy', 2, { ref })]);
    }
    const ids = all.map(ref => subjectId({ ref }));
    const found: any[] = [];
    let page = await store.reader.entries(ids, 45);
    while (page.length > 0) {
      found.push(...page);
      page = await store.reader.entries(ids, 45, found.at(-1));
    }
    expect(new Set(found.map(({ key, seq }) => `${key}/${seq}`)).size).toBe(260);
    expect(found.map(({ seq }) => seq)).toEqual([...Array(130).fill(2), ...Array(130).fill(1)]);
  });

  describe('retention', () => {
    const expire = (minute: number, watchedClusters = ['prod']) =>
      deleteExpired(store.database, { cutoff: START + minute * MINUTE, watchedClusters });

    it('keeps the newest entries of each release', async () => {
      const small = openStore(knex, { maxEntries: 3 });
      await small.record(...[1, 2, 3, 4, 5].map(n => seen(n, 'healthy', n)));
      expect((await small.entries()).map(entry => entry.revision)).toEqual(['v3', 'v4', 'v5']);
    });

    it('deletes old entries, and still knows the state of their release', async () => {
      for (const batch of [refs(100), refs(200).slice(100)]) {
        await store.writer.record(batch.map(ref => seen(0, 'healthy', 1, { ref })));
      }
      await store.record(seen(0, 'healthy'), seen(1, 'failing'), seen(60, 'failing', 2));
      await expire(30);
      expect(await count(knex, 'entries')).toBe(2);
      await store.record(seen(61, 'failing', 2), seen(62, 'healthy', 2));
      expect(await store.statuses()).toEqual(['failing', 'healthy']);
    });

    it('leaves nothing of a release that is long gone', async () => {
      await store.record(seen(0, 'healthy'), seen(1, 'failing'));
      await store.dispatchAt(2);
      await store.record(gone(3));
      await store.dispatchAt(5);
      await expire(2);
      expect(await store.reader.subjectsLastHeldBy('component:default/web')).toHaveLength(1);
      await expire(10);
      const kept = TABLES.filter(table => table !== 'clusters');
      expect(await Promise.all(kept.map(table => count(knex, table)))).toEqual(kept.map(() => 0));
    });

    it('forgets a cluster that is no longer watched', async () => {
      await store.record(seen(0, 'healthy'));
      await expire(10);
      expect(await count(knex, 'subjects')).toBe(1);
      await expire(10, ['staging']);
      expect(await count(knex, 'subjects')).toBe(0);
    });
  });
}
