import { cause, gone, iso, logOf, MINUTE, REF, seen, START } from './__testUtils__/observations';
import { sqliteDatabases } from './__testUtils__/sqlite';
import { openStore } from './__testUtils__/store';

const createDatabase = sqliteDatabases();
let store;

beforeEach(async () => {
  store = openStore(await createDatabase());
  await store.record(seen(0, 'healthy'));
});

const crash = (v, ...lines) => ({ causes: [cause({ v, logs: logOf(...lines) })] });
const hook = (status, v, phase) => ({
  fingerprint: 'fingerprint-1',
  running: 'v1',
  workloads: 'ready',
  hooks: ['The hook'],
  phase,
  causes: [cause({ id: 'hook', status, chain: [REF], summary: `Hook of v${v}` })],
});
const rolledBack = { rolledBack: true };
const evidence = () => store.reader.evidence({ ref: REF });
const story = async () => (await store.story()).slice(1);
const incidents = async () => (await store.entries()).filter(({ type }) => type === 'incident');
const rollout = (minute, description) => ({
  lastChange: { at: iso(START + minute * MINUTE), description },
});

describe('a deploy', () => {
  it('is one entry, though its objects are applied one by one', async () => {
    await store.record(
      seen(10, 'progressing', 2, { fingerprint: 'chart only', images: ['web:1'] }),
      seen(15, 'progressing', 2, { fingerprint: 'one of two' }),
      seen(16, 'healthy', 2),
    );
    expect(await store.entries()).toMatchObject([
      { type: 'status', description: 'First seen' },
      {
        type: 'deploy',
        status: 'healthy',
        changed: true,
        images: ['web:2'],
        outcome: 'succeeded',
        secondsToReady: 360,
      },
    ]);
  });

  it('keeps the fields and the chart version that it changed', async () => {
    const fields = [{ object: 'Deployment/shop/web', field: 'image', before: '2', after: '3' }];
    await store.record(
      seen(10, 'healthy', 2, { chartVersion: '1.0.0' }),
      seen(20, 'progressing', 3, { chartVersion: '1.1.0' }),
      seen(21, 'healthy', 3, { chartVersion: '1.1.0', fields, ...rollout(20, 'Rolled out') }),
      // No workload was rolled out, so the cluster still shows those fields.
      seen(30, 'healthy', 4, { chartVersion: '1.1.0', fields, ...rollout(20, 'Rolled out') }),
    );
    const [changed, next] = (await store.entries()).slice(-2);
    expect(changed).toMatchObject({
      revisionBefore: 'v2',
      fields: [{ field: 'chart.version', before: '1.0.0', after: '1.1.0' }, ...fields],
    });
    expect([next.revision, next.fields]).toEqual(['v4', undefined]);
  });

  it('that goes back to an old ReplicaSet begins with its own attempt', async () => {
    const attempt = {
      id: 'v3',
      phase: 'succeeded',
      applied: [],
      startedAt: iso(START + 30 * MINUTE),
    };
    await store.record(
      seen(10, 'progressing', 2, rollout(10, 'From 1 to 2')),
      seen(12, 'failing', 2, rollout(10, 'From 1 to 2')),
      seen(31, 'healthy', 3, { attempt, ...rollout(10, 'From 2 to 1') }),
    );
    expect((await store.entries()).findLast(({ type }) => type === 'deploy').at).toBe(
      START + 30 * MINUTE,
    );
  });

  it('that another overtakes has no outcome', async () => {
    await store.record(seen(10, 'progressing', 2), seen(10.5, 'progressing', 3));
    expect(await story()).toEqual(['v2 overtaken', 'v3 running']);
  });

  it('that is rolled back before it is ready has failed, with the warning as its evidence', async () => {
    const warning = cause({ status: 'progressing', reason: 'Unschedulable', countsAt: iso(START) });
    await store.record(
      seen(1, 'progressing', 2),
      seen(1.5, 'progressing', 2, { causes: [warning] }),
      seen(3, 'healthy', 1, rolledBack),
    );
    expect(await story()).toEqual(['v2 failed', 'v2 failing', 'v1 rolled-back']);
    expect((await evidence()).reason).toBe('Unschedulable');
  });

  it('that is stopped in its hook stays', async () => {
    await store.record(
      seen(1, 'progressing', 2, hook('progressing', 2, 'running')),
      seen(1.5, 'progressing', 3, {
        ...hook('progressing', 3, 'running'),
        hooks: [],
        causes: [cause({ id: 'next' })],
      }),
      seen(2, 'outdated', 1, { phase: 'pending' }),
    );
    expect(await story()).toEqual(['v2 failed', 'v2 failing', 'v1 outdated']);
    expect((await evidence()).summary).toBe('Hook of v2');
  });

  it('that is uninstalled before it is ready has failed, and is told of', async () => {
    await store.record(
      seen(1, 'progressing', 2),
      seen(5, 'progressing', 2, { phase: 'removed', fingerprint: 'half gone' }),
      gone(6),
    );
    expect((await story()).slice(0, -1)).toEqual(['v2 failed', 'v2 failing']);
    await store.dispatchAt(7);
    expect(store.titles()).toEqual([expect.stringContaining('stopped before it finished')]);
  });

  it.each([
    ['its own objects', 'fingerprint-2'],
    ['also the object that it left unpruned', 'fingerprint-1'],
  ])(
    'is not failed by a later commit that cannot be rendered, with %s listed',
    async (_, listed) => {
      const broken = phase => ({
        phase,
        fingerprint: listed,
        isWantedUnknown: true,
        workloads: 'ready',
        causes: [cause({ id: 'render', chain: [REF] })],
        appliedObjectCauses: [],
      });
      await store.record(
        seen(1, 'progressing', 2),
        seen(2, 'failing', 2, broken('running')),
        seen(3, 'failing', 2, broken('pending')),
        seen(4, 'healthy', 2),
      );
      expect(await story()).toEqual(['v2 succeeded', 'v2 failing', 'v2 healthy']);
      expect((await incidents())[0].deploySeq).toBeUndefined();
    },
  );

  it('is one, though it rolls out while a later commit cannot be rendered', async () => {
    const broken = { isWantedUnknown: true, workloads: 'ready', appliedObjectCauses: [] };
    await store.record(
      seen(1, 'failing', 2, { ...broken, fingerprint: 'with leftovers', ...rollout(1, '1 to 2') }),
      seen(4, 'healthy', 2, rollout(1, '1 to 2')),
      seen(9, 'healthy', 3),
    );
    expect(await story()).toEqual(['v2 succeeded', 'v2 failing', 'v2 healthy', 'v3 succeeded']);
  });

  it('is failed by its own hook, though a later commit cannot be rendered', async () => {
    const causes = [cause({ id: 'hook', chain: [REF, 'prod:Job/shop/migrate'] })];
    await store.record(
      seen(1, 'progressing', 2),
      seen(2, 'failing', 2, { phase: 'running', isWantedUnknown: true, causes }),
    );
    expect(await story()).toEqual(['v2 failed', 'v2 failing']);
  });

  it('waits for its own description', async () => {
    await store.record(
      seen(1, 'healthy', 2, rollout(1, '1 to 2')),
      seen(5, 'progressing', 3, rollout(1, '1 to 2')),
    );
    expect((await store.entries()).at(-1).description).toBeUndefined();
    await store.record(seen(6, 'progressing', 3, rollout(1, '2 to 3')));
    expect((await store.entries()).at(-1).description).toBe('2 to 3');
  });

  it('is none for a commit that changes nothing, or for workloads that were not visible', async () => {
    const before = await store.state();
    const moved = { revision: 'v1-later' };
    await store.record(
      seen(2, 'healthy', 1, moved),
      seen(3, 'healthy', 1, { fingerprint: undefined }),
      seen(4, 'healthy'),
    );
    expect(await store.state()).toEqual(before);
  });
});

