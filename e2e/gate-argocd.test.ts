// `gitops wait` on the real Argo CD. The tests mostly wait, so they run side by side.
import {
  application,
  type ArgoCd,
  type Cluster,
  consistently,
  CRASH_LOG_LINE,
  createRepository,
  deployment,
  eventually,
  exec,
  expectExit,
  job,
  type Repository,
  type Run,
  schemalessCrd,
  sleep,
  startArgoCd,
  startCluster,
  startGitops,
  tempFolder,
} from './harness';

// Only this check knows what a Widget's status means.
const WIDGET_HEALTH = `
local light = obj.status and obj.status.light
return { status = ({ green = "Healthy", red = "Degraded" })[light] or "Progressing" }
`;

let cluster: Cluster;
let argo: ArgoCd;

beforeAll(async () => {
  cluster = await startCluster({ users: ['viewer'] });
  argo = await startArgoCd(cluster);
  await cluster.api.apply([
    schemalessCrd('example.com/v1', 'Widget'),
    schemalessCrd('argoproj.io/v1alpha1', 'Rollout'),
  ]);
  const data = { 'resource.customizations.health.example.com_Widget': WIDGET_HEALTH };
  await cluster.api.patch('ConfigMap/argocd/argocd-cm', { data });
});

const web = (image: string) => ({ 'app/web.yaml': deployment({ name: 'web', image }) });

const hook = (phase: string, image: string) => ({
  'app/hook.yaml': job({
    name: 'migrate',
    image,
    annotations: { 'argocd.argoproj.io/hook': phase },
  }),
});

/** Runs where there is no checkout, unless one is given. */
const wait = (name: string, flags: string[], cwd = tempFolder('empty')) =>
  startGitops(['wait', `Application/argocd/${name}`, ...flags], { env: cluster.env, cwd });

/** A run whose time was up before it had read the cluster shows nothing, and is made again. */
async function timesOut(name: string, flags: string[]) {
  for (let seconds = 8; ; seconds *= 2) {
    const { stdout } = await expectExit(await wait(name, [...flags, `--timeout=${seconds}s`]), 3);
    if (!stdout.includes('Reading the cluster')) return stdout;
  }
}

const statusOf = async (name: string) =>
  (await cluster.api.get(`Application/argocd/${name}`)).status;

async function deployed(name: string, image = 'shop/web:1', spec = {}): Promise<Repository> {
  const repo = await createRepository();
  await repo.commit(web(image));
  const app = application({ name, repo, path: 'app', namespace: name });
  await cluster.api.apply({ ...app, spec: { ...app.spec, ...spec } });
  await eventually(async () =>
    expect((await statusOf(name)).operationState.phase).toBe('Succeeded'),
  );
  return repo;
}

/** Argo CD hears of the commit only once the gate has seen the state before it. */
async function gateOn(name: string, revision: string, flags: string[] = [], cwd?: string) {
  const run = await wait(name, ['--revision', revision, ...flags], cwd);
  await eventually(() => expect(run.output()).toContain('Waiting for revision'));
  return run;
}

/** As in CI: the last commit alone. */
async function shallowClone(repo: Repository): Promise<string> {
  const checkout = tempFolder('checkout');
  await exec('git', ['clone', '--depth=1', repo.url, checkout]);
  return checkout;
}

/** Syncs as `argocd app sync` does, and waits for the end. */
async function sync(name: string, options = {}) {
  const ref = `Application/argocd/${name}`;
  const operation = { sync: { syncOptions: ['CreateNamespace=true'], ...options } };
  await cluster.api.patch(ref, { operation, status: { operationState: null } });
  await eventually(async () => {
    const app = await cluster.api.get(ref);
    expect([app.operation, app.status.operationState?.phase]).toEqual([undefined, 'Succeeded']);
  });
}

