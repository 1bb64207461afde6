import fs from 'node:fs';
import path from 'node:path';
import { type Cluster, CRASH_LOG_LINE, createChart, eventually, startCluster } from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const WEB = 'local:Helm/shop/web';
const CART = 'local:Helm/shop/cart';
const PASSWORD = 'hunter2-never-stored';

let cluster: Cluster;
let portal: Portal;
let crashedPod: string;

function chartThatLogs(...lines: string[]): string {
  const chart = createChart();
  const file = path.join(chart, 'templates/deployment.yaml');
  const annotations = JSON.stringify({ 'kubelet.test/log': lines.join('\n') });
  const podMetadata = '  template:\n    metadata:\n';
  const template = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(file, template.replace(podMetadata, `$&      annotations: ${annotations}\n`));
  return chart;
}

function deploy(name: string, chart: string, image: string, timeout: string): Promise<string> {
  return cluster.helm([
    ...['upgrade', '--install', name, chart, '--namespace=shop', `--set=image=${image}`],
    `--set-json=labels={"backstage.io/kubernetes-id":"${name}"}`,
    ...['--rollback-on-failure', `--timeout=${timeout}`],
  ]);
}

const history = async (query: string, as = 'alice') =>
  (await portal.get(`/v1/history?${query}`, as)).entries;
const failureIn = (entries: any[]) =>
  entries.find(entry => entry.origin === 'portal' && entry.status === 'failing');

const newestEntryBecomes = (ref: string, entry: object) =>
  eventually(async () => expect((await history(`ref=${ref}`))[0]).toMatchObject(entry));
const onePodIsLeft = () =>
  eventually(async () =>
    expect(await cluster.api.list('Pod', { namespace: 'shop' })).toHaveLength(1),
  );
const webBecomesHealthy = () =>
  eventually(async () => expect((await portal.entity('web')).status).toBe('healthy'));

// Helm upgrades one release and installs another. Both crash-loop, and it undoes both by itself.
beforeAll(async () => {
  cluster = await startCluster();
  await cluster.kubectl(['create', 'namespace', 'shop']);
  await cluster.kubectl(['annotate', 'namespace', 'shop', 'gitops-health.dev/owners=team-a']);
  const chart = chartThatLogs(`connecting to postgres://shop:${PASSWORD}@db`, CRASH_LOG_LINE);
  [portal] = await Promise.all([
    startPortal({
      gitopsHealth: {
        clusters: [{ name: 'local', kubeconfig: { file: cluster.kubeconfig }, helmRecords: true }],
      },
      entities: ['web', 'cart'].map(name =>
        component(name, {
          'backstage.io/kubernetes-id': name,
          'gitops-health.dev/releases': `Helm/shop/${name}`,
        }),
      ),
    }),
    deploy('web', chart, 'shop/web:1', '2m'),
  ]);
  await newestEntryBecomes(WEB, { origin: 'portal', status: 'healthy' });

  const deploys = Promise.allSettled([
    deploy('web', chart, 'shop/web:2-crash', '40s'),
    deploy('cart', chart, 'shop/cart:1-crash', '40s'),
  ]);
  crashedPod = await eventually(async () => {
    const pods = await cluster.api.list('Pod', { namespace: 'shop', labelSelector: 'app=web' });
    return pods.find(pod => pod.spec.containers[0].image.endsWith('crash'))!.metadata.name;
  });
  await deploys;
  await onePodIsLeft();
  await newestEntryBecomes(WEB, { origin: 'portal', status: 'healthy', outcome: 'rolled-back' });
  await newestEntryBecomes(CART, { outcome: 'removed' });

  await cluster.kubectl(['delete', 'events', '--all', '--namespace=shop']);
  await portal.restart();
  await webBecomesHealthy();
});

describe('after a rollback, the loss of its Pods and events, and a restart', () => {
  it('the history still gives the Pod, the reason, the event and the log line', async () => {
    expect(await cluster.api.find(`Pod/shop/${crashedPod}`)).toBeUndefined();
    const failure = failureIn((await history(`ref=${WEB}`)).reverse());
    expect(failure.diagnosis.chain.at(-1)).toBe(`local:Pod/shop/${crashedPod}`);
    expect(failure.diagnosis).toMatchObject({
      reason: 'CrashLoopBackOff',
      events: expect.arrayContaining([expect.objectContaining({ reason: 'BackOff' })]),
      logs: [{ lines: expect.arrayContaining([CRASH_LOG_LINE]) }],
    });
  });

  it('the timeline tells what happened, once', async () => {
    const { entries, lastGood } = await portal.get('/v1/history?entity=component:default/web');
    expect(entries[0]).toMatchObject({ status: 'healthy', outcome: 'rolled-back' });
    expect(entries.filter((entry: any) => entry.outcome === 'rolled-back')).toHaveLength(1);
    expect(entries.filter((entry: any) => entry.status === 'failing')).toMatchObject([
      { images: ['shop/web:2-crash'], secondsToRecover: expect.any(Number) },
    ]);
    expect(entries).toContainEqual(expect.objectContaining({ changed: true, outcome: 'failed' }));
    expect(lastGood[WEB].revision).toBe((await portal.entity('web')).releases[0].revision.running);
  });

  it('the release shows that evidence, with the time at which it was taken', async () => {
    // A lookup does not wait long for the database, and the next one has its answer.
    await eventually(async () => {
      const { captured } = (await portal.entity('web', 'alice')).releases[0];
      expect(captured.logs[0].lines).toContain(CRASH_LOG_LINE);
      expect(Date.parse(captured.capturedAt)).toBeLessThan(Date.now());
    });
  });

  it('an install that Helm uninstalled keeps its evidence, for its owner alone', async () => {
    for (const query of ['entity=component:default/cart', `ref=${CART}`]) {
      expect(failureIn(await history(query)).diagnosis.logs[0].lines).toContain(CRASH_LOG_LINE);
      for (const as of ['bob', 'olga']) {
        expect((await portal.request(`/v1/history?${query}`, { as })).status).toBe(403);
      }
    }
  });

  it('a caller without the log permission gets the summary and no line', async () => {
    const entries = await history(`ref=${WEB}`, 'service:ci');
    expect(failureIn(entries).diagnosis.reason).toBe('CrashLoopBackOff');
    expect(JSON.stringify(entries)).not.toContain(CRASH_LOG_LINE);
  });

  it('the database holds the log, and not the password in it', async () => {
    const stored = await portal.storedText();
    expect(stored).toContain('connecting to postgres://');
    expect(stored).not.toContain(PASSWORD);
  });

  it('the log says that the notifications plugin is missing', () => {
    expect(portal.log()).toContain('If the notifications plugin is not installed');
  });
});
