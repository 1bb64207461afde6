// Watchers and an api backend on one PostgreSQL, beside a single process that watches the same clusters.
import { type Cluster, createChart, eventually, sleep, startCluster } from './harness';
import { component, type Portal, startPortal } from './harness/portal';
import { type Postgres, startPostgres } from './harness/postgres';

// One API server stands in for them, with a namespace for each.
const CLUSTERS = ['a', 'b', 'c', 'd', 'e', 'f'];
const SERVICES = ['killed', 'frozen', 'added', 'database', 'upgraded'];
const ID = 'backstage.io/kubernetes-id';

let cluster: Cluster;
let postgres: Postgres;
let chart: string;
let api: Portal;
let single: Portal;
const running = new Set<Portal>();
const installed: string[] = [];

const sql = (text: string): Promise<any[]> => postgres.query('backstage_plugin_gitops', text);
const leases = () => sql('select name, watcher, epoch from fleet_clusters order by name');
const idOf = (watcher: Portal) =>
  [...watcher.log().matchAll(/as the watcher ([\w.-]+)/g)].at(-1)![1];

async function clustersOf(watcher: Portal): Promise<string[]> {
  return (await leases()).filter(lease => lease.watcher === idOf(watcher)).map(({ name }) => name);
}

async function sharedEvenly() {
  await eventually(async () => {
    const counts = await Promise.all(
      [...running].map(async each => (await clustersOf(each)).length),
    );
    expect(counts).toEqual(counts.map(() => CLUSTERS.length / running.size));
    const { clusters } = await api.get('/v1/clusters');
    expect(clusters.filter(({ synced }) => !synced)).toEqual([]);
  });
}

async function history(name: string): Promise<any[]> {
  const { entries } = await api.get(`/v1/history?entity=component:default/${name}`, 'alice');
  return entries.filter(entry => entry.origin === 'portal');
}

const incidents = async (name: string) =>
  (await history(name)).filter(({ status }) => status === 'failing');

async function notices(name: string): Promise<any[]> {
  const { notifications } = await api.get('/api/notifications/notifications', 'alice');
  return notifications.filter(({ payload }) => payload.title.startsWith(name));
}

/** Installs a service in a cluster of that watcher, and gives a way to deploy another tag. */
async function install(name: string, watcher: Portal) {
  await sharedEvenly();
  const namespace = (await clustersOf(watcher)).at(-1);
  const deploy = (tag: string) =>
    cluster.helm([
      ...['upgrade', '--install', name, chart, `--namespace=${namespace}`],
      ...[`--set=image=shop/${name}:${tag}`, `--set-json=labels={"${ID}":"${name}"}`],
    ]);
  await deploy('1');
  installed.push(name);
  await eventually(async () => expect((await history(name))[0].status).toBe('healthy'));
  return deploy;
}

/** The statuses that the api backend shows until it shows `last`, without repeats and rollouts. */
async function statusesUntil(name: string, last: string): Promise<string[]> {
  const statuses: string[] = [];
  await eventually(async () => {
    const { status, releases, clusters } = await api.entity(name, 'service:ci');
    const { synced } = clusters.find(each => each.name === releases[0].cluster);
    const shown =
      synced || status !== 'unknown' ? status : `stale (${releases[0].diagnosis.reason})`;
    if (!synced && status === 'healthy') statuses.push('healthy while not synced');
    if (shown !== statuses.at(-1) && status !== 'progressing') statuses.push(shown);
    expect(status).toBe(last);
  });
  return statuses;
}

const STALE_THEN_FAILING = /^(healthy,)?stale \(WatcherLost\),failing$/;

/** One incident and one notice, and all that is shown is as in a single process. */
async function expectNothingLostOrTwice(name: string, title = 'is failing') {
  await sharedEvenly();
  await eventually(async () => {
    expect((await notices(name))[0].payload.title).toContain(title);
    expect(await sql('select id from outbox')).toEqual([]);
  });
  expect(await notices(name)).toHaveLength(1);
  expect(await incidents(name)).toMatchObject([{ images: [`shop/${name}:2-missing`] }]);
  expect((await incidents(name))[0].flaps).toBeUndefined();

  const routes = ['/v1/releases?limit=200', '/v1/causes', '/v1/clusters', `/v1/releases?q=${name}`];
  for (const route of [...routes, `/v1/entities/component/default/${name}`]) {
    await eventually(async () => {
      const [ours, theirs] = await Promise.all(
        [api, single].map(async portal =>
          JSON.stringify(await portal.get(route, 'alice'), (key, value) =>
            key === 'asOf' ? 0 : value,
          ),
        ),
      );
      expect(JSON.parse(ours)).toEqual(JSON.parse(theirs));
    });
  }
}

