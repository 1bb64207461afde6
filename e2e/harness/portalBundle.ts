import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';

const WORKER = '@gitops-health/plugin-gitops-backend/worker';

// Only our own sources are bundled. Libraries load from where their importer would find them.
const librariesStayOutside: Plugin = {
  name: 'libraries-stay-outside',
  setup: bundler =>
    bundler.onResolve({ filter: /^[^./]/ }, ({ path: name, importer, kind }) => {
      if (name === WORKER && kind === 'require-resolve')
        return { path: './worker.cjs', external: true };
      if (name.startsWith('@gitops-health/') || isBuiltin(name)) return undefined;
      return { path: createRequire(importer).resolve(name), external: true };
    }),
};

/** Compiles the portal once, which takes far less than compiling each file as it loads. */
export async function bundlePortal(
  file: string,
  plugins: string[],
  features: string[],
): Promise<void> {
  const required = features.map(feature => `require(${JSON.stringify(feature)}).default`);
  const bundle = (outfile: string, contents: string): Promise<unknown> =>
    build({
      stdin: { contents, resolveDir: path.dirname(__filename) },
      outfile,
      bundle: true,
      platform: 'node',
      target: 'node22',
      sourcemap: true,
      plugins: [librariesStayOutside],
      logLevel: 'silent',
    });
  await bundle(
    file,
    `require('./portalBackend').runPortal(${JSON.stringify(plugins)}, [${required}]);`,
  );
  await bundle(path.join(path.dirname(file), 'worker.cjs'), `require('${WORKER}');`);
}