describe('an incident', () => {
  it.each([
    [14, 'failed'],
    [16, 'succeeded'],
  ])('%d minutes after a rollout leaves its deploy %s', async (minutes, outcome) => {
    await store.record(
      seen(10, 'healthy', 2),
      seen(10 + minutes, 'failing', 2, { revision: 'readme' }),
    );
    expect(await story()).toEqual([
      `v2 ${outcome}`,
      `${outcome === 'failed' ? 'v2' : 'readme'} failing`,
    ]);
  });

  it.each([
    ['a dead node', { causes: [cause({ shared: { type: 'node', name: 'a' } })] }],
    ['a source that cannot be read', { appliedObjectCauses: [] }],
  ])('from %s is put down to no deploy', async (_, fault) => {
    await store.record(seen(10, 'healthy', 2), seen(11, 'failing', 2, fault));
    expect(await store.entries()).toMatchObject([
      {},
      { outcome: 'succeeded' },
      { status: 'failing' },
    ]);
    expect((await incidents())[0].deploySeq).toBeUndefined();
  });

  it('is not put down to the fix while the old Pods still crash', async () => {
    await store.record(
      seen(1, 'failing', 2),
      seen(5, 'failing', 3, crash(2)),
      seen(6, 'healthy', 3),
    );
    expect(await story()).toEqual(['v2 failed', 'v2 failing', 'v3 succeeded']);
    expect((await incidents())[0].secondsToRecover).toBe(300);
  });

  it('takes in a further cause, and the pauses of a crash loop', async () => {
    await store.record(
      seen(1, 'failing'),
      seen(2, 'progressing'),
      seen(3, 'failing', 1, { causes: [cause({ id: 'timeout' }), cause()] }),
    );
    expect(await incidents()).toMatchObject([{ causes: [{ id: 'crash' }, { id: 'timeout' }] }]);
  });

  it('is a new one for each attempt whose hook fails', async () => {
    await store.record(
      ...[2, 3].map(v =>
        seen(v, 'failing', v, {
          ...hook('failing', v, 'failed'),
          attempt: { id: `v${v}`, phase: 'failed', applied: [], startedAt: iso(START) },
        }),
      ),
    );
    expect(await story()).toEqual(['v2 failed', 'v2 failing', 'v3 failed', 'v3 failing']);
    expect((await store.state()).lastGood.revision).toBe('v1');
  });

  it('is one while Flux fails in the same way at each commit', async () => {
    await store.record(...[2, 3, 4].map(v => seen(v, 'failing', v, hook('failing', v, 'failed'))));
    expect(await story()).toEqual(['v2 failed', 'v2 failing']);
  });
});

