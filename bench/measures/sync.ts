import { Registry, type KindInfo } from '@gitops-health/core';
import { eventually, exec } from '../../e2e/harness';
import { CLUSTER } from '../stage/catalog';
import type { Stall } from '../stage/instruments';
import { PATIENCE, type Stage } from '../stage/Stage';
import { ensure, timed } from '../util';

export interface SyncFigures {
  /** From connecting until every release has its verdict. */
  ms: number;
  /** It lasts until the history has recorded every release too. */
  stall: Stall;
  catalogStall: Stall;
  emptyHeapMb: number;
  /** Above the portal's own, before the plugin read a cluster or the catalog. */
  heapMb: number;
}

export async function measureFirstSync(stage: Stage): Promise<SyncFigures> {
  const emptyHeapMb = await stage.probe<number>('heap');
  const catalogStall = await stage.longestStall(async () => {
    stage.portal.setCatalogDown(false);
    // It is refused while the plugin's own first attempts go on.
    await stage.probe('read-catalog').catch(() => undefined);
    await eventually(() => stage.get('/v1/releases?owner=mine&limit=1'), PATIENCE);
    await stage.untilIdle();
  });
  let ms = 0;
  const stall = await stage.longestStall(async () => {
    ms = await timed(async () => {
      await stage.probe('connect');
      await untilInSight(stage);
      await stage.untilAsLoaded();
    });
  });
  const heapMb = (await stage.probe<number>('heap')) - emptyHeapMb;
  return { ms, stall, catalogStall, emptyHeapMb, heapMb };
}

export async function untilInSight(stage: Stage): Promise<void> {
  await eventually(async () => {
    const { clusters } = await stage.portal.entity(stage.services[0].name);
    const cluster = clusters.find(({ name }: { name: string }) => name === CLUSTER);
    const isWhole = cluster?.synced && cluster.state === 'connected' && cluster.gaps.length === 0;
    ensure(isWhole, `The cluster is not in sight: ${JSON.stringify(cluster)}`);
  }, PATIENCE);
}

/** How long kubectl takes to print the same kinds, with the same selectors. */
export async function measureKubectl({ cluster }: Stage): Promise<number> {
  const served = (await cluster.kubectl(['api-resources', '-o', 'name'])).split('\n');
  const nameOf = ({ plural, group }: KindInfo): string => (group ? `${plural}.${group}` : plural);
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

function selectorsOf({ labelSelector, fieldSelectors = [], onlyName }: KindInfo): string[] {
  if (labelSelector) return [`--selector=${labelSelector}`];
  const fields = onlyName ? [`metadata.name=${onlyName}`] : fieldSelectors;
  return fields.map(selector => `--field-selector=${selector}`);
}
