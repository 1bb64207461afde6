import {
  alarm,
  cause,
  gone,
  iso,
  MINUTE,
  seen,
  START,
} from '../history/__testUtils__/observations';
import { sqliteDatabases } from '../history/__testUtils__/sqlite';
import { openStore } from '../history/__testUtils__/store';

const createDatabase = sqliteDatabases();
let store;

beforeEach(async () => {
  store = openStore(await createDatabase());
});

/** Records each observation, and sends what is due shortly before the next whole minute. */
async function live(...observations) {
  for (const observation of observations) {
    await store.record(observation);
    await store.dispatchAt((observation.at - START) / MINUTE + 0.9);
  }
}

const scopes = () => new Set(store.sent.map(notice => notice.payload.scope));
const since = minute => ({ causes: [cause({ since: iso(START + minute * MINUTE) })] });

/** Makes releases fail at once, each with the alarm that `alarmOf` gives. */
async function failTogether(count, alarmOf) {
  const refs = Array.from({ length: count }, (_, n) => `prod:Helm/shop/app-${n}`);
  await store.writer.record(refs.map(ref => seen(0, 'healthy', 1, { ref })));
  await store.writer.record(
    refs.map((ref, n) => {
      const own = alarm({ ref, entityRef: `component:default/app-${n}`, ...alarmOf(n) });
      return seen(1, 'failing', 1, { ref, causes: [cause({ id: own.causeId })], alarms: [own] });
    }),
  );
  await store.dispatchAt(2);
  return refs;
}

describe('the owner', () => {
  it('is told once, and that notice is updated on recovery', async () => {
    await live(seen(0, 'healthy'), seen(1, 'failing'), seen(2, 'failing'), seen(3, 'healthy'));
    expect(store.sent).toMatchObject([
      {
        recipients: { type: 'entity', entityRef: 'group:default/shop' },
        payload: {
          title: 'web in production is failing',
          description: 'Container app keeps crashing.',
          link: '/catalog/default/component/web/diagnostics',
          severity: 'high',
        },
      },
      { payload: { title: 'web in production has recovered', severity: 'low' } },
    ]);
    expect(scopes().size).toBe(1);
  });

  it('is not told again as the failure goes through other causes', async () => {
    await live(
      seen(0, 'healthy'),
      seen(1, 'failing', 2),
      seen(2, 'progressing', 2),
      seen(3, 'failing', 2, { causes: [cause({ id: 'timeout' })] }),
    );
    expect(store.titles()).toEqual(['web in production is failing']);
  });

  it('is told of a failure that was rolled back before a notice could go', async () => {
    await store.record(seen(0, 'healthy'), seen(1, 'failing', 2));
    await live(seen(1.01, 'healthy', 1, { rolledBack: true }));
    expect(store.sent).toMatchObject([
      { payload: { title: 'web in production failed and was rolled back' } },
    ]);
  });

  it('gets a new notice for each deploy that fails, and no recovery while one does', async () => {
    await live(
      seen(0, 'healthy'),
      seen(1, 'failing', 2),
      seen(2, 'healthy', 3),
      seen(3, 'failing', 4),
    );
    await store.record(seen(4, 'healthy', 5));
    await live(seen(4.1, 'failing', 6));
    expect(store.titles().map(title => title.replace('web in production ', ''))).toEqual([
      'is failing',
      'has recovered from revision v2',
      'is failing',
      'had an earlier failure',
      'is failing',
    ]);
    expect(scopes().size).toBe(3);
  });

  it('is told that a failing release was removed', async () => {
    await live(seen(0, 'healthy'), seen(1, 'failing'), gone(2));
    expect(store.titles()[1]).toBe('web in production has been removed');
  });

  it('gets a new notice for the same cause on another day', async () => {
    await live(seen(0, 'healthy'), seen(1, 'failing'), seen(2, 'healthy'), seen(2000, 'failing'));
    expect(scopes().size).toBe(2);
  });

  it('is told of a fault of their own that remains after a shared one', async () => {
    const node = { causes: [cause({ id: 'node' })], alarms: [alarm({ causeId: 'node' })] };
    node.alarms[0].relation = 'shared';
    await live(seen(0, 'healthy'), seen(1, 'failing', 1, node), seen(2, 'failing'));
    expect(store.titles().slice(1).sort()).toEqual([
      'web in production had an earlier failure',
      'web in production is failing',
    ]);
  });

  it("gets a cluster's text as text", async () => {
    const summary = 'Pull failed: <!channel> <a href="x">\n[log in](https://evil.example)';
    await live(seen(0, 'healthy'), seen(1, 'failing', 1, { alarms: [alarm({ summary })] }));
    expect(store.sent[0].payload.description).toBe(
      'Pull failed: ‹!channel› ‹a href="x"› [log in] (https:/\u200b/evil.\u200bexample)',
    );
  });

  it('gets no mention, bare link or control character from a cluster', async () => {
    const summary =
      '@channel _@here_ @\x1b[1meveryone <@U1> \u202ewww.evil.example web@sha256:1 v1.2';
    await live(seen(0, 'healthy'), seen(1, 'failing', 1, { alarms: [alarm({ summary })] }));
    expect(store.sent[0].payload.description?.replaceAll('\u200b', '·')).toBe(
      '@·channel _@·here_ @·everyone ‹@·U1› www.·evil.·example web@sha256:1 v1.2',
    );
  });
});