it('records each action once, also during a failure', async () => {
  const action = (minute, name) => ({
    ...gone(minute),
    action: { action: name, startedBy: 'alice' },
  });
  await store.record(
    seen(1, 'failing'),
    action(2, 'suspend'),
    action(3, 'resume'),
    action(2, 'suspend'),
    seen(4, 'failing'),
  );
  expect((await store.entries()).slice(1)).toMatchObject([
    { type: 'incident' },
    { action: 'suspend', startedBy: 'alice', status: 'failing' },
    { action: 'resume', startedBy: 'alice' },
  ]);
});

it('names who started a deploy, though another status was seen in between', async () => {
  await store.record(
    { ...gone(1), action: { action: 'sync', startedBy: 'alice' } },
    seen(1.1, 'outdated'),
    seen(1.2, 'healthy', 2),
    seen(1.3, 'healthy', 3),
  );
  const deploys = (await store.entries()).filter(({ type }) => type === 'deploy');
  expect(deploys.map(({ startedBy }) => startedBy)).toEqual(['alice', undefined]);
});

it('names who started a deploy that was recorded before their action', async () => {
  const sync = (minute, startedBy) => ({ ...gone(minute), action: { action: 'sync', startedBy } });
  await store.record(
    seen(1.1, 'healthy', 2),
    sync(1, 'alice'),
    seen(1.2, 'healthy', 3),
    sync(1.3, 'bob'),
  );
  const deploys = (await store.entries()).filter(({ type }) => type === 'deploy');
  expect(deploys.map(({ startedBy }) => startedBy)).toEqual(['alice', undefined]);
});

