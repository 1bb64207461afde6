// Many clusters on PostgreSQL: in a single process, and then on three watchers and one api backend.
import { isDeepStrictEqual } from 'node:util';
import { type KubeObject, sleep } from '../../e2e/harness';
import { type Postgres, startPostgres } from '../../e2e/harness/postgres';
import { services } from '../fleet/services';
import type { Options } from '../options';
import { atLeast, atMost, exactly, type Report, type Section, under } from '../report';
import { Backend, profiled } from '../stage/Backend';
import { fillCatalog } from '../stage/catalog';
import { ManyClusters } from '../stage/ManyClusters';
import { sampler } from '../stage/sampler';
import { ensure, inTurns, say, spreadOf, until } from '../util';
import { CHANGES_PER_SECOND, Churn } from './Churn';
import { CLIENTS, lookupCounts, lookupsOn } from './lookups';
import { setPod, timeAnswers } from './podChanges';
import { untilSynced } from './sync';

const WATCHERS = ['watcher-1', 'watcher-2', 'watcher-3'];
/** Longer than watchers take between two moves of a cluster. */
const STILL_MS = 6000;
const IDLE_MS = 10_000;

interface Setup {
  clusters: ManyClusters;
  watchers: Backend[];
  api: Backend;
  figures: Section;
}

export async function measureClusters(
  report: Report,
  count: number,
  options: Options,
): Promise<void> {
  const figures = report.section(`${count} clusters of ${options.services} services`);
  say(`Loading ${figures.title}`);
  const fleet = { services: services(options.services), shared: [] };
  const backends = ['single', 'api', ...WATCHERS];
  const [clusters, postgres] = await Promise.all([
    ManyClusters.load(count, fleet, { ...options, backends }),
    startRoomyPostgres(),
  ]);
  const database = { client: 'pg', connection: postgres.connection };
  const start = (name: string, role: string, settings = clusters.settings): Promise<Backend> =>
    Backend.start(name, {
      database,
      gitopsHealth: { role, clusters: settings },
      env: { KUBECONFIG: clusters.kubeconfigOf(name) },
    });

  const empty = await start('single', 'standalone', []);
  const emptyMb = (await empty.heap()).main;
  await empty.portal.stop();
  const catalog = { ...postgres.connection, database: 'backstage_plugin_catalog' };
  const everyService = clusters.names.flatMap(name => clusters.servicesIn(name));
  await fillCatalog({ client: 'pg', connection: catalog }, everyService);
  await postgres.query(catalog.database, 'analyze');

  say('A single process');
  const single = await start('single', 'standalone');
  await untilAsLoaded(clusters, single);
  await single.untilIdle();
  const singleMb = (await single.heap(emptyMb)).all;
  const cpuBefore = await single.cpuMs();
  await sleep(IDLE_MS);
  figures.add(
    'CPU of a single process at rest',
    ((await single.cpuMs()) - cpuBefore) / IDLE_MS,
    'cores',
  );
  await single.portal.kill();
  // Or the watchers would have less history to write.
  await postgres.query('postgres', 'drop database backstage_plugin_gitops with (force)');
  await postgres.query('postgres', 'create database backstage_plugin_gitops');

  say('Three watchers and an api backend');
  // Backstage cannot create its own tables from two backends at once.
  const api = await start('api', 'api');
  const watchers = await Promise.all(WATCHERS.map(name => start(name, 'watcher')));
  const setup = { clusters, watchers, api, figures };
  await measureShares(setup);
  const heaps = await Promise.all(watchers.map(each => each.heap(emptyMb)));
  const largestMb = Math.max(...heaps.map(({ all }) => all));
  const heap = 'heap of the largest watcher against a single process';
  figures.addRatio(heap, [largestMb, singleMb], 'MB', atMost(0.5));
  figures.addRatio(
    `${heap}, with Backstage's own`,
    [largestMb + emptyMb, singleMb + emptyMb],
    'MB',
  );
  figures.add('heap of the api backend', (await api.heap(emptyMb)).all, 'MB');

  const run = (name: string, measure: () => Promise<void>): Promise<void> => {
    say(`${figures.title}: ${name}`);
    return profiled([api, ...watchers], options.profileFolder, name, measure);
  };
  await run('lookups', () => measureLookups(setup));
  await run('changes', () => measureChanges(setup, options.churnSeconds));
  say('A watcher is killed');
  await measureKill(setup);
}

/** Four backends, with a pool for each plugin, may want more connections than the default of 100. */
async function startRoomyPostgres(): Promise<Postgres> {
  const postgres = await startPostgres();
  await postgres.query('postgres', 'alter system set max_connections = 400');
  await postgres.stop();
  await postgres.start();
  return postgres;
}

