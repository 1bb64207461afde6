import { eventually, sleep } from '../../e2e/harness';
import { podName, type PodState, podStatus } from '../fleet/pods';
import type { Service } from '../fleet/services';
import { USER } from '../stage/catalog';
import { PATIENCE, type Recorded, type Stage } from '../stage/Stage';
import { ensure, type Spread, spreadOf, timed } from '../util';
import { Churn } from './Churn';

export interface ChangeFigures {
  /** The whole process's, history and garbage collection included. */
  cpuMsPerChange: number;
  /** From sending a Pod's new status to the API server, until the entity route shows it. */
  answer: Spread;
  /** The changes a second that were reached meanwhile. */
  rate: number;
  seconds: number;
  /** The portal's whole heap as the churn begins, and after each fifth of it. */
  heapsMb: number[];
  recorded: Recorded;
}

const WARM_UP_MS = 10_000;
const CPU_WINDOW_MS = 20_000;
const HEAP_READINGS = 5;
const BETWEEN_CRASHES_MS = 250;

/** With no `seconds`, it measures only the CPU. */
export async function measureChanges(stage: Stage, seconds: number): Promise<ChangeFigures> {
  const churn = new Churn(stage);
  await churn.run(WARM_UP_MS);
  const before = await stage.usage();
  const { changes } = await churn.run(CPU_WINDOW_MS);
  const cpuMsPerChange = ((await stage.usage()).cpuMs - before.cpuMs) / changes;

  const heapsMb = [await stage.probe<number>('heap')];
  const recordedSince = await stage.countRecords();
  const lags: number[] = [];
  let rate = 0;
  // A reading stops the portal for a full collection, so each falls between two stretches of churn.
  for (let stretch = 0; stretch < HEAP_READINGS && seconds > 0; stretch++) {
    const ms = (seconds * 1000) / HEAP_READINGS;
    const [run] = await Promise.all([
      churn.run(ms),
      crashAndMend(stage, churn.spared, ms, lags),
      readCatalogEachMinute(stage, ms),
    ]);
    rate += run.rate / HEAP_READINGS;
    heapsMb.push(await stage.probe<number>('heap'));
  }
  await stage.untilAsLoaded();
  const recorded = await recordedSince();
  return { cpuMsPerChange, answer: spreadOf(lags), rate, seconds, heapsMb, recorded };
}

/** As the plugin does with its default settings. */
async function readCatalogEachMinute(stage: Stage, ms: number): Promise<void> {
  for (let left = ms; left >= 60_000; left -= 60_000) {
    await sleep(30_000);
    await stage.probe('read-catalog');
    await sleep(30_000);
  }
}

async function crashAndMend(
  stage: Stage,
  services: Service[],
  ms: number,
  lags: number[],
): Promise<void> {
  const show = async (service: Service, state: PodState, wanted: string): Promise<void> => {
    const ref = `Pod/${service.namespace}/${podName(service, 1)}`;
    await stage.cluster.api.patchStatus(ref, podStatus(service, state));
    await eventually(
      async () => {
        const { status } = await stage.portal.entity(service.name, USER);
        ensure(status === wanted, `${service.name} stays ${status}, and is not ${wanted}.`);
      },
      { ...PATIENCE, intervalMs: 10 },
    );
  };
  const end = performance.now() + ms;
  while (performance.now() < end) {
    const service = services[(lags.length / 2) % services.length];
    lags.push(await timed(() => show(service, 'crash-loop', 'failing')));
    await sleep(BETWEEN_CRASHES_MS);
    lags.push(await timed(() => show(service, 'ready', 'healthy')));
    await sleep(BETWEEN_CRASHES_MS);
  }
}
