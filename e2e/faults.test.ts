// One real API server, seen by the portal as several clusters, each through a proxy and an account
// of its own. So the faults can run side by side, with the product's own timings.
import fs from 'node:fs';
import path from 'node:path';
import { loadAll } from 'js-yaml';
import { FaultyProxy } from './faults/FaultyProxy';
import { breakBuild, breakImage } from './faults/releases';
import {
  applyRelease,
  type Cluster,
  consistently,
  eventually,
  fluxCrds,
  gitops,
  installFluxCrds,
  sleep,
  startCluster,
} from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const NAMES = ['dead', 'silent', 'token', 'rights', 'busy'] as const;
type Name = (typeof NAMES)[number];

const RBAC = path.resolve(__dirname, '../deploy/rbac');
const roles = (file: string): any[] => loadAll(fs.readFileSync(path.join(RBAC, file), 'utf8'));
const baseRole = roles('base.yaml').find(({ kind }) => kind === 'ClusterRole');
const logsRole = roles('logs.yaml').find(({ kind }) => kind === 'ClusterRole');

let cluster: Cluster;
let portal: Portal;
const proxies = {} as Record<Name, FaultyProxy>;
const kubeconfigs = {} as Record<Name, string>;

async function grant(name: Name, without?: string) {
  const rules = [...baseRole.rules, ...logsRole.rules].map(rule => ({
    ...rule,
    resources: rule.resources.filter((resource: string) => resource !== without),
  }));
  await cluster.api.apply([
    { ...baseRole, metadata: { name }, rules },
    {
      apiVersion: baseRole.apiVersion,
      kind: 'ClusterRoleBinding',
      metadata: { name },
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name },
      subjects: [{ kind: 'ServiceAccount', namespace: name, name: 'portal' }],
    },
  ]);
}

async function newKubeconfig(name: Name) {
  const { token } = await cluster.serviceAccount(name, 'portal');
  return cluster.kubeconfigFor({ token, server: proxies[name].url });
}

/** Each cluster has the entities `NAME-web`, which a test breaks, and `NAME-calm`, which none does. */
async function seen(name: Name, release = 'web') {
  const answer = await portal.entity(`${name}-${release}`);
  const freshness = answer.clusters.find((each: any) => each.name === name);
  return { status: answer.status, diagnosis: answer.releases[0]?.diagnosis, cluster: freshness };
}

function becomes(name: Name, expected: object, release = 'web') {
  return eventually(async () => {
    const answer = await seen(name, release);
    expect(answer).toMatchObject(expected);
    return answer;
  });
}

const gap = (kind: string, state: string) => ({
  gaps: expect.arrayContaining([expect.objectContaining({ kind, state })]),
});

const unreachable = (why: string) => ({
  status: 'unknown',
  cluster: { state: 'unreachable', message: expect.stringContaining(why) },
});

/**
 * Runs a fault, and gives every status that a sound release showed meanwhile. A fault that should
 * be noticed waits for that before it ends, or else it could end between two looks.
 */
async function statusesOfBystander(
  name: Name,
  fault: (untilNoticed: () => Promise<void>) => Promise<void>,
) {
  const statuses = new Set([(await becomes(name, { status: 'healthy' }, 'calm')).status]);
  let running = true;
  const poll = async () => {
    for (; running; await sleep(100)) statuses.add((await seen(name, 'calm')).status);
  };
  const run = async () => {
    await fault(() => eventually(() => expect(statuses).toContain('unknown')));
    await becomes(name, { status: 'healthy' }, 'calm');
  };
  await Promise.all([poll(), run().finally(() => (running = false))]);
  return [...statuses].sort();
}

const verdicts = (releases: any[]) =>
  releases
    .map(({ ref, status, diagnosis }) =>
      [ref, status, diagnosis?.reason, diagnosis?.chain].join(' ').replace(/\b\w+:(?=[A-Z])/g, ''),
    )
    .sort();

/** The CLI, straight at the API server, is a start from nothing. */
async function differenceFromFreshStart(name: Name, namespace: string = name) {
  const fresh = await gitops(['explain', '--json', '-n', namespace], { env: cluster.env });
  const { releases } = await portal.get(`/v1/releases?cluster=${name}&limit=200`);
  const ours = verdicts(releases.filter((release: any) => release.namespace === namespace));
  const theirs = verdicts(JSON.parse(fresh.stdout).releases);
  expect(theirs).not.toEqual([]);
  return [...ours.filter(v => !theirs.includes(v)), ...theirs.filter(v => !ours.includes(v))];
}

const equalsFreshStart = (name: Name, namespace?: string) =>
  eventually(async () => expect(await differenceFromFreshStart(name, namespace)).toEqual([]));

