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
  sleep,
  startArgoCd,
  startCluster,
  startGitops,
  tempFolder,
} from './harness';

let cluster: Cluster;
let argo: ArgoCd;

beforeAll(async () => {
  cluster = await startCluster({ users: ['viewer'] });
  argo = await startArgoCd(cluster);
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

test.concurrent('a crash loop fails the gate while Argo CD still says Progressing', async () => {
  const repo = await deployed('crash');
  const run = await gateOn('crash', await repo.commit(web('shop/web:2-crash')));
  await argo.refresh('crash');

  const { stdout } = await expectExit(run, 1);
  expect(stdout).toMatch(/Pod\/crash\/web-/);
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
  // As in CI: a shallow clone, made before any of the later commits.
  const checkout = tempFolder('checkout');
  await exec('git', ['clone', '--depth=1', repo.url, checkout]);
  const run = await gateOn('busy', 'HEAD', ['--json'], checkout);

  for (let count = 0; run.running(); count++) {
    await repo.commit({ 'other/count.txt': `${count}` });
    await argo.refresh('busy');
    await sleep(2000);
    if (count === 3) cluster.kubelet.release('busy');
  }
  const { revisionsSeen } = JSON.parse((await expectExit(run, 0)).stdout);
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
  expect((await expectExit(await wait('unseen', flags), 2)).stderr).toContain('may not list');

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
