// Node loads this into every thread of the portal, before the thread's own code. On the main thread
// it defines `askEveryThread`, for probe.ts.
import { subscribe } from 'node:diagnostics_channel';
import fs from 'node:fs';
import type { ClientRequest } from 'node:http';
import { Session } from 'node:inspector/promises';
import { BroadcastChannel, isMainThread, threadId } from 'node:worker_threads';

export interface Question {
  name: keyof typeof instruments;
  /** Where a profile goes, without the thread's name and the extension. */
  file?: string;
}

/** A path that names a resource: not discovery, and not the check that the server answers. */
const RESOURCE_PATH = /^\/(api\/v1|apis\/[^/]+\/[^/?]+)\/\w/;

let requests = 0;
let profiler: Session | undefined;

for (const name of ['http.client.request.start', 'undici:request:create']) {
  subscribe(name, message => {
    const { path } = (message as { request: Pick<ClientRequest, 'path'> }).request;
    if (RESOURCE_PATH.test(path) && !path.includes('watch=true')) requests += 1;
  });
}

const instruments = {
  /** For Kubernetes objects, by any plugin, but for the renewal of a watch. */
  requests: (): number => requests,

  /** The milliseconds that the event loop has worked. */
  busy: (): number => performance.eventLoopUtilization().active,

  /** In megabytes, after a full collection, with what Buffers hold. It needs `--expose-gc`. */
  heap(): number {
    // The second pass takes what the first one's finalizers let go.
    for (let pass = 0; pass < 2; pass++) gc!();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 1e6;
  },

  async startProfile(): Promise<void> {
    profiler = new Session();
    profiler.connect();
    await profiler.post('Profiler.enable');
    await profiler.post('Profiler.start');
  },

  async endProfile({ file }: Question): Promise<void> {
    if (!profiler) return;
    const { profile } = await profiler.post('Profiler.stop');
    profiler.disconnect();
    const thread = isMainThread ? 'main' : `worker${threadId}`;
    fs.writeFileSync(`${file}-${thread}.cpuprofile`, JSON.stringify(profile));
  },
};

const answer = async (question: Question): Promise<unknown> => instruments[question.name](question);
const channelOf = (thread: number): BroadcastChannel =>
  new BroadcastChannel(`bench-${thread}`).unref();

if (isMainThread) {
  const workers = new Set<BroadcastChannel>();
  process.on('worker', worker => {
    const channel = channelOf(worker.threadId);
    workers.add(channel);
    worker.once('exit', () => workers.delete(channel));
  });
  const ask = (channel: BroadcastChannel, question: Question): Promise<unknown> =>
    new Promise(resolve => {
      channel.onmessage = ({ data }) => resolve(data);
      channel.postMessage(question);
    });
  /** One question at a time. The main thread's answer is the first. */
  const askEveryThread = (question: Question): Promise<unknown[]> =>
    Promise.all([answer(question), ...[...workers].map(channel => ask(channel, question))]);
  Object.assign(globalThis, { askEveryThread });
} else {
  const channel = channelOf(threadId);
  channel.onmessage = async ({ data }) => channel.postMessage(await answer(data));
}
