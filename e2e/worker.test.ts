// The worker thread of a single backend ends, in each way that it can.
import fs from 'node:fs';
import path from 'node:path';
import { FaultyProxy } from './faults/FaultyProxy';
import { type Cluster, createChart, eventually, startCluster, tempFolder } from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const ID = 'backstage.io/kubernetes-id';

let cluster: Cluster;
let proxy: FaultyProxy;
let portal: Portal;
let trigger: string;

const becomes = (status: string) =>
  eventually(async () => {
    const answer = await portal.entity('web');
    expect(answer).toMatchObject({ status, releases: [{ name: 'web', status }] });
    return answer;
  });

const history = async () => (await portal.get('/v1/history?entity=component:default/web')).entries;

const isRecorded = () => eventually(async () => expect((await history())[0].origin).toBe('portal'));

beforeAll(async () => {
  cluster = await startCluster();
  proxy = await FaultyProxy.start(cluster);
  await cluster.helm(['install', 'web', createChart(), `--set-json=labels={"${ID}":"web"}`]);

  const folder = tempFolder('extension');
  trigger = path.join(folder, 'run.cjs');
  fs.writeFileSync(
    path.join(folder, 'extension.cjs'),
    `setInterval(() => {
      if (!require('node:fs').existsSync(__dirname + '/run.cjs')) return;
      const run = require('./run.cjs');
      require('node:fs').rmSync(__dirname + '/run.cjs');
      run();
    }, 50);
    module.exports = { name: 'faulty' };`,
  );
  const file = cluster.kubeconfigFor({ token: cluster.token, server: proxy.url });
  portal = await startPortal({
    gitopsHealth: { clusters: [{ name: 'local', kubeconfig: { file }, helmRecords: true }] },
    entities: [component('web', { [ID]: 'web' })],
    features: [path.join(__dirname, 'harness/addExtension.ts')],
    env: { EXTENSION: path.join(folder, 'extension.cjs') },
    nodeArgs: ['--max-old-space-size=400'],
  });
  await becomes('healthy');
  await isRecorded();
});

it.each([
  ['throws', "throw new Error('a bug')", 'a bug'],
  ['runs out of memory', 'for (const all = []; ; ) all.push(Array(1e5).fill(0))', 'OUT_OF_MEMORY'],
])('a worker that %s is restarted, and meanwhile answers are stale', async (_, code, logged) => {
  const before = await history();
  const held: any[] = [];
  proxy.fault = (_url, response) => held.push(response) > 0;
  fs.writeFileSync(`${trigger}.part`, `module.exports = () => { ${code} };`);
  fs.renameSync(`${trigger}.part`, trigger);

  const { releases, clusters } = await becomes('unknown');
  expect(releases[0].diagnosis).toMatchObject({
    reason: 'WatcherLost',
    summary: expect.stringContaining('stale'),
  });
  expect(clusters).toMatchObject([{ synced: false }]);
  const { counts, groups } = await portal.get('/v1/causes');
  expect([counts.healthy, counts.unknown, groups.length]).toEqual([0, 1, 1]);
  expect(portal.log()).toContain(logged);

  proxy.fault = undefined;
  proxy.dropConnections();
  await becomes('healthy');
  expect(await history()).toEqual(before);
});
