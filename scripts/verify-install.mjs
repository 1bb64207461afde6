// `npm run verify-install [-- PART… --keep --as-of DAY]`: follows docs/installing.md and extensions.md outside the checkout.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ensurePrograms } from '../e2e/programs.mjs';
import {
  verifyCliFromGit,
  verifyCliFromGitWithNpm,
  verifyCliTarball,
} from './verify-install/command.mjs';
import { stopAll } from './verify-install/harness.mjs';
import { verifyPortal } from './verify-install/portal.mjs';
import { Workbench } from './verify-install/Workbench.mjs';

const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl', 'helm'];

const PARTS = {
  cli: { verify: verifyCliTarball },
  'npm-git': { verify: verifyCliFromGitWithNpm, needs: ['git'] },
  git: { verify: verifyCliFromGit, needs: ['git'] },
  backend: {
    verify: bench => verifyPortal(bench, 'backend', { frontend: false, extension: true }),
  },
  new: { verify: bench => verifyPortal(bench, 'new', {}), needs: ['chromium'] },
  legacy: { verify: bench => verifyPortal(bench, 'legacy', { legacy: true }), needs: ['chromium'] },
  stock: {
    verify: bench => verifyPortal(bench, 'stock', { optionalPlugins: true }),
    needs: ['chromium'],
  },
};

function readArguments() {
  const options = { keep: { type: 'boolean' }, 'as-of': { type: 'string' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const unknown = positionals.find(name => !Object.hasOwn(PARTS, name));
  if (unknown !== undefined) {
    throw new Error(`Unknown part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);
  }
  const names = positionals.length > 0 ? [...new Set(positionals)] : Object.keys(PARTS);
  return { names, keep: values.keep, day: values['as-of'] };
}

/** Makes npm and Yarn pass over every version that was published on this day or later. */
function variablesAsOf(day) {
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || Number.isNaN(Date.parse(day))) {
    throw new Error(`--as-of takes a day, such as 2026-12-22, not "${day}".`);
  }
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(day)) / 60_000));
  return {
    npm_config_before: day,
    YARN_NPM_MINIMAL_AGE_GATE: String(minutes),
    // A new app exempts Backstage's own packages.
    YARN_NPM_PREAPPROVED_PACKAGES: '',
  };
}

/** Says how it went, and gives whether it passed. */
async function attempt(name, work) {
  console.log(name);
  const began = Date.now();
  try {
    await work();
    console.log(`PASS ${name} (${Math.round((Date.now() - began) / 1000)} s)`);
    return true;
  } catch (error) {
    console.log(`FAIL ${name}: ${error.message}`);
    return false;
  } finally {
    await stopAll();
  }
}

async function verify(bench, names) {
  if (!(await attempt('pack', () => bench.follow('Build the tarballs', bench.folder))))
    return false;
  const results = [];
  for (const name of names) results.push(await attempt(name, () => PARTS[name].verify(bench)));
  if (results.includes(false)) return false;
  if (names.length === Object.keys(PARTS).length) {
    assert.deepEqual(bench.manual.unfollowed(), [], 'No part runs the code of these sections.');
  }
  return true;
}

try {
  const { names, keep, day } = readArguments();
  if (day !== undefined) Object.assign(process.env, variablesAsOf(day));
  const needs = names.flatMap(name => PARTS[name].needs ?? []);
  Object.assign(process.env, await ensurePrograms([...PROGRAMS, ...needs]));

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-install-'));
  process.env.E2E_FOLDER = folder;
  // The harness's programs end with this process, and each app takes gigabytes.
  ['SIGINT', 'SIGTERM'].forEach(signal => process.on(signal, () => process.exit(130)));
  process.on('exit', () => {
    if (keep) console.log(`The apps, logs and screenshots are in ${folder}`);
    else fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  process.exitCode = (await verify(new Workbench(folder), names)) ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
