import { Worker } from 'node:worker_threads';
import type { FleetSetup } from './threadCalls';

export function startWorker(workerData: FleetSetup): Worker {
  return new Worker(require.resolve('@gitops-health/plugin-gitops-backend/worker'), { workerData });
}
