import { type Cluster, type KubeApi, sleep } from '../../e2e/harness';
import { pod, podEvent, podName, podStatus } from '../fleet/pods';
import { expectedStatus, ONE_IN_TEN_FAULTY, REPLICAS, type Service } from '../fleet/services';
import { deploymentStatus, endpoints, sliceName } from '../fleet/workloads';
import { inParallel } from '../util';

export const CHANGES_PER_SECOND = 100;

/** Each replacer replaces one Pod after another, at about this pace. */
const STEP_MS = 500;

/** Replaces Pods through the API server, at a steady rate and all over the fleet. */
export class Churn {
  /** Healthy services that it leaves alone, of every tool. */
  readonly spared: Service[];
  private readonly idle: Service[];
  private readonly serials = new Map<Service, number>();

  constructor(
    private readonly cluster: Cluster,
    services: Service[],
    private readonly changesPerSecond = CHANGES_PER_SECOND,
  ) {
    // The measure of pages breaks more services, by the names of their first Pods.
    const healthy = services.filter(
      service => expectedStatus(service) === 'healthy' && !ONE_IN_TEN_FAULTY[service.index % 100],
    );
    this.spared = healthy.filter(({ index }) => index % 11 === 0);
    this.idle = healthy.filter(({ index }) => index % 11 !== 0);
  }

  /** It ends with every Pod ready again. Gives how many changes it made, and how many a second. */
  async run(ms: number): Promise<{ changes: number; rate: number }> {
    const start = performance.now();
    let [changes, inTime] = [0, 0];
    const replacers = Math.ceil((this.changesPerSecond * STEP_MS) / 1000);
    const stepMs = (1000 * replacers) / this.changesPerSecond;
    await inParallel(replacers, Array(replacers).keys(), async replacer => {
      let due = start + (replacer * stepMs) / replacers;
      while (performance.now() < start + ms) {
        const service = this.idle.shift()!;
        for (const step of this.replacement(this.cluster.api, service)) {
          await sleep(Math.max(due - performance.now(), 0));
          await step();
          due += stepMs;
          changes += 1;
          inTime += Number(performance.now() < start + ms);
        }
        this.idle.push(service);
      }
    });
    return { changes, rate: inTime / (ms / 1000) };
  }

  private replacement(api: KubeApi, service: Service): (() => Promise<unknown>)[] {
    const { name, namespace } = service;
    const old = this.serials.get(service) ?? 0;
    const next = Math.max(old + 1, REPLICAS);
    this.serials.set(service, next);
    const [oldName, nextName] = [podName(service, old), podName(service, next)];
    const warning = podEvent(service, old, ['Warning', 'Unhealthy', 'Readiness probe failed']);
    const inNamespace = `/api/v1/namespaces/${namespace}`;
    const setReady = (ready: number): Promise<unknown> =>
      api.patchStatus(`Deployment/${namespace}/${name}`, deploymentStatus(ready));
    const setEndpoints = (ready: number): Promise<unknown> =>
      api.patch(`EndpointSlice/${namespace}/${sliceName(service)}`, {
        endpoints: endpoints(service, ready),
      });
    return [
      () => api.request('POST', `${inNamespace}/events`, warning),
      () => api.patchStatus(`Pod/${namespace}/${oldName}`, podStatus(service, 'unready')),
      () => setEndpoints(REPLICAS - 1),
      () => setReady(REPLICAS - 1),
      () => api.request('DELETE', `${inNamespace}/pods/${oldName}`, { gracePeriodSeconds: 0 }),
      () => api.request('POST', `${inNamespace}/pods`, pod(service, next)),
      () => api.patchStatus(`Pod/${namespace}/${nextName}`, podStatus(service, 'unready')),
      () => api.patchStatus(`Pod/${namespace}/${nextName}`, podStatus(service, 'ready')),
      () => setEndpoints(REPLICAS),
      () => setReady(REPLICAS),
      // In a real cluster it expires after an hour.
      () => api.request('DELETE', `${inNamespace}/events/${warning.metadata.name}`),
    ];
  }
}
