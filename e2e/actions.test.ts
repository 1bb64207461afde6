// The portal's actions on the real Argo CD and under Flux's real CRDs, and the gate through the portal.
import {
  application,
  applyShippedRoles,
  type ArgoCd,
  type Cluster,
  CRASH_LOG_LINE,
  createRepository,
  deployment,
  eventually,
  expectExit,
  installFluxCrds,
  job,
  type Repository,
  startArgoCd,
  startCluster,
  startGitops,
} from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';
const CONFIRMED = { 'gitops-health.dev/owners': 'group:default/team-a' };
const APPS = ['hooks', 'guarded', 'stuck', 'frozen', 'web'];

let cluster: Cluster;
let argo: ArgoCd;
let repo: Repository;
let portal: Portal;
let replica: Portal;
let settings: Record<string, unknown>;

const refOf = (app: string) => `local:Application/argocd/${app}`;
const appOf = (app: string) => cluster.api.get(`Application/argocd/${app}`);
const hook = (image: string) =>
  job({ name: 'migrate', image, annotations: { 'argocd.argoproj.io/hook': 'Sync' } });

const plan = (action: string, ref: string) =>
  portal.get(`/v1/actions/${action}?ref=${encodeURIComponent(ref)}`, 'alice');

const post = (action: string, ref: string, token: string, as = 'alice', at = portal) =>
  at.request(`/v1/actions/${action}`, { as, body: { ref, token } });

const act = async (action: string, ref: string) =>
  post(action, ref, (await plan(action, ref)).token);

function untilSettled() {
  return eventually(async () => {
    for (const name of APPS) expect((await appOf(name)).status.sync.revision).toBeDefined();
    for (const each of [portal, replica]) expect((await each.entity('web')).status).toBe('healthy');
  });
}

beforeAll(async () => {
  cluster = await startCluster();
  [argo, repo] = await Promise.all([
    startArgoCd(cluster),
    createRepository(),
    installFluxCrds(cluster),
  ]);
  await repo.commit({
    'hooks/hook.yaml': hook('job:1'),
    'stuck/hook.yaml': hook('job:hold'),
    ...Object.fromEntries(
      ['guarded', 'frozen', 'web'].map(name => [
        `${name}/app.yaml`,
        deployment({ name, image: 'shop/web:1' }),
      ]),
    ),
  });
  await cluster.api.apply(
    APPS.map(name => {
      const automated = ['hooks', 'web'].includes(name);
      return application({
        name,
        repo,
        path: name,
        namespace: name,
        automated,
        annotations: CONFIRMED,
      });
    }),
  );
  const { kubeconfig } = await applyShippedRoles(cluster, ['logs', 'writes']);
  settings = {
    clusters: [{ name: 'local', kubeconfig: { file: kubeconfig } }],
    writes: { enabled: true },
    serviceAccess: { logs: ['ci'] },
  };
  const entities = [
    ...APPS.map(name => component(name, { 'argocd/app-name': name })),
    // Whoever edits a catalog file can claim any release.
    component('squatter', { 'argocd/app-name': 'guarded' }, { owner: 'team-b' }),
    component('shop', {
      'gitops-health.dev/releases': 'Kustomization/shop/shop,HelmRelease/shop/db',
    }),
  ];
  const options = { gitopsHealth: settings, entities, services: ['ci'] };
  [portal, replica] = await Promise.all([startPortal(options), startPortal(options)]);
  await untilSettled();
});

test('an Application of hooks alone is flagged, the sync runs its hook once, and the finding clears', async () => {
  const finding = await eventually(async () => {
    const { findings } = await portal.entity('hooks', 'alice');
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'hooks-never-run' }));
    return findings.find(({ rule }) => rule === 'hooks-never-run');
  });
  expect(await cluster.api.list('Job', { namespace: 'hooks' })).toEqual([]);

  const { name, release } = finding.action;
  const { steps, token } = await plan(name, release);
  expect(steps.join(' ')).toContain('run its hooks');
  // Two people click at once, and reach different replicas.
  const answers = await Promise.all([
    post(name, release, token, 'alice', portal),
    post(name, release, token, 'alice', replica),
  ]);
  expect(answers.map(({ body }) => body.outcome).sort()).toEqual(['already-started', 'started']);

  await eventually(async () => {
    expect((await appOf('hooks')).status.operationState.phase).toBe('Succeeded');
    expect((await portal.entity('hooks', 'alice')).findings).toEqual([]);
  });
  expect((await cluster.api.get('Job/hooks/migrate')).status.succeeded).toBe(1);
  // And a third has left the dialog open.
  expect((await post(name, release, token)).body.outcome).toBe('already-started');
  const { history, operationState } = (await appOf('hooks')).status;
  expect(history).toHaveLength(1);
  expect(operationState.operation.initiatedBy.username).toBe('user:default/alice');
  expect(portal.log() + replica.log()).toMatch(
    /user:default\/alice.*release-operate.*"outcome":"started"/,
  );
});

