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
  type Run,
  sleep,
  startCluster,
  startGitops,
} from './harness';
import {
  condition,
  type HelmOptions,
  playHelmRelease,
  playKustomization,
} from './harness/fluxControllers';

const [OLD, NEW, BAD] = ['a', 'b', 'c'].map(digit => `main@sha1:${digit.repeat(40)}`);

/** Kubernetes cuts times to the second, so steps that are told apart by time need a gap. */
const PAST_THE_SECOND = 2100;

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster();
  await installFluxCrds(cluster);
});

async function fluxIn(namespace: string, objects: KubeObject[]) {
  const flux = await playKustomization(cluster, namespace);
  await flux.deploy(OLD, objects);
  const wait = async () => {
    const gate = await startGitops(['wait', flux.ref, '--revision=bbbbbbb'], { env: cluster.env });
    await eventually(() => expect(gate.output()).toMatch(/Waiting for revision|Failed/));
    return gate;
  };
  return { ...flux, wait };
}

/** The same with a HelmRelease, `web`, that has been installed. */
async function helmIn(namespace: string, options: HelmOptions = {}, others: KubeObject[] = []) {
  const helm = playHelmRelease(cluster, namespace, options);
  const flux = await fluxIn(namespace, [helm.manifest(), ...others]);
  await helm.install(OLD);
  return { flux, helm };
}

async function expectWaiting(gate: Run, text: string) {
  await eventually(() => expect(gate.running() ? gate.output() : text).toContain(text));
  expect(gate.running() ? text : gate.output()).toBe(text);
}

const values = (tag: string) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'values' },
  data: { 'values.yaml': `tag: ${tag}` },
});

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
    await eventually(() => expect(gate.output()).toContain('in progress'));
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

test.concurrent('a commit that breaks a chart in Git fails, and its fix passes', async () => {
  const { flux, helm } = await helmIn('git-chart', { inGit: true });
  const broken = await startGitops(['wait', flux.ref, '--revision=ccccccc'], { env: cluster.env });
  await flux.deploy(BAD, [helm.manifest()]);
  await expectWaiting(broken, 'Flux is building HelmChart');
  await helm.stallChart("invalid chart reference: cannot load 'Chart.yaml': yaml: line 1", BAD);
  expect((await expectExit(broken, 1)).stdout).toContain('Chart.yaml');

  const fixed = await flux.wait();
  await flux.deploy(NEW, [helm.manifest()]);
  await expectWaiting(fixed, 'Flux is building HelmChart');
  await helm.buildChart('1.0.1', NEW);
  await helm.begin(web('shop/web:2'));
  await helm.succeed();
  await expectExit(fixed, 0);
});

test.concurrent('a commit that changes only valuesFrom waits for the upgrade', async () => {
  const { flux, helm } = await helmIn('values', { valuesFrom: 'values' }, [values('1')]);
  const gate = await flux.wait();
  await sleep(PAST_THE_SECOND);
  await flux.deploy(NEW, [helm.manifest(), values('2-missing')]);
  await expectWaiting(gate, 'has changed ConfigMap values/values');
  await helm.begin(web('shop/web:2-missing'));
  expect((await expectExit(gate, 1)).stdout).toContain('shop/web:2-missing');
});

test.concurrent('so does one that changes a workload too', async () => {
  const other = (tag: string) => deployment({ name: 'other', image: `shop/other:${tag}` });
  const { flux, helm } = await helmIn('mixed', { valuesFrom: 'values' }, [values('1'), other('1')]);
  const gate = await flux.wait();
  await sleep(PAST_THE_SECOND);
  await flux.deploy(NEW, [helm.manifest(), values('2-missing'), other('2')]);
  await flux.reportChanges('ConfigMap/mixed/values', 'Deployment/mixed/other');
  await expectWaiting(gate, 'has changed ConfigMap mixed/values');
  await helm.begin(web('shop/web:2-missing'));
  expect((await expectExit(gate, 1)).stdout).toContain('shop/web:2-missing');
});

test.concurrent(
  'it says that no upgrade is on its way where valuesFrom may have changed',
  async () => {
    const other = (tag: string) => ({ ...values(tag), metadata: { name: 'other' } });
    const { flux, helm } = await helmIn('maybe', { valuesFrom: 'values' }, [
      values('1'),
      other('1'),
    ]);
    const gate = await flux.wait();
    await sleep(PAST_THE_SECOND);
    await flux.deploy(NEW, [helm.manifest(), values('1'), other('2')]);
    expect((await expectExit(gate, 0)).stdout).toContain('no upgrade is on its way');
  },
);

