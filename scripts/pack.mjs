// `npm run -s pack -- FOLDER`: writes a tarball of each published package, and prints their paths.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, LIBRARIES, readManifest, withBuildCopy } from './lib/packages.mjs';
import { runStep } from './lib/process.mjs';
import { root } from './lib/toolchain.mjs';

const backstageCli = path.join(root, 'node_modules/@backstage/cli/bin/backstage-cli');

function makeTargetFolder(args) {
  if (args.length !== 1 || args[0] === '' || args[0].startsWith('-')) {
    throw new Error('Usage: npm run -s pack -- FOLDER');
  }
  // npm runs scripts in the root, but the user's path is relative to where they typed.
  const folder = path.resolve(process.env.INIT_CWD ?? '.', args[0]);
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    throw new Error(`Cannot write tarballs to the folder ${folder}: ${error.message}`);
  }
  return folder;
}

async function build(copy) {
  const node = (what, folder, ...args) =>
    runStep(what, process.execPath, args, { cwd: path.join(copy, folder) });
  await node(`Building ${CLI}`, CLI, 'build.mjs');
  // Every build reads the others' manifests, so none is rewritten until all are built.
  for (const folder of LIBRARIES) {
    await node(`Building ${folder}`, folder, backstageCli, 'package', 'build');
  }
  for (const folder of LIBRARIES) {
    await node(`Preparing ${folder}`, folder, backstageCli, 'package', 'prepack');
  }
}

/** Leaves out what only this repository needs, and names versions in place of workspaces. */
function finishManifest(folder, versions) {
  const manifest = readManifest(folder);
  delete manifest.scripts;
  delete manifest.devDependencies;
  for (const name of Object.keys(manifest.dependencies ?? {})) {
    if (versions.has(name)) manifest.dependencies[name] = `^${versions.get(name)}`;
  }
  fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

function writeTarball(folder, target) {
  fs.copyFileSync(path.join(root, 'LICENSE'), path.join(folder, 'LICENSE'));
  const args = ['pack', '--json', '--workspaces=false', '--pack-destination', target];
  const [{ filename }] = JSON.parse(execFileSync('npm', args, { cwd: folder, encoding: 'utf8' }));
  return path.join(target, filename);
}

try {
  const target = makeTargetFolder(process.argv.slice(2));
  await withBuildCopy(async copy => {
    await build(copy);
    const folders = [CLI, ...LIBRARIES].map(folder => path.join(copy, folder));
    const versions = new Map(folders.map(readManifest).map(({ name, version }) => [name, version]));
    for (const folder of folders) {
      finishManifest(folder, versions);
      console.log(writeTarball(folder, target));
    }
  });
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