/** An Application that is synced by hand, and has been once. */
async function deployedByHand(name: string): Promise<Repository> {
  const repo = await createRepository();
  const revision = await repo.commit(web('shop/web:1'));
  await cluster.api.apply(
    application({ name, repo, path: 'app', namespace: name, automated: false }),
  );
  await sync(name, { revision });
  return repo;
}

/** The gate has said this, and goes on waiting for longer than a pass would take. */
async function keepsWaiting(run: Run, text: string) {
  await eventually(() => expect(run.running() ? run.output() : text).toContain(text));
  await consistently(() => expect(run.running() || run.output()).toBe(true), 6000);
}

test.concurrent('a crash loop fails the gate while Argo CD still says Progressing', async () => {
  const repo = await deployed('crash');
  const bad = await repo.commit(web('shop/web:2-crash'));
  await repo.commit({ 'README.md': 'The last commit of the same push.' });
  const run = await gateOn('crash', 'HEAD', [], await shallowClone(repo));
  await argo.refresh('crash');

  const { stdout } = await expectExit(run, 1);
  expect(stdout).toMatch(/Pod\/crash\/web-/);
  expect(stdout).toContain('image: shop/web:1 → shop/web:2-crash');
  expect(stdout).toContain(`Suspect   ${bad.slice(0, 7)}`);
  expect(stdout).toContain(CRASH_LOG_LINE);
  expect((await statusOf('crash')).health.status).toBe('Progressing');
});

test.concurrent('the fix for a failing release passes, behind a slow PreSync hook', async () => {
  const repo = await deployed('fix', 'shop/web:1-crash');
  await expectExit(await wait('fix', ['--current']), 1);

  const fix = await repo.commit({ ...web('shop/web:2-slow-4'), ...hook('PreSync', 'job:slow-6') });
  const run = await gateOn('fix', fix);
  await argo.refresh('fix');
  expect((await expectExit(run, 0)).stdout).toContain(fix.slice(0, 7));
});

test.concurrent('it waits for a PostSync hook, even once a later commit is Synced', async () => {
  const repo = await deployed('hook');
  const wanted = await repo.commit({ ...web('shop/web:2'), ...hook('PostSync', 'job:hold') });
  const run = await gateOn('hook', wanted, [], repo.folder);
  await argo.refresh('hook');
  const hookPods = { namespace: 'hook', labelSelector: 'job-name=migrate' };
  await eventually(async () => expect(await cluster.api.list('Pod', hookPods)).toHaveLength(1));

  const later = await repo.commit({ 'README.md': 'Nothing of this Application.' });
  await argo.refresh('hook');
  await eventually(async () =>
    expect((await statusOf('hook')).sync).toMatchObject({ status: 'Synced', revision: later }),
  );
  await consistently(() => expect(run.running()).toBe(true), 8000);

  cluster.kubelet.release('hook');
  await expectExit(run, 0);
});

test.concurrent('a deploy passes while other commits land, though its own is skipped', async () => {
  const repo = await deployed('busy');
  const wanted = await repo.commit(web('shop/web:2-hold'));
  const run = await gateOn('busy', 'HEAD', ['--json'], await shallowClone(repo));

  for (let count = 0; run.running(); count++) {
    await repo.commit({ 'other/count.txt': `${count}` });
    await argo.refresh('busy');
    await sleep(2000);
    if (count === 3) cluster.kubelet.release('busy');
  }
  const { revisionsSeen, message } = JSON.parse((await expectExit(run, 0)).stdout);
  expect(message).toMatch(/The release runs revision \w{7}, a later commit/);
  expect(revisionsSeen.length).toBeGreaterThan(2);
  expect(revisionsSeen).not.toContain(wanted);
  const { status } = await cluster.api.get('Deployment/busy/web');
  expect(status).toMatchObject({ replicas: 1, updatedReplicas: 1, readyReplicas: 1 });
});

