// Commits in the answers, from a real Git server, under the caller's permissions.
import { component } from '../__testUtils__/company';
import { startGitHost, TOKEN, type GitHost } from '../__testUtils__/gitHost';
import { application, workload, type Raw } from '../__testUtils__/objects';
import { underOwnershipPolicy } from '../__testUtils__/ownershipPolicy';
import { ACTIONS, eventually, startPlugin, type TestPlugin } from '../__testUtils__/startPlugin';

jest.setTimeout(180_000);

const SUBJECT = 'Try <b>version 1</b> (#7)';
const refOf = (name: string) => `production:Application/argocd/${name}`;

let host: GitHost;
let slow: GitHost;
let plugin: TestPlugin;
let [first, good, bad, newest] = ['', '', '', ''];

/** Its image went from 0 to 1, and crashes. The old Pod still serves. */
function broken(name: string, repoURL: string, revisions = [good, newest]): Raw[] {
  const objects = workload(`${name}/web`, { crashes: true });
  const old = JSON.parse(
    JSON.stringify(workload(`${name}/web`)[1])
      .replaceAll('image:1', 'image:0.9')
      .replaceAll('5d8f7', 'old'),
  );
  for (const { metadata } of [objects[0], old]) metadata.creationTimestamp = '2026-06-01T00:00:00Z';
  old.metadata.annotations['deployment.kubernetes.io/revision'] = '0';
  const annotations = { 'gitops-health.dev/entities': 'web' };
  const app = application(name, objects, { annotations });
  Object.assign(app.spec.source, { repoURL, path: 'web' });
  app.status.sync.revision = revisions[1];
  app.status.history = [
    { id: 0, revision: first, deployedAt: '2026-05-01T00:00:00Z' },
    { id: 1, revision: revisions[0], deployedAt: '2026-06-01T00:00:00Z' },
    { id: 2, revision: revisions[1], deployedAt: '2026-06-10T11:00:00Z' },
  ];
  return [...objects, old, app];
}

const changeOf = async (name: string, as?: string) =>
  (await plugin.get(`/v1/release?ref=${refOf(name)}`, as)).release.diagnosis.change;

const whenRead = (name: string, as?: string) =>
  eventually(async () => {
    const change = await changeOf(name, as);
    expect(change.readingCommits).toBeUndefined();
    return change;
  });

const invoke = (action: string, input: object, as = 'alice') =>
  plugin.call(`${ACTIONS}/gitops:${action}/invoke`, as, input);

beforeAll(async () => {
  [host, slow] = [await startGitHost(), await startGitHost()];
  slow.intercept = () => true;
  const manifest = (tag: string) => ({
    'web/app.yaml': `image: registry.example.com/web-image:${tag}\n`,
  });
  first = host.commit('fleet', manifest('0.8'));
  good = host.commit('fleet', manifest('0.9'), 'Try version 0.9');
  bad = host.commit('fleet', manifest('1'), SUBJECT);
  newest = host.commit('fleet', { 'blog/app.yaml': 'a: 1' });
  host.commit('secret', manifest('0.9'));
  host.commit('secret', manifest('1'), 'A secret plan');
  plugin = await startPlugin({
    features: underOwnershipPolicy([
      component('web', { 'argocd/app-name': 'web' }),
      component('intruder', { 'argocd/app-name': 'web' }, { owner: 'team-b' }),
    ]),
    clusters: {
      production: [
        ...broken('web', host.url('fleet')),
        ...broken('stuck', slow.url('fleet')),
        ...broken('elsewhere', `http://me:${TOKEN}@127.0.0.1:1/fleet.git`),
        ...broken('borrowed', host.url('secret'), ['1'.repeat(40), '2'.repeat(40)]),
      ],
    },
    config: {
      permission: { enabled: true },
      integrations: { gitea: [...host.integrations.gitea, ...slow.integrations.gitea] },
    },
  });
  await eventually(() => changeOf('web', 'bob'));
});

