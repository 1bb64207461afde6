// `gitops wait` around the real Helm. The tests mostly wait, so they run side by side.
import path from 'node:path';
import {
  type Cluster,
  consistently,
  CRASH_LOG_LINE,
  createChart,
  eventually,
  expectExit,
  gitops,
  startCluster,
  startGitops,
} from './harness';

let cluster: Cluster;
let chart: string;

beforeAll(async () => {
  cluster = await startCluster();
  chart = createChart();
});

const upgrade = (namespace: string, image: string, ...more: string[]) =>
  ['upgrade', '--install', 'web', chart, '-n', namespace, '--create-namespace'].concat(
    `--set=image=${image}`,
    more,
  );

const gated = (namespace: string, helmArgs: string[], ...flags: string[]) =>
  startGitops(['wait', `Helm/${namespace}/web`, ...flags, '--', 'helm', ...helmArgs], {
    env: cluster.env,
  });

async function history(namespace: string) {
  const entries = JSON.parse(await cluster.helm(['history', 'web', '-n', namespace, '-o=json']));
  return entries.map(entry => entry.status);
}

function podsOf(namespace: string, labelSelector = 'app=web') {
  return cluster.api.list('Pod', { namespace, labelSelector });
}

async function untilCrashLooping(namespace: string) {
  await eventually(async () => {
    const [pod] = await podsOf(namespace);
    expect(pod.status.containerStatuses[0].restartCount).toBeGreaterThanOrEqual(2);
  });
}

test.concurrent('a crash loop fails the gate, and the next upgrade is not locked out', async () => {
  await cluster.helm(upgrade('crash', 'shop/web:1', '--wait'));
  // The gate has nothing but Roles in this namespace.
  for (const role of ['gate', 'gate-helm-records']) {
    const file = path.join(__dirname, `../deploy/rbac/${role}.yaml`);
    await cluster.kubectl(['apply', '-n=crash', '-f', file]);
  }
  const { kubeconfig } = await cluster.serviceAccount('crash', 'gitops-gate');

  const run = await gated(
    'crash',
    upgrade('crash', 'shop/web:2-crash', '--wait'),
    '--kubeconfig',
    kubeconfig,
  );
  const { stdout } = await expectExit(run, 1);

  const crashing = (await podsOf('crash')).find(pod =>
    pod.spec.containers[0].image.endsWith('crash'),
  );
  expect(stdout).toContain(crashing.metadata.name);
  expect(stdout).toContain(CRASH_LOG_LINE);
  expect(await history('crash')).toEqual(['deployed', 'failed']);

  const fix = await gated(
    'crash',
    upgrade('crash', 'shop/web:3', '--wait'),
    '--kubeconfig',
    kubeconfig,
  );
  expect((await expectExit(fix, 0)).stdout).toContain('has been upgraded');
});

test.concurrent(
  'with --rollback-on-failure the evidence is kept and the rollback completes',
  async () => {
    await cluster.helm(upgrade('rollback', 'shop/web:1', '--wait'));

    const args = upgrade('rollback', 'shop/web:2-crash', '--rollback-on-failure');
    const { stdout } = await expectExit(await gated('rollback', args, '--json'), 1);

    const { outcome, diagnosis, command } = JSON.parse(stdout);
    expect({ outcome, command }).toEqual({ outcome: 'failed', command: { code: 1, signal: null } });
    expect(diagnosis.chain.at(-1)).toMatch(/^Pod\/rollback\/web-/);
    expect(diagnosis.logs.flatMap(log => log.lines)).toContain(CRASH_LOG_LINE);
    expect(await history('rollback')).toEqual(['superseded', 'failed', 'deployed']);
    await eventually(async () =>
      expect(await cluster.api.find(diagnosis.chain.at(-1))).toBeUndefined(),
    );
  },
);

test.concurrent(
  "Helm's own rollback is a failure, and is explained by the Pod that it removed",
  async () => {
    await cluster.helm(upgrade('own', 'shop/web:1', '--wait'));

    const args = upgrade('own', 'shop/web:2-crash', '--rollback-on-failure', '--timeout=25s');
    const run = await gated('own', args, '--no-fail-fast');
    const { stdout, stderr } = await expectExit(run, 1);

    expect(stdout).toContain(CRASH_LOG_LINE);
    expect(stderr).toContain('context deadline exceeded');
    expect(stderr).not.toContain('SIGTERM');
    expect(await history('own')).toEqual(['superseded', 'failed', 'deployed']);

    const after = await startGitops(['wait', 'Helm/own/web', '--current'], { env: cluster.env });
    expect((await expectExit(after, 0)).stdout).toContain('is a rollback to revision 1');
  },
);

test.concurrent(
  'a failed hook, which Helm sees at the same moment, leaves its rollback whole',
  async () => {
    await cluster.helm(upgrade('race', 'shop/web:1-slow-3', '--wait'));

    const args = upgrade(
      'race',
      'shop/web:2',
      '--rollback-on-failure',
      '--set=hookImage=job:crash',
    );
    const { stdout } = await expectExit(await gated('race', args), 1);

    expect(stdout).toContain('Job/race/web-hook');
    expect(stdout).toContain(CRASH_LOG_LINE);
    expect(await history('race')).toEqual(['superseded', 'failed', 'deployed']);
  },
);

