// The CLI runs from a bundle, since compiling TypeScript on each call would take seconds.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { withLock } from './lock.mjs';
import { cache, root } from './toolchain.mjs';

const SOURCES = ['packages/model/src', 'packages/core/src', 'packages/cli/src'];
const KEEP_OLD_BUNDLES_MS = 24 * 3600 * 1000;

/** Gives the path of a bundle of today's sources. Each has its own name, so none changes under a run. */
export async function ensureCliBundle() {
  const folder = path.join(cache, 'cli');
  const bundle = path.join(folder, `gitops-${sourcesHash()}.cjs`);
  if (fs.existsSync(bundle)) return bundle;
  await withLock(path.join(cache, 'cli.lock'), async () => {
    if (fs.existsSync(bundle)) return;
    const { build } = await import('esbuild');
    await build({
      entryPoints: [path.join(root, 'packages/cli/src/main.ts')],
      outfile: `${bundle}.part`,
      bundle: true,
      platform: 'node',
      target: 'node22',
      // These are slow to load, and only a live cluster or an extension needs them.
      external: ['@kubernetes/client-node', 'zod'],
      logLevel: 'silent',
    });
    fs.renameSync(`${bundle}.part`, bundle);
    removeOldBundles(folder);
  });
  return bundle;
}

function sourcesHash() {
  const files = SOURCES.flatMap(source =>
    fs
      .readdirSync(path.join(root, source), { recursive: true })
      .filter(name => name.endsWith('.ts') && !name.endsWith('.test.ts'))
      .map(name => path.join(source, name)),
  );
  const hash = createHash('sha256');
  for (const file of ['yarn.lock', ...files.sort()]) {
    const { size, mtimeMs } = fs.statSync(path.join(root, file));
    hash.update(`${file}:${size}:${mtimeMs}\n`);
  }
  return hash.digest('hex').slice(0, 16);
}

function removeOldBundles(folder) {
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    if (Date.now() - fs.statSync(file).mtimeMs > KEEP_OLD_BUNDLES_MS) fs.rmSync(file);
  }
}