beforeAll(async () => {
  // Without a cache of Pods, a compaction reaches their watches.
  cluster = await startCluster({ apiServerArgs: ['--watch-cache-sizes=pods#0'] });
  await installFluxCrds(cluster);
  const entities = [];
  for (const name of NAMES) {
    for (const release of ['web', 'calm']) {
      await applyRelease(cluster, name, release);
      const ref = `${name}:Kustomization/${name}/${release}`;
      entities.push(component(`${name}-${release}`, { 'gitops-health.dev/releases': ref }));
    }
    proxies[name] = await FaultyProxy.start(cluster);
    await grant(name);
    kubeconfigs[name] = await newKubeconfig(name);
  }
  proxies.dead.close();
  const clusters = NAMES.map(name => ({ name, kubeconfig: { file: kubeconfigs[name] } }));
  const logs = { requireClusterConfirmation: false };
  portal = await startPortal({ entities, gitopsHealth: { clusters, logs } });
  for (const name of NAMES.slice(1)) {
    for (const release of ['web', 'calm']) await becomes(name, { status: 'healthy' }, release);
  }
});

describe('faults of one cluster among five', () => {
  it.concurrent('dead from the start, then a compaction, then a log that hangs', async () => {
    const proxy = proxies.dead;
    await becomes('dead', unreachable('ECONNREFUSED'));
    await proxy.listen();
    await becomes('dead', { status: 'healthy', cluster: { state: 'connected' } });

    const statuses = await statusesOfBystander('dead', async () => {
      proxy.fault = (url, response) =>
        url.pathname === '/api/v1/pods' && Boolean(response.writeHead(500).end());
      proxy.dropConnections();
      await breakImage(cluster, 'dead', 'web');
      await cluster.compact();
      proxy.fault = undefined;
      await becomes('dead', { status: 'failing' });
    });
    expect(proxy.expired).toContain('/api/v1/pods');
    expect(['healthy', 'unknown']).toEqual(expect.arrayContaining(statuses));
    await equalsFreshStart('dead');

    proxy.fault = url => url.pathname.endsWith('/log');
    const [{ metadata }] = await cluster.api.list('Pod', {
      namespace: 'dead',
      labelSelector: 'app=calm',
    });
    const route = `/v1/logs?ref=dead:Kustomization/dead/calm&pod=dead:Pod/dead/${metadata.name}&container=app`;
    const [log, meanwhile] = await Promise.all([portal.get(route), seen('dead', 'calm')]);
    expect(log.error).toContain('did not arrive within');
    expect(meanwhile.status).toBe('healthy');
    proxy.fault = undefined;
    await eventually(async () => expect((await portal.get(route)).lines).not.toHaveLength(0));
  });

  it.concurrent('connections that go silent', async () => {
    const statuses = await statusesOfBystander('silent', async untilNoticed => {
      const restore = proxies.silent.silence();
      await breakImage(cluster, 'silent', 'web');
      const brokenAt = Date.now();
      const healthyAsOf: number[] = [];
      await eventually(async () => {
        const { status, cluster: freshness } = await seen('silent');
        if (status === 'healthy') healthyAsOf.push(Date.parse(freshness.asOf));
        expect(status).toBe('unknown');
      });
      // Until the silence is noticed it says healthy, but only as of a time at which that was true.
      expect(Math.max(...healthyAsOf)).toBeLessThan(brokenAt);
      await untilNoticed();
      restore();
      await becomes('silent', { status: 'failing' });
    });
    expect(statuses).toEqual(['healthy', 'unknown']);
    await equalsFreshStart('silent');
  });

  it.concurrent('401, and then a new token', async () => {
    const statuses = await statusesOfBystander('token', async untilNoticed => {
      await cluster.api.delete('ServiceAccount/token/portal');
      await becomes('token', unreachable('refused the credentials'));
      await untilNoticed();
      await breakImage(cluster, 'token', 'web');
      fs.renameSync(await newKubeconfig('token'), kubeconfigs.token);
      await becomes('token', { status: 'failing' });
    });
    expect(statuses).toEqual(['healthy', 'unknown']);
    await equalsFreshStart('token');
  });

  it.concurrent('a right that is withdrawn and given back', async () => {
    const statuses = await statusesOfBystander('rights', async untilNoticed => {
      await grant('rights', 'pods');
      const asPortal = '--as=system:serviceaccount:rights:portal';
      await eventually(() =>
        expect(cluster.kubectl(['get', 'pods', '-A', asPortal])).rejects.toThrow('Forbidden'),
      );
      // Kubernetes checks rights only when a watch opens, which ours do once a minute.
      proxies.rights.dropConnections();
      const blind = await becomes('rights', {
        status: 'unknown',
        cluster: { state: 'connected', ...gap('Pod', 'forbidden') },
      });
      await untilNoticed();
      expect(blind.cluster.gaps.find((each: any) => each.kind === 'Pod').rule).toContain('[pods]');
      await breakImage(cluster, 'rights', 'web');
      await grant('rights');
      await becomes('rights', { status: 'failing' });
    });
    expect(statuses).toEqual(['healthy', 'unknown']);
    await equalsFreshStart('rights');
  });

  it.concurrent('429 with Retry-After', async () => {
    const proxy = proxies.busy;
    const askedAt: number[] = [];
    const statuses = await statusesOfBystander('busy', async untilNoticed => {
      proxy.fault = (url, response) => {
        if (url.pathname === '/apis/apps/v1/deployments') askedAt.push(performance.now());
        return Boolean(response.writeHead(429, { 'Retry-After': 3 }).end());
      };
      proxy.dropConnections();
      await breakImage(cluster, 'busy', 'web');
      await becomes('busy', { status: 'unknown', cluster: gap('Pod', 'stale') });
      await untilNoticed();
      await eventually(() => expect(askedAt.length).toBeGreaterThan(1));
      proxy.fault = undefined;
      await becomes('busy', { status: 'failing' });
    });
    // A timer counts whole milliseconds, and so may end a little early.
    expect(askedAt[1] - askedAt[0]).toBeGreaterThan(2990);
    expect(statuses).toEqual(['healthy', 'unknown']);
    await equalsFreshStart('busy');
  });

  // Alone, since the others' faults would take from the 5 s in which a watch may come back.
  it('a brief reconnect', async () => {
    const statuses = await statusesOfBystander('busy', async () => {
      proxies.busy.dropConnections();
      await sleep(7000);
    });
    expect(statuses).toEqual(['healthy']);
  });
});

