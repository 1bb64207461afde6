// The portal in Chromium, on a real API server with releases made by the real Helm.
import {
  application,
  argoCdCrds,
  type Cluster,
  createChart,
  eventually,
  installFluxCrds,
  startCluster,
} from './harness';
import {
  buildFrontend,
  SET_UP_TIMEOUT_MS,
  startBrowser,
  statusBecomes,
  Visit,
} from './harness/browser';
import { component, type Portal, startPortal } from './harness/portal';
import { applyShippedRoles } from './harness/roles';

const LOG_LINE = 'FATAL: <img src=x onerror=alert("log")> is no database';
const EVENT = 'Back-off <script>alert("event")</script> restarting';
const ANNOTATION = '<img src=x onerror=alert("annotation")>';
const SCRIPT_URL = 'javascript:alert("source")';

let cluster: Cluster;
let portal: Portal;
let visit: Visit;
let chart: string;
let pod: string;

const entity = (name: string, tab = '') => `/catalog/default/component/${name}/${tab}`;
const markup = () => visit.content.locator('img, script, a[href^="javascript"]').count();

function deploy(image: string) {
  const values = { image, labels: { 'backstage.io/kubernetes-id': 'web' } };
  const args = ['upgrade', '--install', 'web', chart, '-n', 'shop', '--create-namespace'];
  return cluster.helm([...args, '--set-json', JSON.stringify(values)]);
}

async function crashingPod() {
  const pods = await cluster.api.list('Pod', { namespace: 'shop' });
  return pods.find(({ spec }) => spec.containers[0].image.endsWith('crash'));
}

beforeAll(async () => {
  [cluster] = await Promise.all([startCluster({ name: 'prod' }), buildFrontend()]);
  chart = createChart();
  await Promise.all([deploy('shop/web:1'), installFluxCrds(cluster)]);
  await cluster.kubectl([
    'annotate',
    'deployment',
    'web',
    '-n',
    'shop',
    'gitops-health.dev/owners=team-a',
  ]);
  await cluster.api.apply([
    {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'GitRepository',
      metadata: { name: 'docs', namespace: 'shop' },
      spec: { interval: '1h', url: 'https://git.example.com/docs' },
    },
    {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: {
        name: 'docs',
        namespace: 'shop',
        annotations: { 'gitops-health.dev/entities': 'component:default/docs' },
      },
      spec: { interval: '1h', prune: true, sourceRef: { kind: 'GitRepository', name: 'docs' } },
    },
    ...argoCdCrds(),
  ]);
  await eventually(() =>
    cluster.api.apply(
      application({ name: 'odd', repo: { url: SCRIPT_URL }, path: '.', namespace: 'shop' }),
    ),
  );

  portal = await startPortal({
    plugins: ['app', 'signals', 'notifications'],
    gitopsHealth: {
      clusters: [{ name: 'prod', kubeconfig: { file: cluster.kubeconfig }, helmRecords: true }],
      writes: { enabled: true },
    },
    entities: [
      component('web', { 'backstage.io/kubernetes-id': 'web' }),
      component('docs', { 'gitops-health.dev/releases': 'Kustomization/shop/docs' }),
      component('odd', { 'argocd/app-name': 'odd' }),
      component('marked-up', { 'argocd/app-name': ANNOTATION }),
      component('bare', {}),
    ],
  });
  await statusBecomes(portal, 'web', 'healthy');
  visit = await Visit.begin(await startBrowser(), portal.url);
}, SET_UP_TIMEOUT_MS);

afterEach(() => visit?.failOnErrors());

