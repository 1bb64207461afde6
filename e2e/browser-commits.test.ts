// From a fault to its commit and back, with the real Argo CD, Gitea and Chromium.
import {
  application,
  createRepository,
  deployment,
  eventually,
  gitops,
  startArgoCd,
  startCluster,
  startGitea,
} from './harness';
import {
  buildFrontend,
  SET_UP_TIMEOUT_MS,
  startBrowser,
  statusBecomes,
  Visit,
} from './harness/browser';
import { component, startPortal } from './harness/portal';

const REF = 'Application/argocd/web';
const SUBJECT = 'Release <img src=x onerror=alert(1)> 2 (#7)';
const FIELD = 'containers[app].image';

const web = (tag: string) => ({
  'web/app.yaml': deployment({ name: 'web', image: `shop/web:${tag}` }),
});

it(
  'names a bad commit between two innocent ones, and follows its revert',
  async () => {
    const [cluster, gitea, repo] = await Promise.all([
      startCluster(),
      startGitea(),
      createRepository(),
      buildFrontend(),
    ]);
    const { baseUrl, user, token } = gitea;
    const url = await gitea.createRepository('fleet');
    const argo = await startArgoCd(cluster);
    const push = (branch = 'main') =>
      repo.git(['push', url.replace('//', `//${user}:${token}@`), `${branch}:main`]);
    await repo.git(['remote', 'add', 'origin', url]);
    await repo.git(['config', 'user.name', 'e2e']);
    await repo.git(['config', 'user.email', 'e2e@example.com']);
    await repo.commit(web('1'));
    await push();
    await cluster.api.apply([
      {
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: {
          name: 'fleet',
          namespace: 'argocd',
          labels: { 'argocd.argoproj.io/secret-type': 'repository' },
        },
        stringData: { url, username: user, password: token },
      },
      application({
        name: 'web',
        repo: { url },
        path: 'web',
        namespace: 'shop',
        annotations: { 'gitops-health.dev/owners': 'group:default/team-a' },
      }),
    ]);
    const portal = await startPortal({
      entities: [component('web', { 'argocd/app-name': 'web' })],
      gitopsHealth: { clusters: [{ name: 'local', kubeconfig: { file: cluster.kubeconfig } }] },
      config: {
        integrations: { gitea: [{ host: new URL(baseUrl).host, baseUrl, password: token }] },
      },
      plugins: ['app', 'notifications', 'signals'],
    });
    const cli = async (...args: string[]) => {
      const input = ['--context', cluster.name, '--checkout', repo.folder, '--json'];
      const { stdout, stderr } = await gitops([...args, ...input], {
        env: { KUBECONFIG: cluster.kubeconfig },
      });
      return JSON.parse(stdout || stderr);
    };
    await statusBecomes(portal, 'web', 'healthy');
    await eventually(async () =>
      expect((await portal.get(`/v1/history?ref=local:${REF}`)).lastGood).not.toEqual({}),
    );

    await repo.commit({ 'blog/app.yaml': deployment({ name: 'blog', image: 'shop/blog:1' }) });
    const bad = await repo.commit(web('2-crash'), SUBJECT);
    await repo.commit({ 'README.md': 'The fleet' });
    await push();
    await argo.refresh('web');
    await statusBecomes(portal, 'web', 'failing');

    const visit = await Visit.begin(await startBrowser(), portal.url);
    const pageShows = async (address: string, ...texts: string[]) => {
      await visit.open(address);
      await eventually(async () => {
        const shown = await visit.content.innerText();
        for (const text of texts) expect(shown).toContain(text);
      });
    };
    const tab = (name: string) => `/catalog/default/component/web/${name}`;
    await pageShows(tab('diagnostics'), SUBJECT, bad.slice(0, 7), FIELD, `gitops revert ${REF}`);
    await visit.screenshot('commit-diagnostics');
    const change = {
      fields: [{ field: FIELD, before: 'shop/web:1', after: 'shop/web:2-crash' }],
      commits: [{ sha: bad, subject: SUBJECT, url: `${baseUrl}/${user}/fleet/commit/${bad}` }],
    };
    expect((await portal.entity('web', 'alice')).releases[0].diagnosis.change).toMatchObject(
      change,
    );
    expect((await cli('explain')).releases[0].diagnosis.change).toMatchObject(change);
    await eventually(async () => {
      const { notifications } = await portal.get('/api/notifications/notifications', 'alice');
      expect(notifications[0].payload.description).toContain(
        `suspect commit is ${bad.slice(0, 7)}`,
      );
    });
    await pageShows(`/gitops?q=main@${bad.slice(0, 7)}`, 'Failed');
    await visit.screenshot('commit-search');

    await push((await cli('revert', REF)).branch);
    await argo.refresh('web');
    await statusBecomes(portal, 'web', 'healthy');
    await eventually(async () => {
      const releases = [{ state: 'reverted' }];
      expect(await portal.get(`/v1/where?rev=${bad}`, 'alice')).toMatchObject({ releases });
      expect(await cli('where', bad)).toMatchObject({ releases });
    });
    await eventually(async () => {
      const { environments } = await portal.get('/v1/delivery?entity=group:default/team-a');
      expect(environments).toMatchObject([
        { failed: 1, timeToRecover: { count: 1 }, commitToReady: { count: 1 } },
      ]);
      const { entries } = await portal.get(`/v1/history?ref=local:${REF}`, 'alice');
      expect(entries.filter(({ outcome }) => outcome === 'failed')).toMatchObject([change]);
    });
    await pageShows(tab('history'), 'Time to recover', SUBJECT, FIELD);
    await visit.screenshot('commit-history');
    visit.failOnErrors();
    expect(portal.log()).not.toContain(token);
  },
  SET_UP_TIMEOUT_MS,
);