test.concurrent(
  'with no checkout, a later commit is exit 4, and a skipped one a timeout',
  async () => {
    const repo = await deployed('moved');
    const run = await gateOn('moved', await repo.commit(web('shop/web:2-hold')));
    await argo.refresh('moved');
    await eventually(() => expect(run.output()).toContain('not ready'));

    const skipped = await repo.commit(web('shop/web:3'));
    const last = await repo.commit(web('shop/web:4'));
    await argo.refresh('moved');
    expect((await expectExit(run, 4)).stdout).toContain(last.slice(0, 7));

    const stdout = await timesOut('moved', ['--revision', skipped]);
    expect(stdout).toMatch(new RegExp(`Revisions seen: .*${last.slice(0, 7)}`));
  },
);

test.concurrent(
  'an Application that does not exist yet is waited for, and so is an unchanged one',
  async () => {
    const repo = await createRepository();
    const run = await wait('new', ['--revision', await repo.commit(web('shop/web:1'))]);
    await eventually(() => expect(run.output()).toContain('does not exist yet'));
    await cluster.api.apply(application({ name: 'new', repo, path: 'app', namespace: 'new' }));
    await expectExit(run, 0);

    const unchanged = await gateOn('new', await repo.commit({ 'README.md': 'No manifest.' }));
    await argo.refresh('new');
    await expectExit(unchanged, 0);
    expect((await statusOf('new')).history).toHaveLength(1);
  },
);

test.concurrent('a failed hook fails the gate while Argo CD still retries', async () => {
  const repo = await deployed('migration');
  await repo.commit({ ...web('shop/web:2'), ...hook('PreSync', 'job:crash') });
  // The image never reaches the Deployment.
  const run = await wait('migration', ['--image', 'shop/web:2']);
  await eventually(() => expect(run.output()).toContain('Waiting for image'));
  await argo.refresh('migration');

  expect((await expectExit(run, 1)).stdout).toContain('migrate');
  expect((await statusOf('migration')).operationState.phase).toBe('Running');
});

