import type { MessagePort, Worker } from 'node:worker_threads';
import type { ClusterSpec, CredentialCallback, FleetService } from '@gitops-health/core';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { PluginSettings } from '../config/readSettings';

/** What the worker starts with. Extensions are module paths, so any thread can load them. */
export interface FleetSetup extends Pick<PluginSettings, 'grace' | 'conditions'> {
  extensions: string[];
}

/** What the main thread calls in the worker. */
export interface WorkerCalls extends Omit<FleetService, 'addCluster'> {
  addCluster(spec: ClusterSpec, hasCredentials: boolean): ReturnType<FleetService['addCluster']>;
}

/** What the worker calls in the main thread, where Backstage's services are. */
export interface MainCalls {
  credentials(cluster: string, refused: boolean): ReturnType<CredentialCallback>;
}

/** Serves `own` to the other thread, and gives that thread's functions. */
export function connectThreads<Theirs extends object, Own extends object>(
  port: MessagePort | Worker,
  own: Own | Promise<Own>,
): BirpcReturn<Theirs> {
  return createBirpc<Theirs>(
    {},
    {
      post: message => port.postMessage(message),
      on: listener => port.on('message', listener),
      resolver:
        name =>
        async (...args) =>
          Reflect.apply(Reflect.get<object, string>(await own, name), undefined, args),
      // `nextChanges` waits for as long as nothing changes.
      timeout: -1,
      // An answer that cannot be copied fails its call, and not the thread.
      onGeneralError: (error, _name, args) => Boolean(args) && error.name === 'DataCloneError',
    },
  );
}
