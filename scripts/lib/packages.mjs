// The published packages, and a copy of them in which to build.
import fs from 'node:fs';
import path from 'node:path';
import { runStep } from './process.mjs';
import { cache, root } from './toolchain.mjs';

export const CLI = 'packages/cli';
/** The other published packages: each one that is not private. */
export const LIBRARIES = fs
  .globSync(readManifest(root).workspaces, { cwd: root })
  .filter(folder => folder !== CLI && fs.existsSync(path.join(root, folder, 'package.json')))
  .filter(folder => !readManifest(path.join(root, folder)).private)
  .sort();

const ROOT_FILES = ['package.json', 'tsconfig.json', 'backstage.json', 'yarn.lock'];

export function readManifest(folder) {
  return JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
}

/**
 * Runs `work` on a copy of the packages, with their type declarations in its dist-types.
 * Backstage builds and rewrites a package in place, which would disturb whatever runs from here.
 */
export async function withBuildCopy(work) {
  fs.mkdirSync(cache, { recursive: true });
  // Below the root, the copy finds the root's node_modules.
  const copy = fs.mkdtempSync(path.join(cache, 'build-'));
  try {
    ROOT_FILES.forEach(name => fs.copyFileSync(path.join(root, name), path.join(copy, name)));
    [CLI, ...LIBRARIES].forEach(folder => copyPackage(folder, copy));
    // Checking the types is the job of `npm run tsc`.
    const tsc = [path.join(root, 'node_modules/typescript/bin/tsc'), '--noCheck'];
    await runStep('Writing type declarations', process.execPath, tsc, { cwd: copy });
    return await work(copy);
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}

function copyPackage(folder, copy) {
  const [from, to] = [path.join(root, folder), path.join(copy, folder)];
  const [modules, dist] = [path.join(from, 'node_modules'), path.join(from, 'dist')];
  fs.cpSync(from, to, { recursive: true, filter: file => file !== modules && file !== dist });
  if (fs.existsSync(modules)) link(modules, path.join(to, 'node_modules'));
  link(to, path.join(copy, 'node_modules', readManifest(from).name));
}

function link(target, file) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.symlinkSync(target, file, 'junction');
}