describe('a cause that many releases share', () => {
  it('is one notice for each owner, resolved with the last of their releases', async () => {
    const refs = await failTogether(40, n => ({
      causeId: 'node',
      relation: 'shared',
      owner: `group:default/team-${n % 2}`,
    }));
    expect(store.sent).toHaveLength(2);
    expect(store.sent[0].payload).toMatchObject({
      description: expect.stringMatching(/The same cause affects .*, 15 more\.$/),
      link: '/gitops?cause=node',
    });

    await store.writer.record(refs.slice(1).map(ref => seen(3, 'healthy', 1, { ref })));
    await store.dispatchAt(4);
    expect(store.sent.slice(2)).toMatchObject([
      { recipients: { entityRef: 'group:default/team-1' }, payload: { severity: 'low' } },
    ]);
  });
});

describe('there is no storm', () => {
  it('from flapping', async () => {
    await live(seen(0, 'healthy'));
    for (let n = 1; n <= 60; n++) await live(seen(n, n % 2 ? 'failing' : 'healthy'));
    expect(store.titles()).toEqual([
      'web in production is failing',
      'web in production has recovered',
      'web in production keeps failing and recovering',
    ]);
    await store.dispatchAt(76);
    expect(store.titles()[3]).toBe('web in production has recovered');
    expect(scopes().size).toBe(1);
  });

  it('from a failure that was there at the first start, nor from its end', async () => {
    await live(seen(0, 'failing', 1, since(-1)), seen(1, 'failing'), seen(2, 'healthy'));
    expect(store.sent).toEqual([]);
    await live(seen(3, 'failing'));
    expect(store.sent).toHaveLength(1);
  });

  it('from an owner who is found long after', async () => {
    await live(seen(0, 'healthy'), seen(1, 'failing', 1, { alarms: [] }), seen(100, 'failing'));
    expect(store.sent).toEqual([]);
  });

  it('from many different causes of one owner', async () => {
    const refs = await failTogether(50, n => ({ causeId: `crash-${n}` }));
    expect(store.sent).toHaveLength(11);
    expect(store.sent[10].payload).toMatchObject({
      title: 'Many releases of shop have failed',
      link: '/gitops?owner=group%3Adefault%2Fshop',
    });
    await store.writer.record(refs.map(ref => seen(3, 'healthy', 1, { ref })));
    await store.dispatchAt(4);
    expect(scopes().size).toBe(11);
  });
});

it('tells of a release that was made, and failed, while the portal was down', async () => {
  await store.record(seen(0, 'healthy', 1, { ref: 'prod:Helm/shop/other' }));
  store = openStore(await store.database.client());
  await live({ ...seen(30, 'failing', 1, since(25)), watchedSince: START + 30 * MINUTE });
  expect(store.sent).toHaveLength(1);
});

describe('without the notifications plugin', () => {
  beforeEach(async () => {
    store.notifications.send.mockRejectedValue(new Error('Request failed with status 404'));
    await live(seen(0, 'healthy'), seen(1, 'failing'));
  });

  const install = () =>
    store.notifications.send.mockImplementation(async notice => store.sent.push(notice));

  it('says so once, backs off, and sends when it is there', async () => {
    for (let minute = 2; minute < 30; minute += 0.1) await store.dispatchAt(minute);
    expect(store.notifications.send.mock.calls.length).toBeLessThan(12);
    expect(store.logger.warn).toHaveBeenCalledTimes(1);
    install();
    await store.dispatchAt(36);
    expect(store.titles()).toEqual(['web in production is failing']);
  });

  it('drops what has grown old', async () => {
    install();
    await store.dispatchAt(7 * 60);
    expect(store.sent).toEqual([]);
    expect(await (await store.database.client())('outbox')).toEqual([]);
  });
});
