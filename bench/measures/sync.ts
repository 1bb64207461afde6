import { type KindSpec, Registry } from '@gitops-health/core';
import { exec, type KubeObject } from '../../e2e/harness';
import { atLeast, under } from '../report';
import { type Backend } from '../stage/Backend';
import type { Stage } from '../stage/Stage';
import { ensure, timed, until } from '../util';

/** Every other measure needs this first. kubectl is slow, so it runs only on request. */
export async function measureFirstSync(stage: Stage, againstKubectl: boolean): Promise<void> {
  const { backend, figures } = stage;
  const catalogStall = await backend.longestStall(async () => {
    backend.portal.setCatalogDown(false);
    // It is refused while the plugin's own first attempts go on.
    await backend.probe('read-catalog').catch(() => undefined);
    await until(() => backend.portal.get('/v1/releases?owner=mine&limit=1'));
    await backend.untilIdle();
  });
  // A route's first call compiles its code, which is no part of the sync that these two will follow.
  await backend.portal.get('/v1/clusters');
  await backend.counts();
  let ms = 0;
  // It lasts until the history has recorded every release too.
  const stall = await backend.longestStall(async () => {
    ms = await timed(async () => {
      await backend.probe('connect');
      await untilSynced(backend);
      await stage.untilAsLoaded();
    });
  });
  const heap = await backend.heap(stage.emptyHeapMb);
  stage.addStall('first read of the catalog', catalogStall, { hasTarget: false });
  stage.addStall('first sync', stall);
  figures.add('heap on the main thread', heap.main, 'MB', under(30));
  figures.add('heap over all threads', heap.all, 'MB', under(150));
  figures.add('first sync', ms / 1000, 's');
  if (!againstKubectl) return;
  const times = [await timeKubectl(stage), ms].map(each => each / 1000);
  figures.addRatio('first sync, faster than kubectl get -o json', times, 's', atLeast(6));
}

export async function untilSynced({ portal }: Backend, count = 1): Promise<void> {
  await until(async () => {
    const { clusters } = await portal.get('/v1/clusters');
    const behind = clusters.find(
      ({ synced, state, gaps }: KubeObject) => !synced || state !== 'connected' || gaps.length > 0,
    );
    ensure(clusters.length === count, `There are ${clusters.length} clusters, and not ${count}.`);
    ensure(!behind, `A cluster is not synced: ${JSON.stringify(behind)}`);
  });
}

/** How long kubectl takes to print the same kinds, with the same selectors. */
async function timeKubectl({ cluster }: Stage): Promise<number> {
  const served = (await cluster.kubectl(['api-resources', '-o', 'name'])).split('\n');
  const nameOf = ({ plural, group }: KindSpec): string => (group ? `${plural}.${group}` : plural);
  const kinds = new Registry().kinds.all.filter(kind => served.includes(nameOf(kind)));
  const whole = kinds.filter(kind => selectorsOf(kind).length === 0).map(nameOf);
  const calls = [
    [whole.join()],
    ...kinds.flatMap(kind => selectorsOf(kind).map(selector => [nameOf(kind), selector])),
  ];
  return timed(async () => {
    for (const args of calls) {
      const script = 'kubectl get --all-namespaces -o json "$@" >/dev/null';
      await exec('sh', ['-c', script, 'sh', ...args], { env: cluster.env });
    }
  });
}

function selectorsOf({ labelSelector, fieldSelectors = [], onlyName }: KindSpec): string[] {
  if (labelSelector) return [`--selector=${labelSelector}`];
  const fields = onlyName ? [`metadata.name=${onlyName}`] : fieldSelectors;
  return fields.map(selector => `--field-selector=${selector}`);
}
