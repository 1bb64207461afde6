// Makes the Backstage app that a reader of the manual would already have.
import fs from 'node:fs';
import path from 'node:path';

const CREATE_APP = '@backstage/create-app@0.9.2';
// A new app's module for user settings does not start without signals.
const OPTIONAL_PLUGINS = /signal|notifications|kubernetes-backend|app-module-user-settings/i;

export async function createApp(bench, name, { legacy = false }) {
  const tools = path.join(bench.folder, 'create-app');
  if (!fs.existsSync(tools)) {
    const install = `npm install --prefix . --ignore-scripts --no-audit ${CREATE_APP}`;
    await bench.shell(install, bench.makeFolder('create-app'));
  }
  // Without fetch it skips a lockfile seed from GitHub, so the registry is all that this needs.
  const node = `node --import 'data:text/javascript,delete globalThis.fetch'`;
  const options = `--skip-install --path ${name} ${legacy ? '--legacy' : ''}`;
  await bench.shell(
    `${node} create-app/node_modules/.bin/backstage-create-app ${options}`,
    bench.folder,
    { BACKSTAGE_APP_NAME: name },
  );
  const app = path.join(bench.folder, name);
  inheritModules(bench.folder, app);
  // Version 13 carries its binaries, so the machine needs no compiler.
  await bench.shell('npm pkg set resolutions.better-sqlite3=^13.2.0', app);
  return app;
}

/** Writing node_modules is the slowest step. Yarn adds and removes until it fits the new app. */
function inheritModules(folder, app) {
  const [state] = fs.globSync('*/node_modules/.yarn-state.yml', { cwd: folder });
  if (state) fs.renameSync(path.join(folder, path.dirname(state)), path.join(app, 'node_modules'));
}

/** Takes signals, notifications and the Kubernetes backend out of the app. */
export function removeOptionalPlugins(app) {
  removeFromBackend(app, OPTIONAL_PLUGINS);
  removeDependencies(path.join(app, 'packages/app'), OPTIONAL_PLUGINS);
  const sources = path.join(app, 'packages/app/src');
  for (const name of fs.readdirSync(sources, { recursive: true })) {
    if (!/\.tsx?$/.test(name)) continue;
    edit(path.join(sources, name), text =>
      text
        .split('\n')
        .filter(line => !OPTIONAL_PLUGINS.test(line))
        .join('\n'),
    );
  }
}

/** Leaves a backend with what a portal cannot do without, which installs in half the time. */
export function keepOnlyBackend(app) {
  fs.rmSync(path.join(app, 'packages/app'), { recursive: true });
  removeFromBackend(app, /^app$|plugin-(?!auth|catalog|permission)/);
}

/** The template's ranges admit a signals backend that does not start on its backend-defaults. */
export function raiseBackendDefaults(app) {
  edit(path.join(app, 'packages/backend/package.json'), text =>
    text.replace(
      '"@backstage/backend-defaults": "^0.18.0"',
      '"@backstage/backend-defaults": "^0.19.0"',
    ),
  );
}

/** Configures the Kubernetes backend as its operator would have. */
export function locateCluster(app, cluster, token) {
  const { server: url, caFile } = cluster;
  const located = { name: 'production', url, caFile, authProvider: 'serviceAccount' };
  const kubernetes = {
    serviceLocatorMethod: { type: 'multiTenant' },
    clusterLocatorMethods: [
      { type: 'config', clusters: [{ ...located, serviceAccountToken: token }] },
    ],
  };
  fs.writeFileSync(path.join(app, 'app-config.local.yaml'), JSON.stringify({ kubernetes }));
}

function removeFromBackend(app, pattern) {
  const backend = path.join(app, 'packages/backend');
  removeDependencies(backend, pattern);
  edit(path.join(backend, 'src/index.ts'), text =>
    text.replace(/backend\.add\(\s*import\('(.+)'\),?\s*\);/g, (statement, name) =>
      pattern.test(name) ? '' : statement,
    ),
  );
}

function removeDependencies(folder, pattern) {
  edit(path.join(folder, 'package.json'), text => {
    const manifest = JSON.parse(text);
    const kept = Object.entries(manifest.dependencies).filter(([name]) => !pattern.test(name));
    return JSON.stringify({ ...manifest, dependencies: Object.fromEntries(kept) }, null, 2);
  });
}

function edit(file, change) {
  fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));
}