it('shows a Pod that breaks, on a signal and with no reload', async () => {
  await visit.open(entity('web', 'releases'));
  await visit.content.getByText('Healthy', { exact: true }).waitFor();
  await visit.content.getByRole('button', { name: 'web in prod' }).click();
  visit.signals.length = 0;

  await deploy('shop/web:2-crash');
  pod = await eventually(async () => (await crashingPod())!.metadata.name);
  await cluster.api.patch(`Pod/shop/${pod}`, {
    metadata: { annotations: { 'kubelet.test/log': `starting\n${LOG_LINE}\n` } },
  });

  await visit.content.getByRole('cell', { name: /Failing.*Helm says/ }).waitFor();
  await visit.content.getByRole('button', { name: `Log of ${pod}` }).waitFor();
  expect(visit.loads).toBe(1);
  await eventually(() => expect(visit.signals.join()).toContain('gitops:changed'));
});

it("goes from the search box to the failing Pod's log line in one click", async () => {
  await visit.open('/gitops');
  await visit.page.getByRole('searchbox').click();
  await visit.page.keyboard.type(pod);

  await visit.content.getByRole('group', { name: 'Log lines' }).getByText(LOG_LINE).waitFor();
  await visit.page.waitForURL(`/gitops?q=${pod}`);
  expect(await visit.accessibilityFaults()).toEqual([]);
});

it('keeps markup in a log line and in an event as text', async () => {
  const { metadata } = (await crashingPod())!;
  await cluster.api.apply({
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: 'marked-up', namespace: 'shop' },
    involvedObject: {
      apiVersion: 'v1',
      kind: 'Pod',
      namespace: 'shop',
      name: pod,
      uid: metadata.uid,
    },
    type: 'Warning',
    reason: 'BackOff',
    message: EVENT,
    lastTimestamp: new Date().toISOString(),
  });
  await visit.open(entity('web', 'diagnostics'));

  await visit.content.getByText(EVENT).waitFor();
  await visit.content.getByRole('group', { name: 'Log lines' }).getByText(LOG_LINE).waitFor();
  expect(await markup()).toBe(0);

  await visit.content.getByRole('button', { name: 'Copy as Markdown' }).click();
  await eventually(async () => {
    const report = await visit.page.evaluate('navigator.clipboard.readText()');
    expect(report).toContain(`${LOG_LINE}\n\`\`\``);
    expect(report).toContain('\\<script\\>');
  });
});

it('keeps markup in an annotation as text, and makes no link of a script', async () => {
  await visit.open(entity('marked-up', 'releases'));
  await visit.content.getByText(ANNOTATION).first().waitFor();
  expect(await markup()).toBe(0);

  await visit.open(entity('odd', 'releases?open=prod:Application/argocd/odd'));
  await visit.content.getByText(SCRIPT_URL).first().waitFor();
  expect(await markup()).toBe(0);
});

it('gives an entity without annotations an example', async () => {
  await visit.open(entity('bare', 'releases'));
  await visit.screenshot('no-annotation');
  await eventually(async () =>
    expect(await visit.content.innerText()).toMatch('gitops-health.dev/releases: Application/'),
  );
  expect(await visit.accessibilityFaults()).toEqual([]);
});