test.concurrent('a fix passes that comes while the bad upgrade still runs', async () => {
  const { flux, helm } = await helmIn('queued');
  await flux.deploy(BAD, [helm.manifest({ tag: '2-missing' })]);
  await helm.begin(web('shop/web:2-missing'));
  const gate = await flux.wait();
  await eventually(async () =>
    expect(JSON.stringify(await cluster.api.list('Pod', { namespace: 'queued' }))).toMatch(
      /ImagePull/,
    ),
  );

  await flux.deploy(NEW, [helm.manifest({ tag: '3' })]);
  await expectWaiting(gate, 'queued behind the running Helm action');
  await helm.stall("timeout waiting for: [Deployment/queued/web status: 'InProgress']");
  await expectWaiting(gate, 'has not started');
  await sleep(PAST_THE_SECOND);
  await helm.begin([]);
  await expectWaiting(gate, 'in progress');
  await helm.apply(web('shop/web:3'));
  await helm.succeed();
  await expectExit(gate, 0);
});

test.concurrent('a fix passes that comes after a hook has stalled the release', async () => {
  const { flux, helm } = await helmIn('stalled');
  await flux.deploy(BAD, [helm.manifest({ tag: '2' })]);
  await helm.begin([job({ name: 'migrate', image: 'job:crash' })]);
  await eventually(async () =>
    expect((await cluster.api.get('Job/stalled/migrate')).status.failed).toBe(1),
  );
  await helm.stall(
    "pre-upgrade hooks failed: failed early due to stalled resources: [Job/stalled/migrate status: 'Failed']",
  );
  const gate = await flux.wait();

  await flux.deploy(NEW, [helm.manifest({ tag: '3' })]);
  await helm.notice();
  await expectWaiting(gate, 'has not started');
  await sleep(PAST_THE_SECOND);
  await helm.begin(web('shop/web:3'));
  await expectWaiting(gate, 'in progress');
  await helm.succeed();
  await expectExit(gate, 0);
});

const NOT_IN_INDEX =
  "invalid chart reference: failed to get chart version for remote reference: no 'web' chart with version matching '2.0.0' found";

test.concurrent('a chart version that only the next index has is waited for', async () => {
  const { flux, helm } = await helmIn('published');
  const gate = await flux.wait();
  await flux.deploy(NEW, [helm.manifest({ version: '2.0.0' })]);
  await helm.notice();
  await helm.stallChart(NOT_IN_INDEX);
  await expectWaiting(gate, 'fetches a new index');
  const args = ['wait', flux.ref, '--revision=bbbbbbb', '--timeout=8s'];
  const { stdout } = await expectExit(await startGitops(args, { env: cluster.env }), 3);
  expect(stdout).toMatch(/not in the index[^]*flux reconcile source .*--context/);
  await helm.fetchIndex('sha256:2222222');
  await helm.buildChart('2.0.0', 'sha256:2222222');
  await helm.begin(web('shop/web:2'));
  await helm.succeed();
  expect((await expectExit(gate, 0)).stdout).toContain('Passed');
});

test.concurrent(
  'a chart version that a fresh index lacks too fails, whichever release is waited on',
  async () => {
    const { flux, helm } = await helmIn('unpublished');
    const gates = [
      await flux.wait(),
      await startGitops(['wait', helm.ref, '--revision=2.0.0'], { env: cluster.env }),
    ];
    await flux.deploy(NEW, [helm.manifest({ version: '2.0.0' })]);
    await helm.notice();
    await helm.stallChart(NOT_IN_INDEX);
    for (const gate of gates) await expectWaiting(gate, 'fetches a new index');
    await sleep(PAST_THE_SECOND);
    await helm.fetchIndex('sha256:2222222');
    await cluster.api.patchStatus(helm.chartRef, {
      observedSourceArtifactRevision: 'sha256:2222222',
    });
    for (const gate of gates)
      expect((await expectExit(gate, 1)).stdout).toContain('no version 2.0.0');
  },
);

test.concurrent('a timeout names the source that Git refuses', async () => {
  const flux = await fluxIn('refused', web('shop/web:1'));
  const message =
    "failed to checkout and determine revision: unable to list remote for 'https://git.example.com/shop': authentication required: Unauthorized";
  await cluster.api.patchStatus('GitRepository/refused/shop', {
    conditions: [
      condition('Ready', 'False', 'GitOperationFailed', message),
      condition('FetchFailed', 'True', 'GitOperationFailed', message),
    ],
  });
  const args = ['wait', flux.ref, '--revision=bbbbbbb', '--timeout=15s'];
  const { stdout } = await expectExit(await startGitops(args, { env: cluster.env }), 3);
  expect(stdout).toMatch(/GitRepository refused\/shop cannot fetch.*authentication required/);
});
