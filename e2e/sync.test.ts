// `gitops sync` on the real Argo CD, with an app of apps in three waves.
import path from 'node:path';
import {
  application,
  type Cluster,
  createRepository,
  deployment,
  eventually,
  expectExit,
  startArgoCd,
  startCluster,
  startGitops,
} from './harness';

const WAVES = ['db', 'api', 'ui'];

async function appOfApps(childHealthCheck: boolean) {
  const cluster = await startCluster();
  await startArgoCd(cluster, { childHealthCheck });
  const repo = await createRepository();
  const workload = (name: string, tag: string) => ({
    [`${name}/app.yaml`]: deployment({ name, image: `shop/${name}:${tag}` }),
  });
  const manual = { repo, automated: false };
  await repo.commit({
    'root/apps.yaml': WAVES.map((name, wave) =>
      application({ ...manual, name, path: name, namespace: 'shop', wave }),
    ),
    ...workload('db', '1-slow-3'),
    ...workload('api', '1-missing'),
    ...workload('ui', '1'),
  });
  await cluster.api.apply(
    application({ ...manual, name: 'root', path: 'root', namespace: 'argocd' }),
  );
  await eventually(async () =>
    expect((await appOf(cluster, 'root')).status.resources).toHaveLength(3),
  );
  const sync = (...flags: string[]) =>
    startGitops(['sync', 'Application/argocd/root', ...flags], { env: cluster.env });
  return { cluster, sync, deploy: (name: string, tag: string) => repo.commit(workload(name, tag)) };
}

function appOf(cluster: Cluster, name: string) {
  return cluster.api.get(`Application/argocd/${name}`);
}

async function expectSyncedAfter(cluster: Cluster, later: string, earlier: string) {
  const pods = await cluster.api.list('Pod', {
    namespace: 'shop',
    labelSelector: `app=${earlier}`,
  });
  // The Pod of the broken image may still be on its way out.
  const pod = pods.find(({ metadata }) => !metadata.deletionTimestamp)!;
  const ready = pod.status.conditions.find(condition => condition.type === 'Ready');
  const { startedAt } = (await appOf(cluster, later)).status.operationState;
  expect(ready.status).toBe('True');
  expect(Date.parse(startedAt)).toBeGreaterThanOrEqual(Date.parse(ready.lastTransitionTime));
}

test.concurrent.each([
  ['makes all its children at once', false],
  ["waits for each child's health", true],
])('a broken second wave keeps the third untouched, where the parent %s', async (_, checks) => {
  const { cluster, sync, deploy } = await appOfApps(checks);

  const { stdout: plan } = await expectExit(await sync('--dry-run'), 0);
  expect(plan).toMatch(/wave 0 .*db .*not created.*\n.*wave 1 .*api .*\n.*wave 2 .*ui /);
  expect(await cluster.api.list('Application')).toHaveLength(1);
  expect((await appOf(cluster, 'root')).status.operationState).toBeUndefined();

  const first = await expectExit(await sync(), 1);
  expect(first.stdout).toMatch(/Failed: Application\/argocd\/api/);
  expect(first.stdout).toContain('shop/api:1-missing');
  await expectSyncedAfter(cluster, 'api', 'db');
  expect((await cluster.api.find('Application/argocd/ui'))?.status?.operationState).toBeUndefined();
  expect(await cluster.api.find('Deployment/shop/ui')).toBeUndefined();

  // Nobody tells Argo CD of the fix.
  await deploy('api', '2-slow-3');
  const { passed } = JSON.parse((await expectExit(await sync('--json'), 0)).stdout);
  expect(passed).toEqual([...WAVES, 'root'].map(name => `Application/argocd/${name}`));
  await expectSyncedAfter(cluster, 'ui', 'api');
  expect((await cluster.api.get('Deployment/shop/ui')).status.readyReplicas).toBe(1);
  expect((await appOf(cluster, 'db')).status.history).toHaveLength(1);
  expect((await appOf(cluster, 'root')).status.operationState.phase).toBe('Succeeded');
});

test.concurrent(
  'a child in another cluster is synced there, and its namesake is left alone',
  async () => {
    const [hub, spoke] = await Promise.all([
      startCluster({ name: 'hub', workloads: false }),
      startCluster({ name: 'spoke', workloads: false }),
    ]);
    const [argo, repo] = await Promise.all([
      startArgoCd(hub),
      createRepository(),
      startArgoCd(spoke),
    ]);
    await argo.addCluster(spoke);
    const manual = { repo, automated: false };
    const child = application({ ...manual, name: 'child', path: 'child', namespace: 'shop' });
    await repo.commit({
      'root/apps.yaml': [child],
      'child/config.yaml': [
        { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } },
      ],
    });
    const destination = { server: spoke.server };
    await hub.api.apply([
      child,
      application({ ...manual, name: 'root', path: 'root', namespace: 'argocd', destination }),
    ]);
    await eventually(async () =>
      expect((await appOf(hub, 'root')).status.resources).toHaveLength(1),
    );
    const env = { KUBECONFIG: [hub.kubeconfig, spoke.kubeconfig].join(path.delimiter) };
    const sync = (...contexts: string[]) =>
      startGitops(
        ['sync', 'Application/argocd/root', ...contexts.flatMap(name => ['--context', name])],
        { env },
      );

    expect((await expectExit(await sync('hub'), 2)).stderr).toContain('--context');
    await expectExit(await sync('hub', 'spoke'), 0);
    expect(await spoke.api.find('ConfigMap/shop/settings')).toBeDefined();
    expect((await appOf(hub, 'child')).status?.operationState).toBeUndefined();
  },
);