it('runs an action by keyboard alone, once it is confirmed', async () => {
  const { keyboard } = visit.page;
  const isSuspended = async () => (await cluster.api.get('Kustomization/shop/docs')).spec.suspend;
  await visit.open(entity('docs', 'releases'));
  await visit.tabTo(visit.content.getByRole('button', { name: 'docs in prod' }));
  await keyboard.press('Enter');
  await visit.tabTo(visit.content.getByRole('button', { name: 'Suspend…' }));
  await keyboard.press('Enter');

  const dialog = visit.page.getByRole('dialog');
  await visit.tabTo(dialog.getByRole('button', { name: 'Suspend' }));
  expect(await visit.accessibilityFaults()).toEqual([]);
  // The focus goes round inside the dialog.
  await keyboard.press('Tab');
  await visit.tabTo(dialog.getByRole('button', { name: 'Cancel' }));
  await keyboard.press('Enter');
  await visit.content.locator('button:focus', { hasText: 'Suspend…' }).waitFor();
  await keyboard.press('Enter');
  await visit.tabTo(dialog.getByRole('button', { name: 'Suspend' }));
  expect(await isSuspended()).toBeFalsy();
  await keyboard.press('Enter');

  await dialog.getByText('Suspended', { exact: true }).waitFor();
  expect(await isSuspended()).toBe(true);
  expect(await visit.accessibilityFaults()).toEqual([]);
  await visit.content.getByText('Resume…').first().waitFor();
  await keyboard.press('Escape');
  await visit.content.locator('button:focus', { hasText: 'Resume…' }).waitFor();

  const plan = async () => {
    await visit.open(entity('docs', 'releases?open=prod:Kustomization/shop/docs'));
    await visit.content.getByRole('button', { name: /(Suspend|Resume)…/ }).click();
    await dialog.getByRole('button', { name: /Suspend|Resume/, disabled: false }).waitFor();
  };
  await visit.screenshot('action', plan);
  await visit.screenshot('action-done', async () => {
    await plan();
    await dialog.getByRole('button', { name: /Suspend|Resume/ }).click();
    await dialog.getByRole('button', { name: 'Close' }).waitFor();
    await dialog.getByText('Waiting for the cluster').waitFor({ state: 'detached' });
  });
});

it("finds the release by an alert's link after a rollback, with the evidence that was saved", async () => {
  await eventually(async () => {
    const history = await portal.get('/v1/history?entity=component:default/web');
    expect(JSON.stringify(history)).toContain('is no database');
  });
  await cluster.helm(['rollback', 'web', '-n', 'shop']);
  await eventually(async () => expect(await crashingPod()).toBeUndefined());

  await visit.open(`/gitops?cluster=prod&namespace=shop&pod=${pod}`);
  await visit.screenshot('alert-link');
  await visit.content.getByRole('table').getByRole('link', { name: 'web' }).first().click();
  await visit.content.getByRole('tab', { name: 'History' }).click();
  const failure = visit.content.getByRole('listitem').filter({ hasText: /Failing/ });
  await failure.getByRole('button', { name: 'Show the saved diagnosis' }).click();
  await failure.getByRole('group', { name: 'Log lines' }).getByText(LOG_LINE).waitFor();
  await visit.screenshot('history-live');
});

it('never lets a silent cluster look fresh', async () => {
  await visit.open(entity('web'));
  await visit.content.getByText('Healthy', { exact: true }).waitFor();

  await cluster.stopApiServer();
  await visit.content.getByText('Cannot reach cluster prod.').waitFor();
  await visit.content.getByText('Unknown', { exact: true }).waitFor();
  await visit.screenshot('unreachable');
  expect(await visit.accessibilityFaults()).toEqual([]);

  await visit.open('/gitops');
  await visit.content.getByRole('heading', { name: /^Unknown Cluster prod/ }).waitFor();
  await visit.screenshot('unreachable-on-call');
});

it('says which releases are unknown because a kind is forbidden, and which rule to add', async () => {
  await visit.page.context().close();
  await cluster.startApiServer();
  const { kubeconfig } = await applyShippedRoles(cluster, ['helm-records']);
  const role = await cluster.api.get('ClusterRole/gitops-health');
  for (const rule of role.rules) {
    rule.resources = rule.resources.filter((resource: string) => resource !== 'pods');
  }
  await cluster.api.patch('ClusterRole/gitops-health', { rules: role.rules });
  await portal.restart({
    gitopsHealth: {
      clusters: [{ name: 'prod', kubeconfig: { file: kubeconfig }, helmRecords: true }],
    },
  });
  visit = await Visit.begin(await startBrowser(), portal.url);

  await visit.content.getByRole('link', { name: 'See what is missing' }).click();
  await visit.content.getByRole('link', { name: 'shop/web' }).waitFor();
  await visit.screenshot('forbidden');
  expect(await visit.content.innerText()).toMatch(/Pod\s+Forbidden.*\[pods\]/s);
  expect(await visit.accessibilityFaults()).toEqual([]);
});
