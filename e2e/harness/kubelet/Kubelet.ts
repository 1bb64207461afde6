import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import https from 'node:https';
import readline from 'node:readline';
import { KubeApi, type KubeObject } from '../KubeApi';
import { freePort } from '../lifetime';
import { sleep } from '../waiting';
import { type Behaviour, behaviourOf } from './behaviour';
import { PodWorker } from './PodWorker';
import { SimulatedPod } from './SimulatedPod';

const NODE = 'node-1';

/**
 * Stands in for the scheduler and for one Node's kubelet. No container runs: it writes the states
 * and events that a kubelet would, with its timing, serves logs, and finishes deletions.
 */
export class Kubelet {
  private readonly api: KubeApi;
  private readonly workers = new Map<string, PodWorker>();
  private readonly releasedNamespaces = new Set<string>();
  private logServer?: https.Server;
  private watching?: Promise<void>;
  private stopped = false;

  constructor(access: ConstructorParameters<typeof KubeApi>[0]) {
    this.api = new KubeApi(access);
  }

  async start({ certFile, keyFile }: { certFile: string; keyFile: string }): Promise<void> {
    const port = await freePort();
    const tls = { cert: fs.readFileSync(certFile), key: fs.readFileSync(keyFile) };
    this.logServer = https.createServer(tls, (request, reply) => this.serveLog(request, reply));
    this.logServer.listen(port, '127.0.0.1');
    await this.api.apply({ apiVersion: 'v1', kind: 'Node', metadata: { name: NODE } });
    await this.api.patchStatus(`Node/${NODE}`, {
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: port } },
      conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
    });
    this.watching = this.watchForEver();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.workers.forEach(worker => worker.stop());
    this.logServer?.close().closeAllConnections();
    this.api.disconnect();
    await this.watching;
  }

  /** Lets the Pods that `hold` become ready or succeed, also those that it has yet to hear of. */
  release(namespace: string): void {
    this.releasedNamespaces.add(namespace);
    this.workers.forEach(worker => worker.wake());
  }

  private behaviourOf(pod: KubeObject, container: KubeObject): Behaviour {
    const behaviour = behaviourOf(container.image);
    const isReleased = this.releasedNamespaces.has(pod.metadata.namespace);
    return behaviour === 'hold' && isReleased ? 'ready' : behaviour;
  }

  private async watchForEver(): Promise<void> {
    while (!this.stopped) {
      // Tests stop the API server on purpose, so a broken watch is no error.
      await this.listAndWatch().catch(() => sleep(500));
    }
  }

  private async listAndWatch(): Promise<void> {
    const { items, metadata } = await this.api.request('GET', '/api/v1/pods');
    const listed = new Set(items.map((pod: KubeObject) => pod.metadata.uid));
    [...this.workers.keys()].filter(uid => !listed.has(uid)).forEach(uid => this.forget(uid));
    items.forEach((pod: KubeObject) => this.see(pod));
    if (this.stopped) return;

    const route = `/api/v1/pods?watch=1&resourceVersion=${metadata.resourceVersion}`;
    for await (const line of readline.createInterface(await this.api.open('GET', route))) {
      const { type, object } = JSON.parse(line);
      if (type === 'ERROR') throw new Error(object.message);
      if (type === 'DELETED') this.forget(object.metadata.uid);
      else this.see(object);
    }
  }

  private see(object: KubeObject): void {
    // A Pod that names another Node is the test's own to write.
    if (this.stopped || (object.spec.nodeName ?? NODE) !== NODE) return;
    let worker = this.workers.get(object.metadata.uid);
    if (!worker) {
      const pod = new SimulatedPod(object, (...args) => this.behaviourOf(...args));
      worker = new PodWorker(this.api, NODE, pod);
      this.workers.set(object.metadata.uid, worker);
    }
    worker.pod.object = object;
    worker.wake();
  }

  private forget(uid: string): void {
    this.workers.get(uid)?.stop();
    this.workers.delete(uid);
  }

  private serveLog(request: IncomingMessage, reply: ServerResponse): void {
    const { pathname, searchParams } = new URL(request.url ?? '', 'https://127.0.0.1');
    const [, , namespace, name, container] = pathname.split('/');
    const lines = [...this.workers.values()]
      .map(worker => worker.pod)
      .find(
        ({ object }) => object.metadata.namespace === namespace && object.metadata.name === name,
      )
      ?.log(container, searchParams.get('previous') === 'true', Date.now());
    if (!lines) {
      reply.writeHead(400).end(`container "${container}" in pod "${name}" has no such log`);
      return;
    }
    const tail = lines.slice(-Number(searchParams.get('tailLines') ?? lines.length));
    const body = Buffer.from(`${tail.join('\n')}\n`);
    reply.end(body.subarray(0, Number(searchParams.get('limitBytes') ?? body.length)));
  }
}