test.concurrent('a commit that cannot be rendered fails the gate', async () => {
  const repo = await deployed('broken');
  const broken = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: [';
  const run = await gateOn('broken', await repo.commit({ 'app/web.yaml': broken }));
  await argo.refresh('broken');
  expect((await expectExit(run, 1)).stdout).toContain('web.yaml');
});

test.concurrent('a deploy passes though it leaves an object that nothing prunes', async () => {
  const repo = await deployed('leftover');
  const renamed = { 'app/web.yaml': deployment({ name: 'site', image: 'shop/web:2' }) };
  const run = await gateOn('leftover', await repo.commit(renamed));
  await argo.refresh('leftover');
  await expectExit(run, 0);
  expect((await statusOf('leftover')).sync.status).toBe('OutOfSync');
});

test.concurrent('a closed sync window is reported at once', async () => {
  const { spec } = await cluster.api.get('AppProject/argocd/default');
  const metadata = { name: 'frozen', namespace: 'argocd' };
  await cluster.api.apply({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'AppProject',
    metadata,
    spec,
  });
  const repo = await deployed('frozen', 'shop/web:1', { project: 'frozen' });
  const syncWindows = [
    { kind: 'deny', schedule: '* * * * *', duration: '1h', applications: ['*'] },
  ];
  await cluster.api.patch('AppProject/argocd/frozen', { spec: { syncWindows } });

  const run = await wait('frozen', ['--revision', await repo.commit(web('shop/web:2'))]);
  expect((await expectExit(run, 1)).stdout).toMatch(/sync window/i);
});

test.concurrent('workloads that cannot be seen pass only with --trust-controller', async () => {
  await deployed('unseen');
  const { kubeconfig } = cluster.user('viewer');
  const flags = ['--current', '--kubeconfig', kubeconfig];
  expect((await expectExit(await wait('unseen', flags), 2)).stderr).toContain('permission to list');

  const reads = ['--verb=get,list,watch', '--resource=applications.argoproj.io'];
  await cluster.kubectl(['create', 'role', 'viewer', '-n=argocd', ...reads]);
  await cluster.kubectl([
    'create',
    'rolebinding',
    'viewer',
    '-n=argocd',
    '--role=viewer',
    '--user=viewer',
  ]);
  expect(await timesOut('unseen', flags)).toContain('--trust-controller');
  await expectExit(await wait('unseen', [...flags, '--trust-controller']), 0);
});

test.concurrent('a rollback by pinning an older commit is waited for', async () => {
  const repo = await deployedByHand('pinned');
  const older = await repo.git(['rev-parse', 'HEAD']);
  await sync('pinned', { revision: await repo.commit(web('shop/web:2')) });
  await cluster.api.patch('Application/argocd/pinned', {
    spec: { source: { targetRevision: older } },
  });

  const run = await wait('pinned', ['--revision', older], repo.folder);
  await keepsWaiting(run, 'nobody has synced');
  await sync('pinned', { revision: older });
  expect((await expectExit(run, 0)).stdout).toContain(
    `The release runs revision ${older.slice(0, 7)}`,
  );
});

test.concurrent('a commit that a later one undoes is exit 4, whatever their messages', async () => {
  const repo = await deployed('undone');
  await repo.commit({ ...web('shop/web:2-crash'), 'other/count.txt': '1' });
  const run = await gateOn('undone', 'HEAD', [], await shallowClone(repo));
  const revert = await repo.commit(web('shop/web:1'), 'Tidy up');
  await argo.refresh('undone');
  expect((await expectExit(run, 4)).stdout).toContain(
    `${revert.slice(0, 7)} undoes its change to app/web.yaml`,
  );

  const wanted = await repo.commit(web('shop/web:3'));
  await repo.git(['revert', '--no-edit', 'HEAD']);
  await repo.git(['revert', '--no-edit', 'HEAD']);
  const again = await gateOn('undone', wanted, [], repo.folder);
  await argo.refresh('undone');
  const runs = await repo.git(['rev-parse', '--short=7', 'HEAD']);
  expect((await expectExit(again, 0)).stdout).toContain(`The release runs revision ${runs}`);
});

test.concurrent("a failure at somebody else's later commit says so", async () => {
  const repo = await deployed('others');
  const run = await gateOn('others', await repo.commit(web('shop/web:2')), [], repo.folder);
  const later = await repo.commit(web('shop/web:3-crash'));
  await argo.refresh('others');
  expect((await expectExit(run, 1)).stdout).toContain(`${later.slice(0, 7)}, a later commit`);
});

test.concurrent('a commit that adds only a hook fails the gate until somebody syncs', async () => {
  const repo = await deployed('lone');
  await repo.commit(hook('PreSync', 'job:1'));
  const revision = await repo.commit({ 'README.md': 'The last commit of the same push.' });
  const checkout = await shallowClone(repo);
  const run = await gateOn('lone', 'HEAD', [], checkout);
  await argo.refresh('lone');
  expect((await expectExit(run, 1)).stdout).toMatch(/app\/hook.yaml.*argocd app sync lone/);

  await sync('lone', { revision });
  await repo.commit({ 'README.md': 'No hook has changed.' });
  await argo.refresh('lone');
  await expectExit(await wait('lone', ['--revision=HEAD'], await shallowClone(repo)), 0);
});

test.concurrent('broken YAML fails a gate that starts late, and its fix passes', async () => {
  const repo = await deployed('late');
  await repo.commit({ 'app/web.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata: [' });
  await argo.refresh('late');
  const run = await wait('late', ['--revision=HEAD'], await shallowClone(repo));
  expect((await expectExit(run, 1)).stdout).toContain('web.yaml');

  await repo.commit(web('shop/web:2'));
  const fix = await wait('late', ['--revision=HEAD'], await shallowClone(repo));
  await keepsWaiting(fix, 'the wanted commit may be the fix');
  await argo.refresh('late');
  await expectExit(fix, 0);
});

test.concurrent("a canary's timed pause is waited for, and one with no end is not", async () => {
  const repo = await deployed('canary');
  const { spec } = deployment({ name: 'canary', image: 'shop/web:2', replicas: 0 });
  const steps = [{ pause: { duration: '10m' } }, { pause: {} }];
  const rollout = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Rollout',
    metadata: { name: 'canary' },
    spec: { ...spec, strategy: { canary: { steps } } },
  };
  // No controller of Rollouts runs. With no status subresource, each write raises the generation.
  const pauseAt = async (currentStepIndex: number) => {
    const ref = 'Rollout/canary/canary';
    const observedGeneration = `${(await cluster.api.get(ref)).metadata.generation + 1}`;
    const pauseConditions = [{ reason: 'CanaryPauseStep', startTime: new Date().toISOString() }];
    const status = { phase: 'Paused', observedGeneration, currentStepIndex, pauseConditions };
    await cluster.api.patch(ref, { status });
  };
  const run = await gateOn('canary', await repo.commit({ 'app/rollout.yaml': rollout }));
  await argo.refresh('canary');
  await eventually(() => pauseAt(0));
  await keepsWaiting(run, 'is paused until');
  await pauseAt(1);
  expect((await expectExit(run, 1)).stdout).toContain('until somebody promotes it');
});

