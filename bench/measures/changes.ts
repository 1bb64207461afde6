import { atLeast, atMost, count, under } from '../report';
import { sampler } from '../stage/sampler';
import type { Stage } from '../stage/Stage';
import { spreadOf } from '../util';
import { CHANGES_PER_SECOND, Churn } from './Churn';
import { timeAnswers } from './podChanges';

const WARM_UP_MS = 5000;
const CPU_WINDOW_MS = 15_000;
const HEAP_READINGS = 3;
/** As the plugin does with its default settings. */
const CATALOG_INTERVAL_MS = 60_000;

/** The last stage is the largest. Of a smaller one, it measures only the CPU. */
export async function measureChanges(stages: Stage[], seconds: number): Promise<void> {
  const churns = stages.map(({ cluster, services }) => new Churn(cluster, services));
  const cpu: number[] = [];
  for (const [at, { backend, figures }] of stages.entries()) {
    await churns[at].run(WARM_UP_MS);
    const before = await backend.cpuMs();
    const { changes } = await churns[at].run(CPU_WINDOW_MS);
    cpu.unshift(((await backend.cpuMs()) - before) / changes);
    figures.add('CPU for one change', cpu[0], 'ms');
  }
  const [small, large] = stages;
  const growth = `CPU for one change, against ${small.figures.title}`;
  large?.figures.addRatio(growth, cpu, 'ms', atMost(1.5));
  await measureUnderChurn(stages.at(-1)!, churns.at(-1)!, seconds);
}

async function measureUnderChurn(stage: Stage, churn: Churn, seconds: number): Promise<void> {
  const { backend, cluster, figures } = stage;
  const heap = async (): Promise<number> => (await backend.heap(stage.emptyHeapMb)).all;
  const heaps = [await heap()];
  const recordedSince = await backend.countRecords();
  const next = sampler(churn.spared);
  const lags: number[] = [];
  let rate = 0;
  await backend.probe('read-catalog');
  const reading = setInterval(() => backend.probe('read-catalog'), CATALOG_INTERVAL_MS).unref();
  // A reading stops the portal for a full collection, so each falls between two stretches of churn.
  for (let stretch = 0; stretch < HEAP_READINGS; stretch++) {
    const ms = (seconds * 1000) / HEAP_READINGS;
    const [run, times] = await Promise.all([
      churn.run(ms),
      timeAnswers(cluster, backend, next, ms),
    ]);
    lags.push(...times);
    rate += run.rate / HEAP_READINGS;
    heaps.push(await heap());
  }
  clearInterval(reading);
  await stage.untilAsLoaded();

  figures.addTimes("from a Pod's change to the new answer", spreadOf(lags), under(1000));
  figures.add('changes a second meanwhile', rate, '', atLeast(0.98 * CHANGES_PER_SECOND));
  stage.addRecorded('churn', await recordedSince());
  const growth = `most heap over ${seconds} s of churn, against its start`;
  const readings = `${heaps.map(count).join(', ')} MB`;
  figures.add(growth, Math.max(...heaps) / heaps[0], 'times', atMost(1.05), readings);
}
