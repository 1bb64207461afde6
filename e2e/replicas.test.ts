import fs from 'node:fs';
import path from 'node:path';
import { type Cluster, createChart, eventually, sleep, startCluster, tempFolder } from './harness';
import { component, type Portal, startPortal } from './harness/portal';
import { type Postgres, startPostgres } from './harness/postgres';

const SERVICES = ['web', 'cart', 'search', 'mail'];

let cluster: Cluster;
let postgres: Postgres;
let chart: string;
let trigger: string;
let first: Portal;
let second: Portal;

function deploy(name: string, tag: string): Promise<string> {
  const image = `--set=image=shop/${name}:${tag}`;
  return cluster.helm(['upgrade', '--install', name, chart, '--namespace=shop', image]);
}

async function recorded(portal: Portal, name: string): Promise<any[]> {
  const { entries } = await portal.get(`/v1/history?ref=local:Helm/shop/${name}`, 'alice');
  return entries.filter((entry: any) => entry.origin === 'portal');
}

async function failures(portal: Portal, name: string): Promise<any[]> {
  return (await recorded(portal, name)).filter(entry => entry.status === 'failing');
}

async function notices(portal: Portal, name: string, user = 'alice'): Promise<any[]> {
  const { notifications } = await portal.get('/api/notifications/notifications', user);
  return notifications.filter((notice: any) => notice.payload.title.startsWith(name));
}

const becomes = (portal: Portal, name: string, status: string) =>
  eventually(async () => expect((await portal.entity(name)).status).toBe(status));

const isRecordedHealthy = (name: string) =>
  eventually(async () => expect((await recorded(second, name))[0].status).toBe('healthy'));

/** Once nothing of a release waits to be sent, the count of its notices is final. */
const outboxEmpties = (name: string) =>
  eventually(async () => {
    const sql = `select id from outbox where event like '%Helm/shop/${name}%'`;
    expect(await postgres.query('backstage_plugin_gitops', sql)).toEqual([]);
  });

beforeAll(async () => {
  [cluster, postgres] = await Promise.all([startCluster(), startPostgres()]);
  chart = createChart();
  trigger = path.join(tempFolder('trigger'), 'die');
  await cluster.kubectl(['create', 'namespace', 'shop']);
  await cluster.kubectl(['annotate', 'namespace', 'shop', 'gitops-health.dev/owners=team-a']);
  await deploy('legacy', '1-missing');
  for (const name of SERVICES) await deploy(name, '1');

  const start = () =>
    startPortal({
      database: { client: 'pg', connection: postgres.connection },
      plugins: ['notifications'],
      features: [path.join(__dirname, 'harness/dieWhileNotifying.ts')],
      env: { DIE_WHILE_NOTIFYING: trigger },
      gitopsHealth: {
        clusters: [{ name: 'local', kubeconfig: { file: cluster.kubeconfig }, helmRecords: true }],
      },
      entities: [...SERVICES, 'legacy'].map(name =>
        component(name, { 'gitops-health.dev/releases': `Helm/shop/${name}` }),
      ),
    });
  first = await start();
  second = await start();
  await Promise.all(SERVICES.map(isRecordedHealthy));
});

describe('two backends on one PostgreSQL', () => {
  it('give the same answers, one entry and one notice for one failure', async () => {
    await deploy('web', '2-missing');
    await eventually(async () => expect(await notices(first, 'web')).toHaveLength(1));
    await outboxEmpties('web');

    await eventually(async () => {
      const [one, two] = await Promise.all([first.entity('web'), second.entity('web')]);
      expect(one.status).toBe('failing');
      expect(two.releases).toEqual(one.releases);
      expect(await recorded(second, 'web')).toEqual(await recorded(first, 'web'));
    });
    const [failure, ...more] = await failures(second, 'web');
    expect([failure.flaps, more]).toEqual([undefined, []]);
    // A second send under the same scope would have set `updated`.
    expect(await notices(second, 'web')).toMatchObject([
      {
        updated: null,
        payload: {
          title: 'web in local is failing',
          description: expect.stringContaining('shop/web:2-missing'),
          link: '/catalog/default/component/web/diagnostics',
        },
      },
    ]);
    expect(await notices(second, 'web', 'bob')).toEqual([]);
    await deploy('web', '3');
  });

  it('lose nothing, and show one notice, when one dies in the middle of sending it', async () => {
    fs.writeFileSync(trigger, '');
    await deploy('cart', '2-missing');
    const [dead, alive] = await eventually(() => {
      const died = [first, second].filter(portal => fs.existsSync(`${trigger}.${portal.pid}`));
      expect(died).toHaveLength(1);
      return died[0] === first ? [first, second] : [second, first];
    });
    await dead.restart();
    await outboxEmpties('cart');

    expect(await failures(dead, 'cart')).toHaveLength(1);
    expect(await notices(alive, 'cart')).toMatchObject([{ updated: expect.any(String) }]);
    [first, second] = [alive, dead];
  });

  it('update the notice of a release that has recovered', async () => {
    await eventually(async () =>
      expect(await notices(first, 'web')).toMatchObject([
        { payload: { title: 'web in local has recovered from revision 2' } },
      ]),
    );
  });

  it('lose nothing when the other dies between seeing a failure and telling of it', async () => {
    await deploy('search', '2-missing');
    await becomes(first, 'search', 'failing');
    await first.kill();
    await eventually(async () => expect(await notices(second, 'search')).toHaveLength(1));
    await first.start();
    await becomes(first, 'search', 'failing');
    await outboxEmpties('search');

    expect(await failures(first, 'search')).toHaveLength(1);
    expect(await notices(first, 'search')).toMatchObject([{ updated: null }]);
  });

  it('answer while the database is down, and write what happened afterwards', async () => {
    await Promise.all([becomes(first, 'mail', 'healthy'), becomes(second, 'mail', 'healthy')]);
    await postgres.stop();
    await deploy('mail', '2-missing');
    await Promise.all([becomes(first, 'mail', 'failing'), becomes(second, 'mail', 'failing')]);
    expect((await first.request('/v1/history?ref=local:Helm/shop/mail')).status).toBe(503);
    await eventually(() => expect(first.log()).toContain('History is kept in memory'));
    // A failure has to last until the recorder's next look.
    await sleep(2_000);
    await cluster.helm(['rollback', 'mail', '--namespace=shop']);
    await Promise.all([becomes(first, 'mail', 'healthy'), becomes(second, 'mail', 'healthy')]);

    await postgres.start();
    await eventually(async () => {
      expect((await recorded(second, 'mail'))[0].outcome).toBe('rolled-back');
      expect(await notices(second, 'mail')).toHaveLength(1);
      expect(await failures(first, 'mail')).toMatchObject([{ images: ['shop/mail:2-missing'] }]);
    });
  });

  it('have told nobody of a failure from before their first start, through every restart', async () => {
    expect(await failures(first, 'legacy')).toHaveLength(1);
    expect(await notices(first, 'legacy')).toEqual([]);
  });
});
