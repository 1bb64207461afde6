// Lookups with and without Git, on Applications that share a repository with a long history.
import path from 'node:path';
import { argoCdCrds, exec, type KubeObject, onStop, tempFolder } from '../../e2e/harness';
import { type Portal, startPortal } from '../../e2e/harness/portal';
import { applicationOf } from '../fleet/argocd';
import { clusterObjects } from '../fleet';
import { commitHash, DEPLOYED_AT, type Service, services, timestamp } from '../fleet/services';
import { atMost, count, exactly, type Report } from '../report';
import { startEmptyCluster } from '../stage/cluster';
import { loadObjects } from '../stage/storage';
import { ensure, inParallel, type Spread, spreadOf, timed, until } from '../util';

const { serveRepositories } = require('../../scripts/lib/git-server.cjs');

const COMMITS_PER_RELEASE = 50;
const LOOKUPS = 500;

type Lookups = Record<'failing' | 'healthy', Spread>;

export async function measureGit(
  report: Report,
  size: number,
  { lowPriority }: { lowPriority: boolean },
): Promise<void> {
  const all = services(size).map((each): Service => ({ ...each, tool: 'argocd' }));
  const [failing, healthy] = [all.filter(each => each.fault), all.filter(each => !each.fault)];
  const folder = tempFolder('git');
  const git = await createRepository(path.join(folder, 'fleet.git'), all);
  const [good, bad] = [await git('rev-parse', `main~${size}`), await git('rev-parse', 'main')];
  let fetches = 0;
  const server = await serveRepositories(folder, {
    intercept: ({ url }: { url: string }) => void (fetches += Number(url.includes('/info/refs'))),
  });
  onStop(() => server.close());

  const cluster = await startEmptyCluster({ lowPriority });
  await cluster.api.apply(argoCdCrds());
  const applications = all.map(service => {
    const app = JSON.parse(
      JSON.stringify(applicationOf(service, 1)).replaceAll(commitHash(1), bad),
    );
    const before = timestamp(Date.parse(DEPLOYED_AT) - 3600_000);
    const [earlier, last] = app.status.history.slice(-2);
    app.status.history = [
      { ...earlier, revision: good, deployStartedAt: before, deployedAt: before },
      last,
    ];
    return app;
  });
  const others = [...clusterObjects({ services: all, shared: [] })].filter(
    ({ apiVersion }) => !/argoproj|fluxcd/.test(apiVersion),
  );
  await loadObjects(cluster, [...others, ...applications]);

  const clusters = [{ name: 'bench', kubeconfig: { file: cluster.kubeconfig } }];
  const gitea = [{ host: 'git.example.com', baseUrl: `http://${server.host}` }];
  const portal = await startPortal({
    gitopsHealth: { clusters, git: { enabled: false } },
    config: { integrations: { gitea } },
  });
  const lookups = async (): Promise<Lookups> => {
    const spread = async (among: Service[]): Promise<Spread> => {
      const samples: number[] = [];
      // The first half is the warm-up.
      for (let call = 0; call < 2 * LOOKUPS; call++)
        samples.push(await timed(() => releaseOf(portal, among[call % among.length])));
      return spreadOf(samples.slice(LOOKUPS));
    };
    return { failing: await spread(failing), healthy: await spread(healthy) };
  };
  const untilLoaded = (): Promise<void> =>
    until(async () => {
      const { total } = await portal.get('/v1/releases?limit=1');
      ensure(total === size, `There are ${total} releases, and not ${size}.`);
    });
  const untilNamed = (revision: string): Promise<void> =>
    inParallel(10, failing, service =>
      until(async () => {
        const release = await releaseOf(portal, service);
        const { change } = release.diagnosis;
        const isNamed =
          release.revision.wanted === revision &&
          change?.commits[0]?.subject === `Release ${service.name}`;
        ensure(isNamed, `${service.name} has no suspect commit: ${JSON.stringify(change)}`);
      }),
    );

  await untilLoaded();
  const without = await lookups();
  await portal.restart({ gitopsHealth: { clusters } });
  await untilLoaded();
  const coldMs = await timed(() => untilNamed(bad));
  const withGit = await lookups();
  const whereMs = await timed(() =>
    until(async () => {
      const { total, reading } = await portal.get(`/v1/where?rev=${bad}`);
      ensure(reading === 0 && total === 1, `It is in ${total} releases, with ${reading} to read.`);
    }),
  );

  const fetchesBefore = fetches;
  const pushed = await git('commit-tree', '-p', bad, '-m', 'Change nothing', 'main^{tree}');
  await git('update-ref', 'refs/heads/main', pushed);
  await inParallel(4, all, ({ name }) =>
    cluster.api.patch(`Application/argocd/${name}`, { status: { sync: { revision: pushed } } }),
  );
  await untilNamed(pushed);

  const figures = report.section(`Git, with ${count(size * COMMITS_PER_RELEASE)} commits`);
  const warm = 'a warm answer with commits against one without Git';
  figures.addTimeRatios(warm, [withGit.failing, without.failing], atMost(3));
  const plain = 'a lookup of a healthy release against one without Git';
  figures.addTimeRatios(plain, [withGit.healthy, without.healthy], atMost(1.2));
  figures.add('fetches for one push', fetches - fetchesBefore, '', exactly(1));
  const cold = `from no clone to the commits of ${failing.length} failing releases`;
  figures.add(cold, coldMs / 1000, 's');
  figures.add(`where a commit is, in ${count(size)} releases`, whereMs / 1000, 's');
}

async function releaseOf(portal: Portal, { name }: Service): Promise<KubeObject> {
  return (await portal.get(`/v1/release?ref=bench:Application/argocd/${name}`)).release;
}

/** The services take turns to release an image, and the last round has those that they run. */
async function createRepository(
  cwd: string,
  all: Service[],
): Promise<(...args: string[]) => Promise<string>> {
  const commits = all.length * COMMITS_PER_RELEASE;
  const data = (text: string): string => `data ${text.length}\n${text}`;
  const input = Array.from({ length: commits }, (_, index) => {
    const { name, image } = all[index % all.length];
    const isLast = index >= commits - all.length;
    return [
      'commit refs/heads/main',
      `committer Release bot <bot@example.com> ${Date.parse(DEPLOYED_AT) / 1000 - commits + index} +0000`,
      data(`Release ${name}`),
      `M 644 inline apps/${name}/app.yaml`,
      data(`image: ${image}${isLast ? '' : `-${index}`}\n`),
    ].join('\n');
  }).join('\n');
  await exec('git', ['init', '--quiet', '--bare', '--initial-branch=main', cwd]);
  await exec('git', ['fast-import', '--quiet'], { cwd, input });
  const author = ['-c', 'user.name=Release bot', '-c', 'user.email=bot@example.com'];
  return async (...args) => (await exec('git', [...author, ...args], { cwd })).trim();
}
