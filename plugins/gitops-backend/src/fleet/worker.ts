/**
 * The entry point of the plugin's worker thread. It is not for importing.
 *
 * @packageDocumentation
 */
import { parentPort, workerData } from 'node:worker_threads';
import { serveWorker } from './serveWorker';

serveWorker(parentPort!, workerData);