beforeAll(async () => {
  [cluster, postgres] = await Promise.all([startCluster(), startPostgres()]);
  chart = createChart();
  const annotations = { 'gitops-health.dev/owners': 'team-a' };
  await cluster.api.apply(
    CLUSTERS.map(name => ({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name, annotations },
    })),
  );
  const kubeconfig = { file: cluster.kubeconfig };
  const options = {
    gitopsHealth: {
      clusters: CLUSTERS.map(name => ({ name, kubeconfig, namespaces: [name], helmRecords: true })),
    },
    entities: SERVICES.map(name => component(name, { [ID]: name })),
  };
  const database = { client: 'pg', connection: postgres.connection };
  [api, single] = await Promise.all([
    startPortal({ ...options, database, watchers: 2, plugins: ['notifications'] }),
    startPortal(options),
  ]);
  api.watchers.forEach(watcher => running.add(watcher));
});

it('sends requests from a watcher to an api backend', async () => {
  const { status, body } = await api.watchers[0].request('/v1/clusters', { as: 'service:ci' });
  expect([status, body.error.message]).toEqual([503, expect.stringContaining('role api')]);
});

it('has example manifests that the API server takes', async () => {
  await cluster.kubectl(['create', 'namespace', 'backstage']);
  const folder = `${__dirname}/../deploy/watchers`;
  const applied = await cluster.kubectl(['apply', '--dry-run=server', '--filename', folder]);
  expect(applied).toContain('deployment.apps/gitops-health-watcher created');
});

it('a watcher is killed', async () => {
  const [watcher] = running;
  const deploy = await install('killed', watcher);
  await watcher.kill();
  running.delete(watcher);
  const statuses = statusesUntil('killed', 'failing');
  await deploy('2-missing');
  expect((await statuses).join()).toMatch(STALE_THEN_FAILING);
  await expectNothingLostOrTwice('killed');
});

it('a watcher is added', async () => {
  const [old] = running;
  const deploy = await install('added', old);
  running.add(await api.addWatcher());
  const statuses = statusesUntil('added', 'failing');
  await deploy('2-missing');
  expect((await statuses).join()).toMatch(
    /^(healthy,)?(stale \(WatcherLost\),(healthy,)?)?failing$/,
  );
  await expectNothingLostOrTwice('added');
});

it('a watcher is frozen past its lease, and woken', async () => {
  const [watcher] = running;
  const deploy = await install('frozen', watcher);
  process.kill(watcher.pid, 'SIGSTOP');
  try {
    const statuses = statusesUntil('frozen', 'failing');
    await deploy('2-missing');
    expect((await statuses).join()).toMatch(STALE_THEN_FAILING);
    await eventually(async () => expect(await notices('frozen')).toHaveLength(1));
    await deploy('3');
    await eventually(async () => expect((await history('frozen'))[0].status).toBe('healthy'));
  } finally {
    // Its watches now deliver the failure that is over.
    process.kill(watcher.pid, 'SIGCONT');
  }
  const before = await history('frozen');
  await expectNothingLostOrTwice('frozen', 'has recovered');
  expect(await history('frozen')).toEqual(before);
});

it('PostgreSQL is restarted', async () => {
  const [watcher] = running;
  const deploy = await install('database', watcher);
  const before = await leases();
  await postgres.stop();
  const statuses = statusesUntil('database', 'failing');
  try {
    await deploy('2-missing');
    await statusesUntil('database', 'unknown');
    // Now every lease has run out.
    await sleep(3_000);
  } finally {
    await postgres.start();
  }
  expect((await statuses).join()).toMatch(STALE_THEN_FAILING);
  await expectNothingLostOrTwice('database');
  expect(await leases()).toEqual(before);
});

it('every backend is replaced in turn', async () => {
  const old = [...running];
  const deploy = await install('upgraded', old[0]);
  for (const watcher of old) {
    running.add(await api.addWatcher());
    await Promise.all([watcher === old[0] && deploy('2-missing'), watcher.stop()]);
    running.delete(watcher);
    expect(await clustersOf(watcher)).toEqual([]);
  }
  await api.stop();
  await api.start();
  expect((await statusesUntil('upgraded', 'failing')).join()).toMatch(
    /^(stale \(WatcherLost\),)?failing$/,
  );
  await expectNothingLostOrTwice('upgraded');

  for (const name of installed) {
    expect([name, (await incidents(name)).length, (await notices(name)).length]).toEqual([
      name,
      1,
      1,
    ]);
  }
});
