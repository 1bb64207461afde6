import { REGISTRY } from '../../__testUtils__/judge';
import { planAction } from '../../actions';
import { FakeCluster } from '../../actions/__testUtils__/FakeCluster';
import { readSyncState } from './syncState';

const REF = 'Application/argocd/shop';
const REVISION = 'b'.repeat(40);
const source = { repoURL: 'https://git.example.com/shop', path: 'app' };

function cluster(change = {}, syncWindows: object[] = [], ...others: object[]) {
  const fake = new FakeCluster(
    {
      kind: 'Application',
      metadata: { namespace: 'argocd', name: 'shop' },
      spec: { project: 'default', source, syncPolicy: { syncOptions: ['CreateNamespace=true'] } },
      status: {
        sync: { status: 'OutOfSync', revision: REVISION, comparedTo: { source } },
        operationState: { phase: 'Succeeded', startedAt: '2026-01-01T10:00:00Z' },
      },
    },
    {
      kind: 'AppProject',
      metadata: { namespace: 'argocd', name: 'default' },
      spec: { syncWindows },
    },
    ...others,
  );
  fake.change(REF, change);
  return fake;
}

const running = (...resources: object[]) => ({
  operation: {},
  status: { operationState: { phase: 'Running', syncResult: { revision: REVISION, resources } } },
});
const hook = (name: string) => ({
  kind: 'Job',
  namespace: 'shop',
  name,
  hookType: 'PreSync',
  hookPhase: 'Running',
});

describe('sync', () => {
  it.each([`spoke:${REF}`, REF])('does not take a namesake for %s', async ref => {
    const { clientOf } = cluster();
    const plan = await planAction({
      registry: REGISTRY,
      action: 'sync',
      ref,
      user: 'alice',
      clientOf,
    });
    expect(plan.refusal).toContain('no connection');
    expect(await readSyncState(clientOf, ref)).toBeUndefined();
  });

  it('names what replaces objects, and keeps each retry to the revision that was shown', async () => {
    const syncOptions = ['Replace=true', 'Force=true', 'Validate=false'];
    const fake = cluster({
      spec: { syncPolicy: { retry: { limit: 3, refresh: true }, syncOptions } },
    });
    const { steps } = await fake.plan('sync', REF);
    expect(steps.join(' ')).toMatch(
      /replaced whole.*deleted and created.*Validate=false.*up to 3 times/,
    );
    await fake.run('sync', REF);
    expect(fake.patches[0].patch.operation.retry).toEqual({ limit: 3 });
  });

  it.each([
    ['* * * * *', 'freeze is closed'],
    ['* 25 * * *', 'freeze stops every sync'],
  ])('is refused by a window of a global project: %s', async (schedule, refusal) => {
    const syncWindows = [{ kind: 'deny', schedule, duration: '1h', applications: ['{shop,cart}'] }];
    const fake = cluster(
      {},
      [],
      {
        kind: 'AppProject',
        metadata: { namespace: 'argocd', name: 'freeze' },
        spec: { syncWindows },
      },
      {
        kind: 'ConfigMap',
        metadata: { namespace: 'argocd', name: 'argocd-cm' },
        data: { globalProjects: '- projectName: freeze' },
      },
    );
    expect((await fake.plan('sync', REF)).refusal).toContain(refusal);
  });

  it('is needed after a local sync, and refused because no revision is known', async () => {
    const fake = cluster({
      status: {
        sync: { status: 'Synced', revision: 'main' },
        history: [{}],
        operationState: { operation: { sync: { manifests: ['{}'] } } },
      },
    });
    expect(await readSyncState(fake.clientOf, `prod:${REF}`)).toMatchObject({ needsSync: true });
    expect((await fake.plan('sync', REF)).refusal).toContain('local files');
  });

  it('replaces the record of an operation that was removed by hand', async () => {
    const fake = cluster({ status: running().status });
    expect((await fake.plan('terminate', REF)).refusal).toBe('No sync is running.');
    expect((await fake.run('sync', REF)).outcome).toBe('started');
  });

  it('asks for the revision that was shown, with the sync options, and without pruning', async () => {
    const fake = cluster({ spec: { syncPolicy: { automated: { prune: true } } } });
    expect((await fake.run('sync', REF)).outcome).toBe('started');
    expect(fake.patches.map(({ patch }) => patch)).toEqual([
      {
        metadata: { resourceVersion: '2' },
        operation: {
          initiatedBy: { username: 'alice' },
          sync: { revision: REVISION, prune: false, syncOptions: ['CreateNamespace=true'] },
        },
        status: { operationState: null },
      },
    ]);
  });

  it('names a revision for each of several sources', async () => {
    const sources = [source, { ...source, path: 'more' }];
    const revisions = [REVISION, '1.2.0'];
    const fake = cluster({
      spec: { sources },
      status: { sync: { revisions, comparedTo: { sources } } },
    });
    await fake.run('sync', REF);
    expect(fake.patches[0].patch.operation.sync).toMatchObject({ revisions });
  });

  it('is done once for any number of callers with one plan', async () => {
    const fake = cluster();
    const { token } = await fake.plan('sync', REF);
    const results = await Promise.all([1, 2, 3].map(() => fake.run('sync', REF, token)));
    expect(results.map(({ outcome }) => outcome).sort()).toEqual([
      'already-started',
      'already-started',
      'started',
    ]);
    expect(fake.patches).toHaveLength(1);
  });

  it("is not put off by the controller's writes, but is by a new revision", async () => {
    const fake = cluster();
    const { token } = await fake.plan('sync', REF);
    const get = fake.get.bind(fake);
    let writes = 2;
    fake.get = async name => {
      const object = await get(name);
      if (name.kind === 'Application' && writes-- > 0)
        fake.change(REF, { status: { reconciledAt: writes } });
      return object;
    };
    expect((await fake.run('sync', REF, token)).outcome).toBe('started');

    const moved = cluster({ status: { sync: { revision: 'c'.repeat(40) } } });
    expect(await moved.run('sync', REF, token)).toMatchObject({ outcome: 'refused' });
    expect(moved.patches).toEqual([]);
  });

  it.each(['', 'refused', 'a.b.c', '..'])('takes no made-up token such as %j', async token => {
    const fake = cluster();
    expect((await fake.run('sync', REF, token)).outcome).toBe('refused');
    expect(fake.patches).toEqual([]);
  });

  it.each([
    [{ operation: {} }, /under way/],
    [running(), /under way/],
    [{ status: { conditions: [{ type: 'ComparisonError', message: 'bad YAML' }] } }, /bad YAML/],
    [{ spec: { source: { path: 'elsewhere' } } }, /not compared/],
    [{ metadata: { deletionTimestamp: '2026-01-01T10:00:00Z' } }, /being deleted/],
    [
      { metadata: { annotations: { 'argocd.argoproj.io/skip-reconcile': 'true' } } },
      /skip-reconcile/,
    ],
  ])('is refused for %j', async (change, message) => {
    const fake = cluster(change);
    expect(await fake.run('sync', REF)).toEqual({
      outcome: 'refused',
      message: expect.stringMatching(message),
    });
    expect(fake.patches).toEqual([]);
  });

  it('is refused in a closed window, unless that allows manual syncs', async () => {
    const deny = { kind: 'deny', schedule: '* * * * *', duration: '1h', applications: ['sh*'] };
    const refusalWith = async (window: object) =>
      (await cluster({}, [window]).plan('sync', REF)).refusal;
    expect(await refusalWith(deny)).toMatch(/sync window/);
    expect(await refusalWith({ ...deny, manualSync: true })).toBeUndefined();
    expect(await refusalWith({ ...deny, applications: ['other'] })).toBeUndefined();
  });
});

