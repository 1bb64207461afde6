// Runs the e2e tests against real programs. Arguments go to jest.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { run } from '../scripts/lib/process.mjs';
import { root } from '../scripts/lib/toolchain.mjs';
import { ensurePrograms } from './programs.mjs';

const jest = path.join(root, 'node_modules', '.bin', 'jest');
const config = path.join(root, 'e2e', 'jest.config.cjs');

// All the files of a run lie under one folder, so that even an interrupted run leaves none.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-e2e-'));
// PostgreSQL refuses to run as root, and its user must reach its own folder in here.
fs.chmodSync(folder, 0o755);

try {
  const env = {
    ...(await ensurePrograms()),
    E2E_FOLDER: folder,
    NODE_OPTIONS: '--experimental-vm-modules --no-warnings',
  };
  const args = [jest, '--config', config, ...process.argv.slice(2)];
  process.exitCode = await run(process.execPath, args, { cwd: root, env });
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