afterAll(async () => {
  await plugin?.stop();
  [host, slow].forEach(each => each.stop());
});

it('names the suspect commit, the changed field, the last good commit and the undo', async () => {
  const change = await whenRead('web', 'alice');
  expect(change).toMatchObject({
    fields: [{ field: 'containers[app].image', after: 'registry.example.com/web-image:1' }],
    commits: [{ sha: bad, subject: SUBJECT, author: 'Release bot' }],
    lastGood: good,
    undo: { command: 'gitops revert Application/argocd/web' },
  });
  expect(JSON.stringify(change)).not.toContain('bot@example.com');
});

it('lists the commits of each deploy in History', async () => {
  await eventually(async () => {
    const { entries } = await plugin.get(`/v1/history?ref=${refOf('web')}`, 'alice');
    expect(entries.flatMap((entry: Raw) => entry.commits ?? [])).toMatchObject([{ sha: good }]);
  });
});

it.each(['bob', 'service:ci'])(
  'shows %s, who may not read events, no commit or field',
  async as => {
    await whenRead('web');
    for (const route of ['release', 'history']) {
      const text = JSON.stringify(await plugin.get(`/v1/${route}?ref=${refOf('web')}`, as));
      expect(text).not.toMatch(/Try |Release bot|containers\[app\]/);
    }
  },
);

it('answers at once while a host hangs', async () => {
  await changeOf('stuck');
  await eventually(async () => expect(slow.requests).toHaveLength(1));
  expect(await changeOf('stuck')).toMatchObject({ readingCommits: true, fields: [{}] });
});

it('says why a host is not read, without the credentials in its URL', async () => {
  const change = await whenRead('elsewhere');
  expect(change.note).toContain('not in the portal’s integrations');
  expect(JSON.stringify(change)).not.toContain(TOKEN);
});

it('shows nothing of a repository that a release only names', async () => {
  expect(await whenRead('borrowed')).toMatchObject({
    commits: [],
    note: expect.stringContaining('no commit that the cluster names'),
  });
});

it.each([
  [() => `main@${bad.slice(0, 7)}`, 'failed'],
  [() => good, 'live'],
  [() => 'web-image:0.9', 'live'],
])(
  'says where a commit or an image is, in the releases that the caller may read (%#)',
  async (rev, state) => {
    await eventually(async () => {
      const { releases } = await plugin.get(`/v1/where?rev=${rev()}`, 'alice');
      expect(releases).toMatchObject([{ ref: refOf('web'), state }]);
    });
    expect(await plugin.get(`/v1/where?rev=${rev()}`, 'mallory')).toMatchObject({
      total: 0,
      notAffected: 0,
    });
  },
);

it('finds the last good commit without Git, since the cluster names it', async () => {
  const { releases } = await plugin.get(`/v1/where?rev=${good}&ref=${refOf('elsewhere')}`);
  expect(releases).toMatchObject([{ state: 'live' }]);
});

it('only counts a release that a commit does not affect', async () => {
  await eventually(async () =>
    expect(await plugin.get(`/v1/where?rev=${newest}`, 'alice')).toMatchObject({
      releases: [],
      notAffected: 1,
    }),
  );
});

it('finds a release by its last good commit, and by the image that still serves', async () => {
  for (const q of [good.slice(0, 7), 'web-image:0.9']) {
    expect((await plugin.get(`/v1/releases?q=${q}`, 'alice')).total).toBe(1);
  }
});

it('gives an assistant the commits, for a bare name', async () => {
  await whenRead('web');
  const { body } = await invoke('get-release-diagnosis', { ref: 'web' });
  expect(body.output.release.diagnosis.change.commits).toMatchObject([{ sha: bad }]);
  expect((await invoke('get-history', { ref: 'Application/argocd/web' })).status).toBe(200);
  expect((await invoke('get-history', { ref: 'stuck' })).status).toBe(404);
});