test.concurrent('a health check in Lua is waited for, and fails the gate', async () => {
  const repo = await deployed('lua');
  const widget = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'lamp' } };
  const run = await gateOn('lua', await repo.commit({ 'app/widget.yaml': widget }));
  await argo.refresh('lua');
  await eventually(async () => expect((await statusOf('lua')).history).toHaveLength(2));
  await keepsWaiting(run, 'Progressing');

  await cluster.api.patch('Widget/lua/lamp', { status: { light: 'red' } });
  expect((await expectExit(run, 1)).stdout).toContain('Degraded');

  // Its operator takes a moment to act on the fix, and until then it is still Degraded.
  const fixed = { 'app/widget.yaml': { ...widget, spec: { bulb: 'new' } } };
  const fix = await gateOn('lua', await repo.commit(fixed));
  await argo.refresh('lua');
  await keepsWaiting(fix, 'not ready yet');
  await cluster.api.patch('Widget/lua/lamp', { status: { light: 'green' } });
  await expectExit(fix, 0);
});

test.concurrent.each([
  ['dry', { dryRun: true }],
  ['local', { manifests: [JSON.stringify(deployment({ name: 'web', image: 'shop/web:mine' }))] }],
])('a %s sync is not a deploy', async (name, options) => {
  const repo = await deployedByHand(name);
  const revision = await repo.commit(web('shop/web:2'));
  // Argo CD reports this revision after a local sync too, and as Synced.
  await cluster.api.patch(`Application/argocd/${name}`, {
    spec: { source: { targetRevision: revision } },
  });
  await argo.refresh(name);
  await sync(name, { revision, ...options });

  const run = await wait(name, ['--revision', revision]);
  await keepsWaiting(run, 'has not started');
  await sync(name, { revision });
  expect((await expectExit(run, 0)).stdout).toContain(revision.slice(0, 7));
});

test.concurrent(
  'a fix behind the retries of a failing hook gets the advice to terminate',
  async () => {
    const repo = await deployed('retry');
    await repo.commit({ ...web('shop/web:2'), ...hook('PreSync', 'job:crash') });
    await argo.refresh('retry');
    await eventually(async () =>
      expect((await statusOf('retry')).operationState.retryCount).toBeGreaterThan(0),
    );
    const fix = await repo.commit(hook('PreSync', 'job:1'));
    await argo.refresh('retry');

    const run = await wait('retry', ['--revision', fix], repo.folder);
    await keepsWaiting(run, 'argocd app terminate-op retry');
    await cluster.api.patch('Application/argocd/retry', {
      status: { operationState: { phase: 'Terminating' } },
    });
    await expectExit(run, 0);
  },
);