async function untilAsLoaded({ names, fleet }: ManyClusters, backend: Backend): Promise<void> {
  await untilSynced(backend, names.length);
  await backend.untilAsLoaded(fleet, names.length);
}

function clustersOf(watcher: Backend, shares: Map<string, Set<string>>): string[] {
  return [...shares].filter(([, backends]) => backends.has(watcher.name)).map(([name]) => name);
}

async function measureShares({ clusters, watchers, api, figures }: Setup): Promise<void> {
  const shares = await until(async () => {
    await untilAsLoaded(clusters, api);
    const before = clusters.watchers();
    await sleep(STILL_MS);
    for (const backend of [api, ...watchers]) await backend.untilIdle();
    ensure(isDeepStrictEqual(before, clusters.watchers()), 'The watchers keep moving clusters.');
    return before;
  });
  const sizes = [...shares.values()].map(({ size }) => size);
  ensure(Math.min(...sizes) > 0, 'A cluster reads as synced, though no backend watches it.');
  figures.add('most backends that watch any one cluster', Math.max(...sizes), '', exactly(1));
  const held = watchers.map(each => clustersOf(each, shares).length);
  figures.add('most clusters on one watcher', Math.max(...held), '', undefined, held.join(', '));
}

async function measureLookups({ clusters, api, figures }: Setup): Promise<void> {
  const all = clusters.names.flatMap(name => clusters.servicesIn(name));
  const { first, empty } = lookupsOn(api, all, sampler(all));
  const counts = lookupCounts(all.length);
  await inTurns([first, empty], counts.warmUp);
  for (const [load, clients] of Object.entries(CLIENTS)) {
    const times = await inTurns([first, empty], counts.timed, clients);
    figures.addTimeRatios(`lookup against the empty route, ${load}`, times, atMost(1.5));
  }
}

/** Pods crash in the first cluster, while all the others have churn. */
async function measureChanges({ clusters, api, figures }: Setup, seconds: number): Promise<void> {
  const [name, ...others] = clusters.names;
  const churn = new Churn(
    clusters.rest,
    clusters.fleet.services,
    CHANGES_PER_SECOND / others.length,
  );
  const next = sampler(clusters.servicesIn(name, churn.spared));
  const [{ rate }, lags] = await Promise.all([
    churn.run(seconds * 1000),
    timeAnswers(clusters.first, api, next, seconds * 1000),
  ]);
  await untilAsLoaded(clusters, api);
  figures.addTimes("from a Pod's change to the new answer", spreadOf(lags), under(1000));
  const enough = atLeast(0.98 * CHANGES_PER_SECOND);
  figures.add('changes a second meanwhile', rate * others.length, '', enough);
}

/** A Pod crashes right after the kill, so `healthy` is a stale answer that passes as fresh. */
async function measureKill({ clusters, watchers, api, figures }: Setup): Promise<void> {
  const shares = clusters.watchers();
  const [victim] = watchers.toSorted(
    (a, b) => clustersOf(b, shares).length - clustersOf(a, shares).length,
  );
  const lost = clustersOf(victim, shares);
  const [service] = new Churn(clusters.rest, clusters.fleet.services).spared;
  const untilStatuses = (allowed: string[]): Promise<void> =>
    until(async () => {
      const { releases } = await api.portal.get(`/v1/releases?q=${service.name}&limit=200`);
      for (const name of lost) {
        const status = releases.find(({ cluster }: KubeObject) => cluster === name)?.status;
        ensure(
          allowed.includes(status),
          `${service.name} in ${name} is ${status}, not ${allowed}.`,
        );
      }
    });

  await untilStatuses(['healthy']);
  const killedAt = performance.now();
  const addSeconds = (what: string, most: number): void => {
    const name = `a watcher is killed: until its ${lost.length} clusters are ${what}`;
    figures.add(name, (performance.now() - killedAt) / 1000, 's', atMost(most));
  };
  process.kill(victim.portal.pid, 'SIGKILL');
  for (const cluster of [clusters.first, clusters.rest])
    await setPod(cluster, service, 'crash-loop');
  await untilStatuses(['unknown', 'failing']);
  addSeconds('stale', 15);
  await untilStatuses(['failing']);
  await untilSynced(api, clusters.names.length);
  addSeconds('fresh', 60);
  for (const cluster of [clusters.first, clusters.rest]) await setPod(cluster, service, 'ready');
  await untilAsLoaded(clusters, api);
}
