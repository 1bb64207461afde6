import { EventEmitter } from 'node:events';
import { serveWorker } from '../fleet/serveWorker';

/** Every worker so far. A test ends one by `terminate`. */
export const workers: ReturnType<typeof startWorker>[] = [];

/** Stands in for the thread, in which Jest cannot compile our sources. Only copies cross. */
export function startWorker(setup: any) {
  const [worker, port] = [new EventEmitter(), new EventEmitter()];
  let isAlive = true;
  const send = (to: EventEmitter, message: any) => {
    const copy = structuredClone(message);
    setImmediate(() => isAlive && to.emit('message', copy));
  };
  serveWorker(Object.assign(port, { postMessage: data => send(worker, data) }) as any, setup);
  const thread = Object.assign(worker, {
    postMessage: (data: unknown) => send(port, data),
    async terminate() {
      if (!isAlive) return;
      isAlive = false;
      // A thread's timers and watches end with it.
      port.emit('message', { t: 'q', m: 'stop', a: [] });
      worker.emit('exit', 1);
    },
  });
  workers.push(thread);
  return thread;
}
