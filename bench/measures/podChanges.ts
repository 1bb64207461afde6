import { type Cluster, sleep } from '../../e2e/harness';
import { podName, type PodState, podStatus } from '../fleet/pods';
import type { Service } from '../fleet/services';
import { type Backend } from '../stage/Backend';
import { USER } from '../stage/catalog';
import { ensure, timed, until } from '../util';

const BETWEEN_CRASHES_MS = 250;

/** The service's second Pod, which churn never replaces. */
export async function setPod({ api }: Cluster, service: Service, state: PodState): Promise<void> {
  const ref = `Pod/${service.namespace}/${podName(service, 1)}`;
  await api.patchStatus(ref, podStatus(service, state));
}

export function untilEntityIs(
  { portal }: Backend,
  { entity }: Service,
  wanted: string,
): Promise<void> {
  return until(async () => {
    const { status } = await portal.entity(entity, USER);
    ensure(status === wanted, `${entity} stays ${status}, and is not ${wanted}.`);
  }, 10);
}

/** Crashes and fixes Pods for `ms`. Gives the times from sending each change until it showed. */
export async function timeAnswers(
  cluster: Cluster,
  backend: Backend,
  next: () => Service,
  ms: number,
): Promise<number[]> {
  const lags: number[] = [];
  const show = async (service: Service, state: PodState, wanted: string): Promise<void> => {
    const change = async (): Promise<void> => {
      await setPod(cluster, service, state);
      await untilEntityIs(backend, service, wanted);
    };
    lags.push(await timed(change));
    // At random, so that changes fall anywhere between two ticks of a backend's timer.
    await sleep(2 * BETWEEN_CRASHES_MS * Math.random());
  };
  for (const end = performance.now() + ms; performance.now() < end;) {
    const service = next();
    await show(service, 'crash-loop', 'failing');
    await show(service, 'ready', 'healthy');
  }
  return lags;
}
