// How long until a pipeline hears of a crash loop: from Helm, from Argo CD, and from the gate.
// All run at once on one cluster, with their default settings. It takes ten minutes, mostly idle.
import {
  application,
  type ArgoCd,
  type Cluster,
  createChart,
  createRepository,
  deployment,
  eventually,
  type Run,
  start,
  startArgoCd,
  startCluster,
  startGitops,
} from '../e2e/harness';
import { atLeast, type Report } from './report';

interface GateTiming {
  who: string;
  /** From the start of the deploy until the command has ended, or the status says so. */
  seconds: number;
  /** From the Pod's second restart, which makes it a crash loop, until the verdict was printed. */
  lagSeconds?: number;
  namesPod: boolean;
}

const [SOUND, BROKEN] = ['shop/web:1', 'shop/web:2-crash'];
const PATIENCE = { timeoutMs: 15 * 60_000, intervalMs: 25 };

/** Needs the programs of `ensurePrograms` on the PATH. */
export async function measureGate(report: Report): Promise<void> {
  const cluster = await startCluster();
  const argo = await startArgoCd(cluster);
  // The first run builds the CLI's bundle, which an installed CLI never does.
  await (
    await startGitops(['--version'])
  ).result;
  const deploys = await Promise.all([
    prepareHelm(cluster, 'plain'),
    prepareHelm(cluster, 'gated'),
    prepareArgoCd(cluster, argo),
  ]);
  const [helm, helmGate, [argoCd, argoCdGate]] = await Promise.all([
    deploys[0](),
    deploys[1](),
    deploys[2](),
  ]);
  const figures = report.section('A crash loop at the deploy gate');
  for (const { who, seconds, lagSeconds, namesPod } of [helm, helmGate, argoCd, argoCdGate]) {
    figures.add(who, seconds, 's', undefined, namesPod ? 'names the Pod' : 'names no Pod');
    if (lagSeconds !== undefined)
      figures.add(`${who}, after the cluster showed it`, lagSeconds, 's');
  }
  figures.addRatio('sooner than Helm', [helm.seconds, helmGate.seconds], 's', atLeast(15));
  figures.addRatio('sooner than Argo CD', [argoCd.seconds, argoCdGate.seconds], 's');
}

async function prepareHelm(
  cluster: Cluster,
  namespace: 'plain' | 'gated',
): Promise<() => Promise<GateTiming>> {
  const args = [
    'upgrade',
    '--install',
    'web',
    createChart(),
    '-n',
    namespace,
    '--create-namespace',
    '--wait',
  ];
  await cluster.helm([...args, `--set=image=${SOUND}`]);
  const broken = [...args, `--set=image=${BROKEN}`];
  const options = { env: cluster.env };
  return async () => {
    const startedAt = performance.now();
    const run =
      namespace === 'plain'
        ? start('helm', broken, options)
        : await startGitops(['wait', `Helm/${namespace}/web`, '--', 'helm', ...broken], options);
    const who =
      namespace === 'plain' ? '`helm upgrade --wait`' : '`gitops wait -- helm upgrade --wait`';
    return timeRun(who, run, startedAt, crashLoop(cluster, namespace), namespace === 'gated');
  };
}

async function prepareArgoCd(
  cluster: Cluster,
  argo: ArgoCd,
): Promise<() => Promise<[GateTiming, GateTiming]>> {
  const ref = 'Application/argocd/web';
  const repo = await createRepository();
  const commit = (image: string): Promise<string> =>
    repo.commit({ 'app/web.yaml': deployment({ name: 'web', image }) });
  const untilHealth = (wanted: string): Promise<string> =>
    eventually(
      async () => {
        const { status } = await cluster.api.get(ref);
        if (status?.health?.status !== wanted || !status.history)
          throw new Error(`It is not ${wanted}.`);
        return JSON.stringify(status);
      },
      { ...PATIENCE, intervalMs: 250 },
    );
  await commit(SOUND);
  await cluster.api.apply(application({ name: 'web', repo, path: 'app', namespace: 'argo' }));
  await untilHealth('Healthy');

  return async () => {
    const revision = await commit(BROKEN);
    const startedAt = performance.now();
    const run = await startGitops(['wait', ref, '--revision', revision], { env: cluster.env });
    const loop = crashLoop(cluster, 'argo');
    const gate = timeRun('`gitops wait --revision`', run, startedAt, loop, true);
    const own = argo.refresh('web').then(async (): Promise<GateTiming> => {
      const status = await untilHealth('Degraded');
      const seconds = (performance.now() - startedAt) / 1000;
      return {
        who: 'Argo CD, until Degraded',
        seconds,
        namesPod: status.includes((await loop).pod),
      };
    });
    return Promise.all([own, gate]);
  };
}

function crashLoop(cluster: Cluster, namespace: string): Promise<{ pod: string; at: number }> {
  return eventually(async () => {
    const pods = await cluster.api.list('Pod', { namespace });
    const pod = pods.find(({ status }) => status.containerStatuses?.[0].restartCount >= 2);
    if (!pod) throw new Error('No Pod is in a crash loop.');
    return { pod: pod.metadata.name, at: performance.now() };
  }, PATIENCE);
}

async function timeRun(
  who: string,
  run: Run,
  startedAt: number,
  loop: ReturnType<typeof crashLoop>,
  isGate: boolean,
): Promise<GateTiming> {
  const verdictAt = isGate
    ? await eventually(() => {
        if (run.running() && !run.output().includes('Failed:')) throw new Error('No verdict.');
        return performance.now();
      }, PATIENCE)
    : undefined;
  const { code } = await run.result;
  const seconds = (performance.now() - startedAt) / 1000;
  if (code !== 1)
    throw new Error(`${who} ended with ${code}, and not as a failure:\n${run.output()}`);
  const { pod, at } = await loop;
  const lagSeconds = verdictAt && (verdictAt - at) / 1000;
  return { who, seconds, lagSeconds, namesPod: run.output().includes(pod) };
}
