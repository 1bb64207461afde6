import { cause, gone, iso, logOf, MINUTE, REF, seen, START } from './__testUtils__/observations';
import { sqliteDatabases } from './__testUtils__/sqlite';
import { openStore } from './__testUtils__/store';

const createDatabase = sqliteDatabases();
let store;

beforeEach(async () => {
  store = openStore(await createDatabase());
  await store.record(seen(0, 'healthy'));
});

const crash = (...lines) => ({ causes: [cause({ logs: logOf(...lines) })] });
const rolledBack = { rolledBack: true };
const evidence = () => store.reader.evidence({ ref: REF });

describe('a deploy', () => {
  it('gets its outcome and its time to ready', async () => {
    await store.record(seen(10, 'progressing', 2), seen(12, 'healthy', 2));
    expect(await store.entries()).toMatchObject([
      { status: 'healthy', changed: false, description: 'First seen' },
      { status: 'progressing', changed: true, outcome: 'succeeded', secondsToReady: 120 },
      { status: 'healthy', previousStatus: 'progressing', changed: false, revision: 'v2' },
    ]);
  });

  it('is one change though its objects are applied one by one', async () => {
    await store.record(
      seen(10, 'progressing', 2, { fingerprint: 'chart only', images: ['web:1'] }),
      seen(10.1, 'progressing', 2, { fingerprint: 'one of two' }),
      seen(10.2, 'healthy', 2),
    );
    const changes = (await store.entries()).filter(entry => entry.changed);
    expect(changes).toMatchObject([{ images: ['web:2'], outcome: 'succeeded' }]);
  });

  it('that fails gets its time to recover from the fix', async () => {
    await store.record(
      seen(10, 'progressing', 2),
      seen(11, 'failing', 2),
      seen(20, 'progressing', 3),
      seen(21, 'healthy', 3),
    );
    const [, bad, failure, fix] = await store.entries();
    expect([bad.outcome, bad.secondsToReady]).toEqual(['failed', undefined]);
    expect(failure.secondsToRecover).toBe(600);
    expect(fix).toMatchObject({ outcome: 'succeeded', secondsToReady: 60 });
  });

  it('that another overtakes is not left running', async () => {
    await store.record(seen(10, 'progressing', 2), seen(10.5, 'progressing', 3));
    expect((await store.entries()).map(e => e.outcome)).toEqual([undefined, undefined, 'running']);
  });
});

describe('no entry is written', () => {
  it('for a commit that changes nothing', async () => {
    const before = await store.state();
    const moved = { revision: 'v1-later' };
    await store.record(seen(1, 'progressing', 1, moved), seen(2, 'healthy', 1, moved));
    expect(await store.statuses()).toEqual(['healthy']);
    expect(await store.state()).toEqual(before);
  });

  it('for a crash loop between its crashes, or for a second cause of one failure', async () => {
    await store.record(
      seen(1, 'failing'),
      seen(2, 'progressing'),
      seen(3, 'failing', 1, { causes: [cause({ id: 'timeout' }), cause()] }),
    );
    const [, failure, ...rest] = await store.entries();
    expect(rest).toEqual([]);
    expect(failure.causes.map(({ id }) => id)).toEqual(['crash', 'timeout']);
  });

  it('where the workloads go out of sight and return', async () => {
    await store.record(seen(1, 'healthy', 1, { fingerprint: undefined }), seen(2, 'healthy'));
    expect(await store.statuses()).toEqual(['healthy']);
  });
});

describe('flapping', () => {
  const flap = (from, times) =>
    Array.from({ length: times * 2 }, (_, n) => seen(from + n, n % 2 ? 'healthy' : 'failing'));

  it('is one entry, and the recovery after it', async () => {
    await store.record(...flap(1, 30));
    expect(await store.entries()).toMatchObject([
      { status: 'healthy' },
      { at: START + MINUTE, flaps: { count: 30, lastAt: iso(START + 59 * MINUTE) } },
      { status: 'healthy', at: START + 60 * MINUTE },
    ]);
  });

  it('is over after a quiet quarter of an hour', async () => {
    await store.record(...flap(1, 1), seen(18, 'failing'));
    expect(await store.statuses()).toEqual(['healthy', 'failing', 'healthy', 'failing']);
  });

  it('includes a tool that retries and rolls back, over and over', async () => {
    for (const from of [10, 20, 30]) {
      await store.record(
        seen(from, 'progressing', 2),
        seen(from + 1, 'failing', 2, crash(`try at ${from}`)),
        seen(from + 5, 'failing', 1, { ...rolledBack, causes: [cause({ id: 'rollback' })] }),
      );
    }
    expect(await store.entries()).toMatchObject([
      { status: 'healthy' },
      { status: 'progressing', outcome: 'failed' },
      { status: 'failing', flaps: { count: 3 } },
      { status: 'failing', outcome: 'rolled-back' },
    ]);
    expect((await evidence()).logs[0].lines).toEqual(['try at 30']);
  });

  it('never swallows another revision that somebody tried', async () => {
    await store.record(seen(1, 'failing', 2), seen(2, 'failing', 3), seen(3, 'failing', 2));
    expect((await store.entries()).map(entry => entry.revision)).toEqual(['v1', 'v2', 'v3', 'v2']);
  });
});