describe('faults of all clusters', () => {
  it('a CRD that is removed and installed again', async () => {
    const crd = (await fluxCrds()).find(({ spec }) => spec.names.kind === 'GitRepository')!;
    await cluster.api.delete(`CustomResourceDefinition/${crd.metadata.name}`);
    await becomes('busy', { status: 'blocked' }, 'calm');
    await eventually(async () => {
      const { clusters } = await portal.get('/v1/clusters');
      expect(clusters.find(({ name }: any) => name === 'busy').kinds).toContainEqual(
        expect.objectContaining({ kind: 'GitRepository', state: 'not-served' }),
      );
    });

    await installFluxCrds(cluster);
    for (const name of NAMES) await applyRelease(cluster, name, 'calm');
    for (const name of NAMES) await becomes(name, { status: 'healthy' }, 'calm');
    await equalsFreshStart('busy');
  });

  it('the API server killed and restarted, with changes made meanwhile', async () => {
    await applyRelease(cluster, 'restart', 'broken');
    await applyRelease(cluster, 'restart', 'removed');
    await equalsFreshStart('busy', 'restart');

    const statuses = await statusesOfBystander('busy', async untilNoticed => {
      await cluster.stopApiServer();
      await becomes('busy', { status: 'unknown', cluster: { state: 'unreachable' } }, 'calm');
      await untilNoticed();
      // The other four meet the server as it starts. This one must miss the changes.
      proxies.busy.close();
      await cluster.startApiServer();
      await breakBuild(cluster, 'restart', 'broken');
      await cluster.api.delete('Kustomization/restart/removed');
      await proxies.busy.listen();
    });
    expect(statuses).toEqual(['healthy', 'unknown']);
    await eventually(async () => {
      const { releases } = await portal.get('/v1/releases?cluster=busy&q=restart');
      expect(releases).toMatchObject([{ name: 'broken', status: 'failing' }]);
    });
    for (const name of NAMES) await becomes(name, { status: 'healthy' }, 'calm');
    await equalsFreshStart('token', 'restart');
  });

  it('the catalog down', async () => {
    const route = '/v1/release?ref=busy:Kustomization/busy/calm';
    portal.setCatalogDown(true);
    await breakBuild(cluster, 'busy', 'calm');
    await eventually(async () => {
      expect((await portal.get(route, 'service:ci')).release.status).toBe('failing');
    });
    // Longer than the refresh of the claims, which must be kept.
    await consistently(async () => {
      const { release } = await portal.get(route, 'service:ci');
      expect(release.claimants).toMatchObject([{ entityRef: 'component:default/busy-calm' }]);
    }, 4000);

    portal.setCatalogDown(false);
    await becomes('busy', { status: 'failing' }, 'calm');
  });

  it('leave the backend up, with the answers of one that has just started', async () => {
    const answers = async () => verdicts((await portal.get('/v1/releases?limit=200')).releases);
    const weathered = await eventually(async () => {
      const all = await answers();
      // Eleven releases, of which every cluster has come to say the same.
      expect([all.length, new Set(all).size]).toEqual([11 * NAMES.length, 11]);
      return all;
    });
    expect(portal.log()).not.toMatch(/unhandled|MaxListeners/i);
    await portal.restart();
    await eventually(async () => expect(await answers()).toEqual(weathered));
  });
});