test.concurrent('it waits for a post-upgrade hook though every Pod is ready', async () => {
  await cluster.helm(upgrade('hook', 'shop/web:1', '--wait'));
  const watching = await startGitops(['wait', 'Helm/hook/web', '--image', 'shop/web:2'], {
    env: cluster.env,
  });
  await eventually(() => expect(watching.output()).toContain('Waiting for image shop/web:2'));

  const running = await gated(
    'hook',
    upgrade('hook', 'shop/web:2', '--wait', '--set=hookImage=job:hold'),
  );
  await eventually(async () => expect(await podsOf('hook', 'job-name=web-hook')).toHaveLength(1));
  expect((await cluster.api.get('Deployment/hook/web')).status.readyReplicas).toBe(1);
  await consistently(
    () => expect([watching.running(), running.running()]).toEqual([true, true]),
    8000,
  );

  cluster.kubelet.release('hook');
  await expectExit(watching, 0);
  await expectExit(running, 0);
});

test.concurrent('a slow first install passes, and only once it is ready', async () => {
  // With no --wait, Helm says `deployed` at once.
  await expectExit(await gated('slow', upgrade('slow', 'shop/web:1-slow-15')), 0);
  expect((await cluster.api.get('Deployment/slow/web')).status.readyReplicas).toBe(1);
});

test.concurrent('the fix for a release that was failing passes', async () => {
  await cluster.helm(upgrade('fix', 'shop/web:1-crash'));
  await untilCrashLooping('fix');
  const before = await gitops(['wait', 'Helm/fix/web', '--current'], { env: cluster.env });
  expect(before.code).toBe(1);

  // The old Pod goes on crashing for as long as the hook runs, and the new one takes its time too.
  const hook = ['--set=hookImage=job:slow-6', '--set=hookEvents=pre-upgrade'];
  await expectExit(await gated('fix', upgrade('fix', 'shop/web:2-slow-4', '--wait', ...hook)), 0);
});

test.concurrent(
  'a container that is ready for a moment before each crash does not pass',
  async () => {
    // It is ready for 2 s at first, and again after 12 s.
    const run = await gated('flap', upgrade('flap', 'shop/web:1-flap-1'), '--stable-for=10s');
    expect((await expectExit(run, 1)).stdout).toContain(CRASH_LOG_LINE);
  },
);

const unprobed = (namespace: string, image: string) =>
  upgrade(namespace, image, '--wait', '--set=readinessProbe=null');

test.concurrent('a container with no probe that crashes after 10 s fails the gate', async () => {
  const { stdout } = await expectExit(
    await gated('bare', unprobed('bare', 'shop/web:1-flap-10')),
    1,
  );
  expect(stdout).toContain(CRASH_LOG_LINE);
});

test.concurrent('a Pod with no probe passes after 30 s, or after --stable-for', async () => {
  const { stdout, stderr } = await expectExit(
    await gated('plain', unprobed('plain', 'shop/web:1'), '--json'),
    0,
  );
  const { runningSince } = JSON.parse(stdout).releases[0].unprobed;
  expect(Date.now() - Date.parse(runningSince)).toBeGreaterThanOrEqual(30_000);
  expect(stderr).toMatch(/Pod plain\/web-\S+ has no readiness probe, so it must run for 30s/);

  const told = await gated('plain', unprobed('plain', 'shop/web:2'), '--stable-for=1s');
  expect((await expectExit(told, 0)).stderr).not.toContain('readiness probe');
});

test.concurrent('a mistyped ref shows the nearest name, and is waited for', async () => {
  await cluster.helm(upgrade('typo', 'shop/web:1', '--wait'));
  const run = await startGitops(['wait', 'Helm/typo/wbe', '--current', '-n', 'typo'], {
    env: cluster.env,
  });
  await eventually(() => expect(run.output()).toContain('Did you mean Helm/typo/web?'));
  await cluster.helm(['install', 'wbe', chart, '-n=typo']);
  await expectExit(run, 0);
});

test.concurrent('a timeout leaves Helm to finish', async () => {
  const run = await gated('late', upgrade('late', 'shop/web:hold', '--wait'), '--timeout=40s');
  await eventually(() => expect(run.output()).toContain('Timed out'));
  await eventually(async () => expect(await history('late')).toEqual(['pending-install']));

  cluster.kubelet.release('late');
  await expectExit(run, 3);
  expect(await history('late')).toEqual(['deployed']);
});

test.concurrent('Ctrl-C leaves no lock, in an upgrade or in a rollback', async () => {
  await cluster.helm(upgrade('keys', 'shop/web:1', '--wait'));
  const upgrading = await gated('keys', upgrade('keys', 'shop/web:2-hold', '--wait'));
  await eventually(async () => expect(await podsOf('keys')).toHaveLength(2));
  upgrading.killGroup('SIGINT');
  await expectExit(upgrading, 130);
  expect(await history('keys')).toEqual(['deployed', 'failed']);

  const rollingBack = await gated('keys', ['rollback', 'web', '2', '-n=keys', '--wait']);
  await eventually(async () => expect(await history('keys')).toContain('pending-rollback'));
  rollingBack.killGroup('SIGINT');
  await eventually(() => expect(rollingBack.output()).toContain('Waiting for the command to end'));
  cluster.kubelet.release('keys');
  await expectExit(rollingBack, 130);
  expect((await history('keys')).at(-1)).toBe('deployed');
});

test('a lost connection is retried, and is never success', async () => {
  await cluster.helm(upgrade('lost', 'shop/web:1', '--wait'));
  const wait = (...flags: string[]) =>
    startGitops(['wait', 'Helm/lost/web', ...flags], { env: cluster.env });
  const ready = await wait('--current', '--stable-for=10s');
  await eventually(() => expect(ready.output()).toContain('stays ready'));
  await cluster.stopApiServer();

  // It outlasts the time for which the first has to stay ready.
  const late = await wait('--current', '--timeout=12s');
  expect((await expectExit(late, 3)).stdout).toContain('is not responding');
  expect(ready.running()).toBe(true);

  await cluster.startApiServer();
  await expectExit(ready, 0);
});
