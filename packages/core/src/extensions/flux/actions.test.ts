import { FakeCluster } from '../../actions/__testUtils__/FakeCluster';

const [SHOP, DB, GIT] = [
  'Kustomization/flux/shop',
  'HelmRelease/flux/db',
  'GitRepository/flux/git',
];
const [CHART, CHARTS] = ['HelmChart/flux/flux-db', 'HelmRepository/flux/charts'];
const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';

function cluster(changes: Record<string, object> = {}) {
  const object = (ref: string, spec: object) => {
    const [kind, namespace, name] = ref.split('/');
    return { kind, metadata: { namespace, name }, spec };
  };
  const chart = { chart: 'db', sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const fake = new FakeCluster(
    object(SHOP, { sourceRef: { kind: 'GitRepository', name: 'git' } }),
    object(DB, { chart: { spec: chart } }),
    object(GIT, {}),
    object(CHART, chart),
    object(CHARTS, {}),
  );
  Object.entries(changes).forEach(([ref, change]) => fake.change(ref, change));
  fake.onPatch = patched => {
    patched.status = {
      ...patched.status,
      lastHandledReconcileAt: patched.metadata.annotations?.[REQUESTED_AT],
    };
  };
  return fake;
}

const stalled = (reason: string, observedGeneration = 1) => ({
  status: { conditions: [{ type: 'Stalled', status: 'True', reason, observedGeneration }] },
});
const written = (fake: FakeCluster) => fake.patches.map(({ ref }) => ref);

describe('a plan', () => {
  it.each([
    ['reconcile', SHOP, { prune: true }, /spec.prune is on: Flux deletes/],
    ['resume', SHOP, { prune: true, suspend: true }, /spec.prune is on: Flux deletes/],
    ['reconcile', SHOP, { force: true }, /deletes and recreates/],
    ['resume', DB, { suspend: true }, /Helm deletes the objects/],
  ])('to %s %s with %j says what may be deleted', async (action: any, ref, spec, expected) => {
    const { steps } = await cluster({ [ref]: { spec } }).plan(action, ref);
    expect(steps.join('\n')).toMatch(expected);
  });

  it('speaks of no deletion without spec.prune', async () => {
    expect((await cluster().plan('reconcile', SHOP)).steps.join()).not.toMatch(/delete/);
  });
});

describe('reconcile', () => {
  it.each([
    [SHOP, {}, [GIT, SHOP]],
    [DB, {}, [CHARTS, CHART, DB]],
    [DB, { [CHARTS]: { spec: { type: 'oci' } } }, [CHART, DB]],
    [SHOP, { [GIT]: { spec: { suspend: true } } }, [SHOP]],
    [
      DB,
      { [DB]: { metadata: { generation: 2 }, ...stalled('RetriesExceeded', 1) } },
      [CHARTS, CHART, DB],
    ],
  ])('of %s with %j asks %j', async (ref, changes, expected) => {
    const fake = cluster(changes);
    expect((await fake.run('reconcile', ref)).outcome).toBe('started');
    expect(written(fake)).toEqual(expected);
  });

  it('asks each object once for two clicks', async () => {
    const fake = cluster();
    const { token } = await fake.plan('reconcile', SHOP);
    const results = await Promise.all([
      fake.run('reconcile', SHOP, token),
      fake.run('reconcile', SHOP, token),
    ]);
    expect(results.map(({ outcome }) => outcome).sort()).toEqual(['already-started', 'started']);
    expect(written(fake)).toEqual([GIT, SHOP]);
  });

  it('says that the source could not fetch, without its credentials', async () => {
    const message = 'unable to clone https://bot:hunter2secret@git.example.com/shop';
    const fake = cluster({
      [GIT]: { status: { conditions: [{ type: 'Ready', status: 'False', message }] } },
    });
    const result = await fake.run('reconcile', SHOP);
    expect(result.message).toContain('could not fetch: unable to clone');
    expect(result.message).not.toContain('hunter2secret');
  });

  it.each([
    [SHOP, { spec: { suspend: true } }, /Resume it first/],
    [SHOP, { spec: { sourceRef: { name: 'gone' } } }, /GitRepository flux\/gone, does not exist/],
    [
      SHOP,
      { metadata: { annotations: { [REQUESTED_AT]: new Date().toISOString() } } },
      /not answered yet/,
    ],
    [DB, stalled('RetriesExceeded'), /Use retry/],
  ])('of %s with %j is refused', async (ref, change, message) => {
    const fake = cluster({ [ref]: change });
    expect(await fake.run('reconcile', ref)).toEqual({
      outcome: 'refused',
      message: expect.stringMatching(message),
    });
    expect(written(fake)).toEqual([]);
  });
});

describe('retry', () => {
  it.each([
    ['RetriesExceeded', ['requestedAt', 'resetAt']],
    ['MissingRollbackTarget', ['requestedAt', 'resetAt', 'forceAt']],
  ])('after %s sets %j to one value', async (reason, keys) => {
    const fake = cluster({ [DB]: stalled(reason) });
    await fake.run('retry', DB);
    const { annotations } = fake.patches.at(-1)!.patch.metadata;
    expect(Object.keys(annotations)).toEqual(keys.map(key => `reconcile.fluxcd.io/${key}`));
    expect(new Set(Object.values(annotations)).size).toBe(1);
  });

  it.each([
    [DB, {}, /not run out of retries/],
    [DB, { apiVersion: 'helm.toolkit.fluxcd.io/v2beta1' }, /since Flux 2.2/],
    [SHOP, {}, /by itself/],
  ])('of %s with %j is refused', async (ref, change, refusal) => {
    expect((await cluster({ [ref]: change }).plan('retry', ref)).refusal).toMatch(refusal);
  });
});

describe('resume', () => {
  const suspendedBy = (manager: string, annotations = {}) => ({
    spec: { suspend: true },
    metadata: {
      annotations,
      labels: {
        'kustomize.toolkit.fluxcd.io/name': 'shop',
        'kustomize.toolkit.fluxcd.io/namespace': 'flux',
      },
      managedFields: [{ manager, fieldsV1: { 'f:spec': { 'f:suspend': {} } } }],
    },
  });

  it.each(['kustomize-controller', 'argocd-controller'])(
    'is refused where %s would undo it',
    async manager => {
      expect((await cluster({ [DB]: suspendedBy(manager) }).plan('resume', DB)).refusal).toMatch(
        /Change it in Git/,
      );
    },
  );

  it.each([
    ['a person suspended it', { [DB]: suspendedBy('flux') }],
    [
      'its parent is suspended',
      { [DB]: suspendedBy('kustomize-controller'), [SHOP]: { spec: { suspend: true } } },
    ],
    [
      'its parent leaves it alone',
      {
        [DB]: suspendedBy('kustomize-controller', {
          'kustomize.toolkit.fluxcd.io/reconcile': 'disabled',
        }),
      },
    ],
  ])('removes the field where %s', async (_, changes) => {
    const fake = cluster(changes);
    await fake.run('resume', DB);
    expect(fake.patches).toMatchObject([{ ref: DB, patch: { spec: { suspend: null } } }]);
  });
});
