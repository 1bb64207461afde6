// The benchmark. docs/performance.md has its method and its last figures.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { ensurePrograms } from '../e2e/programs.mjs';
import { ensureCliBundle } from '../scripts/lib/cli-bundle.mjs';

const require = createRequire(import.meta.url);
require('@backstage/cli/config/nodeTransform.cjs');
const { main } = require('./main.ts');

// The harness's programs end with this process. Their files, some gigabytes, must go too.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-bench-'));
// Under root, PostgreSQL runs as another user, who must reach its own folder in here.
fs.chmodSync(folder, 0o711);
process.env.E2E_FOLDER = folder;
process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => process.exit(128 + os.constants.signals[signal]));
}

try {
  process.exitCode = await main(process.argv.slice(2), {
    needPrograms: async names => void Object.assign(process.env, await ensurePrograms(names)),
    cliBundle: ensureCliBundle,
  });
} catch (error) {
  console.error(`The benchmark could not finish: ${error.message}`);
  process.exitCode = 1;
}