describe('evidence', () => {
  it('survives the rollback, and what is seen while the Pods go', async () => {
    await store.record(
      seen(1, 'failing', 2, crash('panic')),
      seen(2, 'failing', 2, crash()),
      seen(3, 'failing', 1, crash()),
      seen(4, 'healthy', 1, rolledBack),
    );
    expect((await evidence()).logs[0].lines).toEqual(['panic']);
    expect((await store.entries()).at(-1).outcome).toBe('rolled-back');
  });

  it.each([
    ['crashes', crash('panic')],
    ['has no log', { causes: [cause({ id: 'pull', reason: 'ImagePullBackOff' })] }],
  ])('stays in one entry while a rollback has only begun, and the Pod %s', async (_, fault) => {
    await store.record(
      seen(1, 'failing', 2, fault),
      seen(2, 'failing', 2, { ...fault, ...rolledBack }),
      seen(3, 'healthy', 1, rolledBack),
    );
    expect(await store.entries()).toMatchObject([
      { status: 'healthy' },
      { status: 'failing', outcome: 'failed' },
      { status: 'healthy', outcome: 'rolled-back' },
    ]);
  });

  it('is completed by a later look that could read the log', async () => {
    await store.record(seen(1, 'failing', 2, crash()), seen(2, 'failing', 2, crash('panic')));
    expect(await store.entries()).toMatchObject([{}, { causes: [{ logs: logOf('panic') }] }]);
  });

  it('is the warning, where the tool gave up within the grace period', async () => {
    const warning = cause({ status: 'progressing', reason: 'Unschedulable', countsAt: iso(START) });
    await store.record(
      seen(1, 'progressing', 2),
      seen(1.5, 'progressing', 2, { causes: [warning] }),
      seen(3, 'healthy', 1, rolledBack),
    );
    expect((await evidence()).reason).toBe('Unschedulable');
  });

  it('of a failure that was mended does not explain a later rollback', async () => {
    await store.record(
      seen(1, 'failing', 2, crash('panic')),
      seen(2, 'healthy', 3),
      seen(60, 'healthy', 1, rolledBack),
    );
    expect(await evidence()).toBeUndefined();
  });

  it('of one rolled-back attempt gives way to that of the next, however thin', async () => {
    await store.record(
      seen(1, 'failing', 2, crash('panic')),
      seen(2, 'healthy', 1, rolledBack),
      seen(3, 'failing', 3, { causes: [cause({ id: 'hook' })] }),
      seen(4, 'healthy', 1, rolledBack),
    );
    expect((await evidence()).id).toBe('hook');
  });
});

describe('the last good revision', () => {
  const lastGood = async () => (await store.state()).lastGood.revision;

  it('is the newest commit at which it was healthy', async () => {
    await store.record(seen(60, 'failing', 2, { healthyRevision: 'v1-later' }));
    expect(await lastGood()).toBe('v1-later');
  });

  it('is not one that crashed right after it came up', async () => {
    await store.record(seen(60, 'healthy', 2), seen(61, 'failing', 2));
    expect(await lastGood()).toBe('v1');
  });

  it('is one that ran for long before it failed', async () => {
    await store.record(seen(60, 'healthy', 2), seen(600, 'failing', 2));
    expect(await lastGood()).toBe('v2');
  });
});

describe('the order of views', () => {
  it('goes by the clock where only time has passed', async () => {
    const view = { deployment: 5000 };
    await store.record(seen(3, 'failing', 2, { view }));
    expect(await store.record(seen(2, 'progressing', 2, { view }))).toHaveLength(1);
  });

  it('goes by the versions where a clock is behind', async () => {
    await store.record(seen(5, 'failing'), seen(6, 'healthy', 1, { seenAt: 4 }));
    expect(await store.statuses()).toEqual(['healthy', 'failing', 'healthy']);
  });

  it('gives way in the end to a cluster that was rebuilt with lower versions', async () => {
    const view = { deployment: 7 };
    await store.record(seen(1, 'failing'));
    expect(await store.record(seen(2, 'healthy', 1, { view }))).toHaveLength(1);
    expect(await store.record(seen(7, 'healthy', 1, { view }))).toHaveLength(0);
  });

  it('lets no slow replica bring back what was removed, but lets it be made anew', async () => {
    await store.record(
      seen(1, 'failing'),
      gone(2),
      seen(1, 'failing', 1, { seenAt: 3 }),
      gone(3.5),
    );
    expect(await store.statuses()).toEqual(['healthy', 'failing', 'unknown']);
    await store.record(seen(4, 'healthy'));
    expect((await store.state()).removedAt).toBeUndefined();
  });
});
