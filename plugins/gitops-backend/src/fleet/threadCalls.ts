import type { MessagePort, Worker } from 'node:worker_threads';
import { deserializeError, serializeError } from '@backstage/errors';
import type {
  ClusterSpec,
  CredentialCallback,
  FleetService,
  FleetTables,
} from '@gitops-health/core';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { PluginSettings } from '../config/readSettings';

/** What the worker starts with. Extensions are module paths, so any thread can load them. */
export interface FleetSetup extends Pick<PluginSettings, 'role' | 'grace' | 'conditions'> {
  extensions: string[];
  /** Of this backend, among the watchers. */
  id: string;
}

/** What the main thread calls in the worker. */
export interface WorkerCalls extends Omit<FleetService, 'addCluster'> {
  addCluster(spec: ClusterSpec, hasCredentials: boolean): ReturnType<FleetService['addCluster']>;
}

/** What the worker calls in the main thread, where Backstage's services are. */
export interface MainCalls {
  credentials(cluster: string, refused: boolean): ReturnType<CredentialCallback>;
  tables(method: keyof FleetTables, args: unknown[]): Promise<unknown>;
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
      // A copy of an error loses its name, which gives the HTTP status.
      serialize: data =>
        data.e ? { ...data, e: serializeError(data.e, { includeStack: true }) } : data,
      deserialize: data => (data.e ? { ...data, e: deserializeError(data.e) } : data),
      // `nextChanges` waits for as long as nothing changes.
      timeout: -1,
      // An answer that cannot be copied fails its call, and not the thread.
      onGeneralError: (error, _name, args) => Boolean(args) && error.name === 'DataCloneError',
    },
  );
}

/** An object whose methods are those of `own`, and otherwise go to `call`. */
export function forwarding<Service extends object>(
  call: (method: keyof Service, args: unknown[]) => Promise<unknown>,
  own: Partial<Service> = {},
): Service {
  return new Proxy(own as Service, {
    // `await` looks for a `then`.
    get: (_, method) =>
      method === 'then' || method in own
        ? own[method as keyof Service]
        : (...args: unknown[]): Promise<unknown> => call(method as keyof Service, args),
  });
}
