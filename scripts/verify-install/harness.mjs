// The e2e harness is TypeScript, which Backstage's transform loads.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
require('@backstage/cli/config/nodeTransform.cjs');

export const {
  CRASH_LOG_LINE,
  createChart,
  eventually,
  freePort,
  isListening,
  start,
  startCluster,
  startDaemon,
  stopAll,
} = require('../../e2e/harness');
