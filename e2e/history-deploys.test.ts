// Deploys and incidents with the real Helm and Argo CD. Each story has its own release, and all run at once.
import {
  application,
  type ArgoCd,
  type Cluster,
  createChart,
  createRepository,
  deployment,
  eventually,
  job,
  startArgoCd,
  startCluster,
} from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const CHARTS = ['again', 'atomic', 'fixes'];
const APPS = ['late', 'hook', 'stuck', 'config', 'render'];

let cluster: Cluster;
let argo: ArgoCd;
let portal: Portal;
let chart: string;

const refOf = (name: string) =>
  `local:${CHARTS.includes(name) ? 'Helm/shop' : 'Application/argocd'}/${name}`;
const history = (name: string) => portal.get(`/v1/history?ref=${refOf(name)}`, 'alice');
const release = async (name: string) => (await portal.entity(name, 'alice')).releases[0];

/** The portal's own entries of a type, oldest first. */
async function recorded(name: string, type: string): Promise<any[]> {
  const { entries } = await history(name);
  return entries.filter(entry => entry.origin === 'portal' && entry.type === type).reverse();
}

function outcomesBecome(name: string, ...outcomes: string[]) {
  return eventually(async () => {
    const deploys = await recorded(name, 'deploy');
    expect({ name, outcomes: deploys.map(({ outcome }) => outcome) }).toEqual({ name, outcomes });
    return deploys;
  });
}

/** Newest first. */
function noticesBecome(name: string, ...notices: object[]) {
  return eventually(async () => {
    const { notifications } = await portal.get(
      '/api/notifications/notifications?limit=50',
      'alice',
    );
    const own = notifications.filter(({ payload }) => payload.title.startsWith(`${name} `));
    expect(own.map(({ payload, read }) => ({ ...payload, read }))).toMatchObject(notices);
  });
}

const upgrade = (name: string, tag: string, ...flags: string[]) =>
  cluster.helm([
    'upgrade',
    '--install',
    name,
    chart,
    '-n=shop',
    `--set=image=shop/web:${tag}`,
    ...flags,
  ]);

async function createApp(name: string, automated = true) {
  const repo = await createRepository();
  const commit = async (files: Parameters<typeof repo.commit>[0]) => {
    const sha = await repo.commit(files);
    await argo.refresh(name);
    return sha;
  };
  const first = await repo.commit(web('1'));
  const annotations = { 'gitops-health.dev/owners': 'group:default/team-a' };
  await cluster.api.apply(
    application({ name, repo, path: 'app', namespace: name, automated, annotations }),
  );
  return { first, commit };
}

const web = (tag: string) => ({
  'app/web.yaml': deployment({ name: 'web', image: `shop/web:${tag}` }),
});
const hook = (image: string) => ({
  'app/hook.yaml': job({
    name: 'migrate',
    image,
    annotations: { 'argocd.argoproj.io/hook': 'PreSync' },
  }),
});

function act(name: string, action: string, revision = '') {
  return eventually(async () => {
    const ref = refOf(name);
    const { token, steps } = await portal.get(`/v1/actions/${action}?ref=${ref}`, 'alice');
    expect(steps.join()).toContain(revision.slice(0, 7));
    const { body } = await portal.request(`/v1/actions/${action}`, {
      as: 'alice',
      body: { ref, token },
    });
    expect(body.outcome).toBe('started');
  });
}

beforeAll(async () => {
  cluster = await startCluster();
  chart = createChart();
  await cluster.kubectl(['create', 'namespace', 'shop']);
  await cluster.kubectl(['annotate', 'namespace', 'shop', 'gitops-health.dev/owners=team-a']);
  argo = await startArgoCd(cluster);
  portal = await startPortal({
    plugins: ['notifications'],
    gitopsHealth: {
      clusters: [{ name: 'local', kubeconfig: { file: cluster.kubeconfig }, helmRecords: true }],
      writes: { enabled: true },
    },
    entities: [...CHARTS, ...APPS].map(name =>
      component(name, { 'gitops-health.dev/releases': refOf(name).replace('local:', '') }),
    ),
  });
  // What is there before the portal first sees the cluster counts as no deploy.
  await upgrade('first', '1');
  await eventually(async () => {
    const { entries } = await portal.get('/v1/history?ref=local:Helm/shop/first');
    if (!entries.some(({ origin }) => origin === 'portal'))
      throw new Error('Nothing is recorded yet.');
  });
});

