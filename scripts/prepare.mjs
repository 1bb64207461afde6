// npm runs this when it installs the repository from a Git URL, which gives the gitops command.
// npm cannot read Yarn's `workspace:` ranges, so the patterns with "!/" in the root's `workspaces`
// hide the packages from it. Yarn takes those for absolute paths, and they match nothing.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

const PACKAGES = ['packages/model', 'packages/core', 'packages/cli'];

const readManifest = folder => JSON.parse(fs.readFileSync(path.join(folder, 'package.json')));
const writeManifest = (folder, manifest) =>
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));

async function bundle(copy, outfile, esbuild) {
  for (const folder of PACKAGES) {
    const target = path.join(copy, folder);
    fs.cpSync(path.join(folder, 'src'), path.join(target, 'src'), { recursive: true });
    const { name, version, main, exports, dependencies = {} } = readManifest(folder);
    const published = Object.entries(dependencies).filter(
      ([, range]) => !range.startsWith('workspace:'),
    );
    writeManifest(target, {
      name,
      version,
      main,
      exports,
      dependencies: Object.fromEntries(published),
    });
  }
  writeManifest(copy, { workspaces: PACKAGES, dependencies: { esbuild } });
  // The settings of the npm that runs this are passed on, and some would install elsewhere.
  execSync('npm install --prefix=. --global=false --ignore-scripts --no-audit', {
    cwd: copy,
    stdio: 'inherit',
  });
  await createRequire(path.join(copy, 'package.json'))('esbuild').build({
    entryPoints: [path.join(copy, 'packages/cli/src/main.ts')],
    outfile,
    banner: { js: '#!/usr/bin/env node' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    logLevel: 'error',
  });
}

const { bin, devDependencies } = readManifest('.');
// npm runs this twice.
if (!fs.existsSync(bin.gitops)) {
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-prepare-'));
  try {
    await bundle(copy, bin.gitops, devDependencies.esbuild);
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}
