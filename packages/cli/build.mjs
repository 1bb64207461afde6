// Bundles the core into the command, so that it installs alone, from a tarball or a Git URL.
import fs from 'node:fs';
import { build } from 'esbuild';

const { bin, dependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

await build({
  entryPoints: ['src/main.ts'],
  outfile: bin.gitops,
  banner: { js: '#!/usr/bin/env node' },
  bundle: true,
  platform: 'node',
  target: 'node22',
  external: Object.keys(dependencies),
  logLevel: 'warning',
});