describe('with Helm', () => {
  it.concurrent('a crash, a rollback and the same crash are three deploys', async () => {
    await upgrade('again', '1');
    await outcomesBecome('again', 'succeeded');
    await upgrade('again', '2-crash');
    await outcomesBecome('again', 'succeeded', 'failed');
    const [{ diagnosis }] = await recorded('again', 'incident');
    await cluster.helm(['rollback', 'again', '1', '-n=shop']);
    await outcomesBecome('again', 'succeeded', 'failed', 'rolled-back');
    await upgrade('again', '2-crash');
    const deploys = await outcomesBecome('again', 'succeeded', 'failed', 'rolled-back', 'failed');

    const [first, second, ...more] = await recorded('again', 'incident');
    expect([first.deployId, second.deployId, more]).toEqual([deploys[1].id, deploys[3].id, []]);
    expect(first.diagnosis.chain).toEqual(diagnosis.chain);
    expect(second.diagnosis.chain.at(-1)).not.toBe(diagnosis.chain.at(-1));
    expect([typeof first.secondsToRecover, second.endedAt]).toEqual(['number', undefined]);
    const { entries, lastGood } = await history('again');
    expect(entries.filter(({ origin }) => origin === 'tool')).toEqual([]);
    expect(lastGood[refOf('again')].revision).toBe('3');
  });

  it.concurrent(
    'an atomic upgrade whose Pods never get ready has failed, and is told of',
    async () => {
      await upgrade('atomic', '1');
      await outcomesBecome('atomic', 'succeeded');
      await expect(
        upgrade('atomic', '2-hold', '--rollback-on-failure', '--timeout=20s'),
      ).rejects.toThrow();
      await outcomesBecome('atomic', 'succeeded', 'failed', 'rolled-back');
      await noticesBecome('atomic', { title: 'atomic in local failed and was rolled back' });
    },
  );

  it.concurrent('each deploy that fails has a notice, and its own description', async () => {
    const outcomes: string[] = [];
    for (const tag of ['1', '2-missing', '3', '4-missing', '5', '6-missing']) {
      await upgrade('fixes', tag);
      outcomes.push(tag.endsWith('missing') ? 'failed' : 'succeeded');
      const deploys = await outcomesBecome('fixes', ...outcomes);
      expect(deploys.at(-1).description).toMatch(tag === '1' ? /created/ : `to shop/web:${tag}.`);
    }
    const over = { title: expect.stringMatching(/recovered from revision|an earlier failure/) };
    const description = expect.stringContaining('web:6-missing');
    await noticesBecome(
      'fixes',
      { title: 'fixes in local is failing', description, read: null },
      over,
      over,
    );
  });
});