describe('terminate', () => {
  it('does not end a hook that began after the plan was shown', async () => {
    const fake = cluster(running(hook('backup')));
    const { steps, token } = await fake.plan('terminate', REF);
    expect(steps).toContain('Delete its running hook, Job shop/backup.');
    fake.change(REF, running(hook('migrate')));
    expect((await fake.run('terminate', REF, token)).outcome).toBe('refused');
    expect(fake.patches).toEqual([]);
  });

  it('tells a sync that somebody ended from one that ended by itself', async () => {
    const fake = cluster(running());
    const { token } = await fake.plan('terminate', REF);
    fake.change(REF, { status: { operationState: { phase: 'Succeeded' } } });
    expect((await fake.run('terminate', REF, token)).message).toBe('No sync is running.');
    fake.change(REF, {
      status: { operationState: { phase: 'Failed', message: 'Operation terminated' } },
    });
    expect((await fake.run('terminate', REF, token)).outcome).toBe('already-started');
  });
});

it('refreshes once for two clicks, though Argo CD has removed its annotation between them', async () => {
  const fake = cluster();
  fake.onPatch = object => delete object.metadata.annotations['argocd.argoproj.io/refresh'];
  const { token } = await fake.plan('reconcile', REF);
  expect((await fake.run('reconcile', REF, token)).outcome).toBe('started');
  expect((await fake.run('reconcile', REF, token)).outcome).toBe('already-started');
});

it.each([
  ['suspend', REF, /no suspend/],
  ['sync', 'Helm/shop/web', /no sync/],
  ['sync', 'Application/argocd/gone', /does not exist/],
] as const)('refuses to %s %s', async (action, ref, refusal) => {
  expect((await cluster().plan(action, ref)).refusal).toMatch(refusal);
});

it('knows which children a running sync has yet to apply', async () => {
  const child = (name: string) => ({
    group: 'argoproj.io',
    kind: 'Application',
    namespace: 'argocd',
    name,
  });
  const resources = [
    { ...child('a'), status: 'Synced' },
    ...['b', 'c'].map(name => ({ ...child(name), status: 'OutOfSync' })),
  ];
  const fake = cluster({ operation: {}, status: { ...running(child('b')).status, resources } });
  expect(await readSyncState(fake.clientOf, `prod:${REF}`)).toMatchObject({
    syncing: true,
    childrenToApply: ['Application/argocd/c'],
  });
});