test('terminate names the hook Job that it ends', async () => {
  expect((await plan('terminate', refOf('stuck'))).refusal).toBe('No sync is running.');
  expect((await act('sync', refOf('stuck'))).body.outcome).toBe('started');
  const { token } = await eventually(async () => {
    const found = await plan('terminate', refOf('stuck'));
    expect(found.steps).toContain('Delete its running hook, Job stuck/migrate.');
    return found;
  });
  expect((await act('sync', refOf('stuck'))).status).toBe(409);

  expect((await post('terminate', refOf('stuck'), token)).body.outcome).toBe('started');
  await eventually(async () => {
    expect((await appOf('stuck')).status.operationState.phase).toBe('Failed');
    expect(await cluster.api.find('Job/stuck/migrate')).toBeUndefined();
  });
});

test('a sync is refused in a closed window, allowed where the window permits it, and never prunes', async () => {
  const window = { kind: 'deny', schedule: '* * * * *', duration: '1h', applications: ['frozen'] };
  await cluster.api.patch('AppProject/argocd/default', { spec: { syncWindows: [window] } });
  const refused = await act('sync', refOf('frozen'));
  expect(refused).toMatchObject({
    status: 409,
    body: { message: expect.stringMatching(/sync window/) },
  });
  expect((await appOf('frozen')).operation).toBeUndefined();

  const syncWindows = [{ ...window, manualSync: true }];
  await cluster.api.patch('AppProject/argocd/default', { spec: { syncWindows } });
  const syncs = async (count: number) => {
    expect((await act('sync', refOf('frozen'))).body.outcome).toBe('started');
    await eventually(async () =>
      expect((await appOf('frozen')).status.history).toHaveLength(count),
    );
    await eventually(async () =>
      expect((await plan('sync', refOf('frozen'))).refusal).toBeUndefined(),
    );
  };
  await syncs(1);

  const { token: stale } = await plan('sync', refOf('frozen'));
  const revision = await repo.commit({
    'frozen/app.yaml': deployment({ name: 'other', image: 'shop/web:1' }),
  });
  expect((await act('reconcile', refOf('frozen'))).body.outcome).toBe('started');
  await eventually(async () => expect((await appOf('frozen')).status.sync.revision).toBe(revision));
  expect((await post('sync', refOf('frozen'), stale)).body.message).toMatch(/has changed/);

  await syncs(2);
  const deployments = await cluster.api.list('Deployment', { namespace: 'frozen' });
  expect(deployments.map(({ metadata }) => metadata.name)).toEqual(['frozen', 'other']);
});

