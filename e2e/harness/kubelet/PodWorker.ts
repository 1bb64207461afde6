import { ApiError, type KubeApi } from '../KubeApi';
import { timestamp } from './containerState';
import type { PodMoment, SimulatedPod } from './SimulatedPod';

const RETRY_MS = 500;

/** Writes what one simulated Pod does to the API server, one request at a time. */
export class PodWorker {
  private readonly events = new Map<string, { count: number; first: string }>();
  private queue = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private written?: string;
  private bound = false;
  private stopped = false;

  constructor(
    private readonly api: KubeApi,
    private readonly node: string,
    readonly pod: SimulatedPod,
  ) {}

  wake(): void {
    this.queue = this.queue.then(() => this.sync()).catch(error => this.retry(error));
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private async sync(): Promise<void> {
    if (this.stopped) return;
    const { metadata, spec } = this.pod.object;
    const { name, namespace, uid } = metadata;
    const ref = `Pod/${namespace}/${name}`;
    const route = `/api/v1/namespaces/${namespace}/pods/${name}`;
    if (metadata.deletionTimestamp) {
      await this.finishDeletion(ref, route);
      return;
    }
    if (!spec.nodeName && !this.bound) {
      const binding = { metadata: { name, uid }, target: { kind: 'Node', name: this.node } };
      await this.api.request('POST', `${route}/binding`, binding);
      this.bound = true;
    }

    const { status, changesAt, warnings } = this.pod.at(Date.now());
    if (changesAt) this.wakeIn(changesAt - Date.now());
    if (JSON.stringify(status) === this.written) return;
    await this.api.patchStatus(ref, status, uid);
    this.written = JSON.stringify(status);
    for (const warning of warnings) await this.warn(warning);
  }

  private async finishDeletion(ref: string, route: string): Promise<void> {
    const { metadata, status } = this.pod.object;
    // A Job keeps its finalizer on a Pod until that has ended.
    if (metadata.finalizers && !['Succeeded', 'Failed'].includes(status.phase)) {
      await this.api.patchStatus(ref, { phase: 'Failed' }, metadata.uid);
    }
    const options = { gracePeriodSeconds: 0, preconditions: { uid: metadata.uid } };
    await this.api.request('DELETE', route, options);
    this.stop();
  }

  private async warn({ container, reason, message }: PodMoment['warnings'][number]): Promise<void> {
    const { name, namespace, uid } = this.pod.object.metadata;
    const eventName = `${name}.${uid.slice(0, 8)}.${container}.${reason.toLowerCase()}`;
    const now = timestamp(Date.now());
    const { count, first } = this.events.get(eventName) ?? { count: 0, first: now };
    this.events.set(eventName, { count: count + 1, first });
    const fieldPath = `spec.containers{${container}}`;
    await this.api.apply({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: eventName, namespace },
      involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid, fieldPath },
      source: { component: 'kubelet', host: this.node },
      type: 'Warning',
      reason,
      message,
      count: count + 1,
      firstTimestamp: first,
      lastTimestamp: now,
    });
  }

  private retry(error: unknown): void {
    // The API server may be down, or the Pod gone. An invalid write is a bug in this stand-in.
    if (error instanceof ApiError && error.code === 422 && !error.message.includes('uid')) {
      console.error(`The kubelet's stand-in was refused: ${error.message}`);
    }
    this.wakeIn(RETRY_MS);
  }

  private wakeIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = setTimeout(() => this.wake(), ms);
  }
}