describe('flapping', () => {
  const flap = (from, times) =>
    Array.from({ length: times * 2 }, (_, n) => seen(from + n, n % 2 ? 'healthy' : 'failing'));

  it('is one incident, and the recovery after it', async () => {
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

  it('includes Flux trying one attempt and rolling it back, over and over', async () => {
    const attempt = phase => ({ attempt: { id: 'v2', phase, applied: [] } });
    const gaveUp = { workloads: 'ready', causes: [cause({ id: 'hook' })] };
    for (const from of [10, 20, 30]) {
      await store.record(
        seen(from, 'progressing', 2),
        seen(from + 1, 'failing', 2, { ...crash(2, `try at ${from}`), ...attempt('running') }),
        seen(from + 4, 'progressing', 1, attempt('running')),
        seen(from + 5, 'failing', 1, { ...gaveUp, ...attempt('rolled-back') }),
      );
    }
    expect(await story()).toEqual(['v2 failed', 'v2 failing', 'v1 rolled-back']);
    expect((await incidents())[0].flaps.count).toBe(3);
    expect((await evidence()).logs[0].lines).toEqual(['try at 10']);
  });
});

describe('evidence', () => {
  it('survives the rollback, and what is seen while the Pods go', async () => {
    await store.record(
      seen(1, 'failing', 2, crash(2, 'panic')),
      seen(2, 'failing', 2, {
        ...crash(2),
        ...rolledBack,
        attempt: { id: 'v1', phase: 'rolled-back', applied: [] },
      }),
      seen(3, 'failing', 1, { ...crash(2), ...rolledBack }),
      seen(4, 'healthy', 1, rolledBack),
    );
    expect(await story()).toEqual(['v2 failed', 'v2 failing', 'v1 rolled-back']);
    expect((await evidence()).logs[0].lines).toEqual(['panic']);
  });

  it('is completed from the same Pod, and from no other', async () => {
    const otherPod = cause({ v: 2, logs: logOf('other') });
    otherPod.chain[2] += '-b';
    await store.record(
      seen(1, 'failing', 2, crash(2)),
      seen(2, 'failing', 2, { causes: [otherPod] }),
    );
    await store.record(
      seen(3, 'failing', 2, crash(2, 'panic')),
      seen(4, 'failing', 2, crash(2, 'later')),
    );
    expect(await incidents()).toMatchObject([{ causes: [{ logs: logOf('panic') }] }]);
  });

  it('of a failure that was fixed does not explain a later rollback', async () => {
    await store.record(
      seen(1, 'failing', 2),
      seen(2, 'healthy', 3),
      seen(60, 'healthy', 1, rolledBack),
    );
    expect(await evidence()).toBeUndefined();
  });
});

describe('the last good revision', () => {
  const lastGood = async () => (await store.state()).lastGood.revision;

  it('is the newest commit at which it was healthy', async () => {
    await store.record(
      seen(60, 'failing', 2, {
        lastHealthy: { revision: 'v1-later', fingerprint: 'fingerprint-1' },
      }),
    );
    expect(await lastGood()).toBe('v1-later');
  });

  it('is not one that crashed right after it came up', async () => {
    await store.record(seen(60, 'healthy', 2), seen(61, 'failing', 2));
    expect(await lastGood()).toBe('v1');
  });

  it.each([
    [65, 'v1'],
    [90, 'v2'],
  ])('after a crash that passed, and a bad deploy at minute %d, is %s', async (minute, good) => {
    await store.record(seen(60, 'failing', 2), seen(61, 'healthy', 2), seen(minute, 'failing', 3));
    expect(await lastGood()).toBe(good);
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
