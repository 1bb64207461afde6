// The real kubectl changes what the real Helm and Argo CD have deployed.
import path from 'node:path';
import {
  application,
  type Cluster,
  createChart,
  createRepository,
  deployment,
  eventually,
  expectExit,
  startArgoCd,
  startCluster,
  startGitops,
  tempFolder,
} from './harness';

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster();
});

const run = (...args: string[]) =>
  startGitops(args, { env: cluster.env, cwd: tempFolder('empty') });
const gate = async (ref: string, code: number) =>
  (await expectExit(await run('wait', ref, '--current'), code)).stdout;

async function explain(ref: string, ...input: string[]) {
  const { stdout } = await expectExit(await run('explain', ...input, '--json'), 0);
  return JSON.parse(stdout).releases.find(release => release.ref.endsWith(ref));
}

test.concurrent(
  'under Helm, a change by hand fails the gate until the advised command undoes it',
  async () => {
    const ref = 'Helm/shop/web';
    const kubectl = (...args: string[]) => cluster.kubectl(['-n=shop', ...args]);
    await cluster.helm([
      'install',
      'web',
      createChart(),
      '-n=shop',
      '--create-namespace',
      '--wait',
    ]);
    await kubectl('rollout', 'restart', 'deployment/web');
    await gate(ref, 0);

    await kubectl('scale', 'deployment/web', '--replicas=2');
    expect(await gate(ref, 0)).toMatch(/scaled\s+to 2 replicas by hand, with kubectl\./);
    await kubectl('set', 'image', 'deployment/web', 'app=shop/web:2');
    expect(await gate(ref, 1)).toMatch(/set to shop\/web:2 by hand, with kubectl-set at/);
    await kubectl('scale', 'deployment/web', '--replicas=0');
    expect(await gate(ref, 1)).toMatch(/scaled to zero replicas outside Helm/);

    const folder = path.join(tempFolder('snapshot'), 'saved');
    await expectExit(await run('snapshot', folder), 0);
    const { status, diagnosis } = await explain(ref, folder);
    expect([status, diagnosis.impact, diagnosis.others[0].reason]).toEqual([
      'failing',
      'down',
      'ImageChangedByHand',
    ]);

    await cluster.helm(diagnosis.command.split(' ').slice(1));
    await eventually(async () =>
      expect((await explain(ref, '--context=local')).status).toBe('healthy'),
    );
  },
);

test.concurrent(
  'under Argo CD, a scale to zero fails the gate only where Git sets the replicas',
  async () => {
    await startArgoCd(cluster);
    const repo = await createRepository();
    const { spec, ...worker } = deployment({ name: 'worker', image: 'shop/worker:1' });
    await repo.commit({
      'app/web.yaml': deployment({ name: 'web', image: 'shop/web:1', replicas: 1 }),
      'app/worker.yaml': { ...worker, spec: { ...spec, replicas: undefined } },
    });
    await cluster.api.apply(application({ name: 'blog', repo, path: 'app', namespace: 'blog' }));
    const ref = 'Application/argocd/blog';
    await gate(ref, 0);

    await cluster.kubectl(['-n=blog', 'scale', 'deployment/worker', '--replicas=0']);
    await gate(ref, 0);
    await cluster.kubectl(['-n=blog', 'scale', 'deployment/web', '--replicas=0']);
    await eventually(async () =>
      expect((await cluster.api.get(ref)).status.sync.status).toBe('OutOfSync'),
    );
    expect(await gate(ref, 1)).toContain(
      'Deployment blog/web was scaled to zero replicas outside Argo CD',
    );
  },
);