describe('Flux', () => {
  const [source, shop, db] = [
    'GitRepository/shop/shop',
    'Kustomization/shop/shop',
    'HelmRelease/shop/db',
  ];
  const requestOf = async (ref: string) =>
    (await cluster.api.get(ref)).metadata.annotations?.[REQUESTED_AT];
  const metadata = (name: string) => ({ name, namespace: 'shop', annotations: CONFIRMED });
  const sourceRef = { kind: 'GitRepository', name: 'shop' };

  /** Does what source-controller would. */
  async function answerSource(earlier?: string) {
    await eventually(async () => expect(await requestOf(source)).not.toBe(earlier));
    await cluster.api.patchStatus(source, { lastHandledReconcileAt: await requestOf(source) });
  }

  beforeAll(async () => {
    await cluster.api.apply([
      {
        apiVersion: 'source.toolkit.fluxcd.io/v1',
        kind: 'GitRepository',
        metadata: metadata('shop'),
        spec: { interval: '1m', url: 'https://git.example.com/shop' },
      },
      {
        apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
        kind: 'Kustomization',
        metadata: metadata('shop'),
        spec: { interval: '10m', prune: true, sourceRef },
      },
      {
        apiVersion: 'helm.toolkit.fluxcd.io/v2',
        kind: 'HelmRelease',
        metadata: metadata('db'),
        spec: { interval: '10m', chart: { spec: { chart: 'db', sourceRef } } },
      },
    ]);
    for (const ref of [shop, db]) await eventually(() => plan('reconcile', `local:${ref}`));
  });

  test('reconcile asks the source first, and the release once that has answered', async () => {
    const answer = act('reconcile', `local:${shop}`);
    await eventually(async () => expect(await requestOf(source)).toBeDefined());
    expect(await requestOf(shop)).toBeUndefined();
    await answerSource();

    expect((await answer).body).toMatchObject({
      outcome: 'started',
      message: expect.stringContaining('has fetched'),
    });
    expect(await requestOf(shop)).toBeDefined();
  });

  test('a HelmRelease that is out of retries is refused a reconcile, and takes a retry', async () => {
    const stalled = {
      type: 'Stalled',
      status: 'True',
      reason: 'RetriesExceeded',
      observedGeneration: 1,
    };
    const conditions = [
      { ...stalled, message: 'Failed', lastTransitionTime: new Date().toISOString() },
    ];
    await cluster.api.patchStatus(db, { conditions });
    expect((await plan('reconcile', `local:${db}`)).refusal).toMatch(/Use retry/);

    const earlier = await requestOf(source);
    const [answer] = await Promise.all([act('retry', `local:${db}`), answerSource(earlier)]);
    expect(answer.body.outcome).toBe('started');
    const { annotations } = (await cluster.api.get(db)).metadata;
    expect(annotations['reconcile.fluxcd.io/resetAt']).toBe(annotations[REQUESTED_AT]);
    expect(annotations[REQUESTED_AT]).toBeDefined();
  });

  test('suspend and resume work, but not where Git would undo them', async () => {
    await act('suspend', `local:${shop}`);
    expect((await cluster.api.get(shop)).spec.suspend).toBe(true);
    await act('resume', `local:${shop}`);
    expect((await cluster.api.get(shop)).spec.suspend).toBeUndefined();

    const { apiVersion, kind, spec } = await cluster.api.get(db);
    const labels = {
      'kustomize.toolkit.fluxcd.io/name': 'shop',
      'kustomize.toolkit.fluxcd.io/namespace': 'shop',
    };
    const fromGit = {
      apiVersion,
      kind,
      metadata: { ...metadata('db'), labels },
      spec: { ...spec, suspend: false },
    };
    const apply = ['apply', '--server-side', '--field-manager=kustomize-controller', '-f=-'];
    await cluster.kubectl(apply, JSON.stringify(fromGit));
    expect(await act('suspend', `local:${db}`)).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining('Kustomization shop/shop sets spec.suspend') },
    });
  });
});

test('the gate waits on an entity through the portal, with no cluster credentials', async () => {
  const env = { GITOPS_TOKEN: await portal.token('service:ci') };
  const deploy = async (image: string, probed = true) => {
    const web = deployment({ name: 'web', image, probed });
    const revision = await repo.commit({ 'web/app.yaml': web });
    const run = await startGitops(['wait', 'web', '--portal', portal.url, '--revision', revision], {
      env,
    });
    await eventually(() => expect(run.output()).toContain('Waiting for revision'));
    await argo.refresh('web');
    return run;
  };
  expect((await expectExit(await deploy('shop/web:2-crash'), 1)).stdout).toContain(CRASH_LOG_LINE);
  const unprobed = await expectExit(await deploy('shop/web:2-flap-10', false), 1);
  expect(unprobed.stderr).toContain('no readiness probe');
  await expectExit(await deploy('shop/web:3-slow-3'), 0);

  const wrong = await startGitops([
    'wait',
    'web',
    '--portal',
    portal.url,
    '--current',
    '--token=wrong',
  ]);
  expect((await expectExit(wrong, 2)).stderr).toContain('401');
});

test('those who may not operate are refused, and nothing is written', async () => {
  const ref = refOf('guarded');
  const { token, refusal } = await plan('sync', ref);
  expect(refusal).toBeUndefined();
  const expectRefused = async (as: string, why: RegExp, at = portal) => {
    const { status, body } = await post('sync', ref, token, as, at);
    expect({ status, message: body.error.message }).toEqual({
      status: 403,
      message: expect.stringMatching(why),
    });
  };

  await expectRefused('mallory', /gitops\.release\.operate/);
  await expectRefused('bob', /gitops-health\.dev\/(entities|owners)/);
  await expectRefused('service:ci', /serviceAccess/);
  await replica.restart({ gitopsHealth: { ...settings, writes: { enabled: false } } });
  await expectRefused('alice', /writes\.enabled/, replica);

  const app = await appOf('guarded');
  expect(app.metadata.managedFields.map(({ manager }) => manager)).not.toContain('gitops-health');
  expect([app.operation, app.status.operationState]).toEqual([undefined, undefined]);
  // The same request from its owner does write, so the checks above could have failed.
  expect((await post('sync', ref, token)).body.outcome).toBe('started');
  await eventually(() => cluster.api.get('Deployment/guarded/guarded'));
});
