// `gitops wait` under Flux's real CRDs. The Deployments are real; the tests play Flux's controllers.
import {
  type Cluster,
  consistently,
  CRASH_LOG_LINE,
  deployment,
  eventually,
  expectExit,
  installFluxCrds,
  job,
  type KubeObject,
  startCluster,
  startGitops,
} from './harness';

const [OLD, NEW] = ['a', 'b'].map(digit => `main@sha1:${digit.repeat(40)}`);

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster();
  await installFluxCrds(cluster);
});

function condition(type: string, status: string, reason: string, message = '') {
  const lastTransitionTime = new Date().toISOString();
  return { type, status, reason, message, lastTransitionTime, observedGeneration: 1 };
}

/** A GitRepository and a Kustomization, both `shop`, that have applied `objects` at the old revision. */
async function fluxIn(namespace: string, objects: KubeObject[]) {
  const { api } = cluster;
  const metadata = { name: 'shop', namespace };
  const ref = `Kustomization/${namespace}/shop`;
  const fetch = (revision: string) =>
    api.patchStatus(`GitRepository/${namespace}/shop`, {
      observedGeneration: 1,
      conditions: [condition('Ready', 'True', 'Succeeded')],
      artifact: {
        revision,
        digest: 'sha256:0',
        path: 'shop.tar.gz',
        url: 'http://source-controller/shop.tar.gz',
        lastUpdateTime: new Date().toISOString(),
      },
    });
  const run = (revision: string, step: string) =>
    api.patchStatus(ref, {
      lastAttemptedRevision: revision,
      conditions: [
        condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress'),
        condition('Reconciling', 'True', 'Progressing', `${step} for revision ${revision}`),
      ],
    });
  const apply = async (applied: KubeObject[]) => {
    await api.apply(applied.map(each => ({ ...each, metadata: { ...each.metadata, namespace } })));
    const entries = applied.map(({ apiVersion, kind, metadata: { name } }) => ({
      id: [namespace, name, apiVersion.split('/')[0], kind].join('_'),
      v: 'v1',
    }));
    await api.patchStatus(ref, { inventory: { entries } });
  };
  const finish = (revision: string) =>
    api.patchStatus(ref, {
      observedGeneration: 1,
      lastAttemptedRevision: revision,
      lastAppliedRevision: revision,
      conditions: [condition('Ready', 'True', 'ReconciliationSucceeded')],
    });
  const wait = async () => {
    const gate = await startGitops(['wait', ref, '--revision=bbbbbbb'], { env: cluster.env });
    await eventually(() => expect(gate.output()).toMatch(/Waiting for revision|Failed/));
    return gate;
  };

  await api.apply([
    {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'GitRepository',
      metadata,
      spec: { interval: '1m', url: 'https://git.example.com/shop' },
    },
    {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata,
      spec: { interval: '10m', prune: true, sourceRef: { kind: 'GitRepository', name: 'shop' } },
    },
  ]);
  await fetch(OLD);
  await apply(objects);
  await finish(OLD);
  return { ref, fetch, run, apply, finish, wait };
}

const web = (image: string) => [deployment({ name: 'web', image })];

test.concurrent('a crash loop fails the gate though Flux says Ready', async () => {
  const flux = await fluxIn('crash', web('shop/web:1'));
  const gate = await flux.wait();
  await flux.fetch(NEW);
  await flux.apply(web('shop/web:2-crash'));
  await flux.finish(NEW);
  expect((await expectExit(gate, 1)).stdout).toContain(CRASH_LOG_LINE);
});

test.concurrent(
  'a fix passes, whatever a CronJob run does, once the health checks have ended',
  async () => {
    const jobTemplate = { spec: job({ name: 'report', image: 'job:crash' }).spec };
    const spec = { schedule: '0 0 1 1 *', jobTemplate };
    const report = { apiVersion: 'batch/v1', kind: 'CronJob', metadata: { name: 'report' }, spec };
    const flux = await fluxIn('fix', [...web('shop/web:1-missing'), report]);
    await cluster.kubectl(['create', 'job', 'report-1', '--from=cronjob/report', '-n=fix']);
    await eventually(async () =>
      expect((await cluster.api.get('Job/fix/report-1')).status.failed).toBe(1),
    );

    const gate = await flux.wait();
    await flux.fetch(NEW);
    await flux.run(NEW, 'Building manifests');
    await eventually(() => expect(gate.output()).toContain('under way'));
    await flux.apply([...web('shop/web:2'), report]);
    await flux.run(NEW, 'Running health checks');
    await consistently(() => expect(gate.running()).toBe(true), 5000);

    await flux.finish(NEW);
    await expectExit(gate, 0);
  },
);

test.concurrent('it waits for a HelmRelease that the Kustomization does not wait for', async () => {
  const flux = await fluxIn('child', web('shop/web:1'));
  const gate = await flux.wait();
  const chart = { spec: { chart: 'db', sourceRef: { kind: 'GitRepository', name: 'shop' } } };
  const apiVersion = 'helm.toolkit.fluxcd.io/v2';
  const db = {
    apiVersion,
    kind: 'HelmRelease',
    metadata: { name: 'db' },
    spec: { interval: '10m', chart },
  };
  await flux.fetch(NEW);
  await flux.apply([...web('shop/web:1'), db]);
  await flux.finish(NEW);
  await eventually(() => expect(gate.output()).toContain('HelmRelease/child/db'));

  await cluster.api.patchStatus('HelmRelease/child/db', {
    lastAttemptedRevision: '1.0.0',
    conditions: [
      condition('Ready', 'False', 'InstallFailed', 'parse error at (db/templates/db.yaml:3)'),
    ],
  });
  expect((await expectExit(gate, 1)).stdout).toContain('db.yaml');
});

test.concurrent('a suspension is reported at once', async () => {
  const flux = await fluxIn('paused', web('shop/web:1'));
  await cluster.api.patch(flux.ref, { spec: { suspend: true } });
  expect((await expectExit(await flux.wait(), 1)).stdout).toContain('is suspended');
});