describe('with Argo CD', () => {
  it.concurrent(
    'a late crash belongs to the last real change, not to the newest commit',
    async () => {
      const { first, commit } = await createApp('late');
      await outcomesBecome('late', 'succeeded');
      const bad = await commit(web('2-flap-20'));
      await outcomesBecome('late', 'succeeded', 'succeeded');
      await commit({ 'README.md': 'Hello' });
      const [, failed] = await outcomesBecome('late', 'succeeded', 'failed');
      expect(failed.revision).toBe(bad);
      expect(await recorded('late', 'incident')).toMatchObject([
        { deployId: failed.id, revision: bad },
      ]);
      await eventually(async () =>
        expect((await history('late')).lastGood[refOf('late')].revision).toBe(first),
      );
    },
  );

  it.concurrent(
    'a failed hook blames no earlier sync, and a commit that is not synced is no recovery',
    async () => {
      const { first, commit } = await createApp('hook', false);
      await act('hook', 'sync', first);
      await outcomesBecome('hook', 'succeeded');
      const second = await commit(web('2'));
      await act('hook', 'sync', second);
      await outcomesBecome('hook', 'succeeded', 'succeeded');
      await act('hook', 'sync', await commit({ ...web('3'), ...hook('job:crash') }));
      const deploys = await outcomesBecome('hook', 'succeeded', 'succeeded', 'failed');
      expect(deploys.map(({ startedBy }) => startedBy)).toEqual(
        Array(3).fill('user:default/alice'),
      );
      expect((await history('hook')).lastGood[refOf('hook')].revision).toBe(second);
      expect((await release('hook')).diagnosis).not.toHaveProperty('lastChange');
      await noticesBecome('hook', { title: 'hook in local is failing' });

      await commit(hook('job:2'));
      await noticesBecome('hook', { title: 'hook in local failed, and then became outdated' });
      const failures = (await recorded('hook', 'incident')).filter(
        ({ status }) => status === 'failing',
      );
      expect(failures.map(({ secondsToRecover }) => secondsToRecover)).toEqual([undefined]);
    },
  );

  it.concurrent('a terminated sync stays, with its hook and with who ended it', async () => {
    const { commit } = await createApp('stuck');
    await outcomesBecome('stuck', 'succeeded');
    const stuck = await commit({ ...web('2'), ...hook('job:hold') });
    await outcomesBecome('stuck', 'succeeded', 'running');
    await commit({ ...web('3'), ...hook('job:2') });
    await act('stuck', 'terminate');
    const [, failed] = await outcomesBecome('stuck', 'succeeded', 'failed', 'succeeded');
    expect(failed.revision).toBe(stuck);
    expect(failed.description).toBe('The PreSync hook Job stuck/migrate was started.');
    expect(await recorded('stuck', 'incident')).toContainEqual(
      expect.objectContaining({ deployId: failed.id }),
    );
    expect(await recorded('stuck', 'action')).toMatchObject([
      { action: 'terminate', startedBy: 'user:default/alice' },
    ]);
  });

  it.concurrent('a commit that cannot be rendered does not fail the running sync', async () => {
    const { commit } = await createApp('render');
    await outcomesBecome('render', 'succeeded');
    const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } };
    await commit({ 'app/map.yaml': map });
    await outcomesBecome('render', 'succeeded', 'succeeded');
    const slow = await commit({ 'app/map.yaml': null, ...web('2'), ...hook('job:slow-15') });
    await outcomesBecome('render', 'succeeded', 'succeeded', 'running');
    await commit({ 'app/broken.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: [' });
    await eventually(async () => expect(await recorded('render', 'incident')).not.toEqual([]));
    await outcomesBecome('render', 'succeeded', 'succeeded', 'succeeded');
    await commit({ 'app/broken.yaml': null });
    await eventually(async () =>
      expect((await history('render')).entries[0].status).not.toBe('failing'),
    );

    const deploys = await outcomesBecome('render', 'succeeded', 'succeeded', 'succeeded');
    expect(deploys[2].revision).toBe(slow);
    expect((await recorded('render', 'incident')).filter(({ deployId }) => deployId)).toEqual([]);
  });

  it.concurrent(
    'a ConfigMap, scaling by hand and broken YAML borrow no earlier rollout',
    async () => {
      const { commit } = await createApp('config');
      await outcomesBecome('config', 'succeeded');
      await commit(web('2'));
      await outcomesBecome('config', 'succeeded', 'succeeded');
      await commit({
        'app/map.yaml': { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } },
      });
      const deploys = await outcomesBecome('config', 'succeeded', 'succeeded', 'succeeded');
      expect(deploys[2].description).toBeUndefined();

      await cluster.kubectl(['scale', 'deployment/web', '--replicas=2', '-n=config']);
      await eventually(async () => expect((await release('config')).status).toBe('outdated'));
      expect((await release('config')).diagnosis).not.toHaveProperty('lastChange');

      await commit({ 'app/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: [' });
      await eventually(async () =>
        expect((await history('config')).entries[0].status).toBe('failing'),
      );
      expect((await history('config')).entries[0].deployId).toBeUndefined();
      expect((await release('config')).diagnosis).not.toHaveProperty('lastChange');
      expect(await recorded('config', 'deploy')).toHaveLength(3);
    },
  );
});

it('an upgrade just after the API server returns has its own description', async () => {
  await cluster.stopApiServer();
  await cluster.startApiServer();
  await upgrade('fixes', '7');
  const descriptions = new Set<string>();
  await eventually(async () => {
    const {
      revision,
      outcome,
      description = 'to shop/web:7',
    } = (await recorded('fixes', 'deploy')).at(-1);
    // Never the one before, however long the controllers take to come back.
    if (revision === '7') descriptions.add(description);
    expect([revision, outcome]).toEqual(['7', 'succeeded']);
  });
  expect([...descriptions].filter(text => !text.includes('to shop/web:7'))).toEqual([]);
});
