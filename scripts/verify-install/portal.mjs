// The parts that install the plugins in a new Backstage app.
import assert from 'node:assert/strict';
import { checkPages } from './browser.mjs';
import { addExampleCluster, checkExtensionRoutes } from './extension.mjs';
import { CRASH_LOG_LINE, eventually, freePort, startDaemon } from './harness.mjs';
import {
  createApp,
  keepOnlyBackend,
  locateCluster,
  raiseBackendDefaults,
  removeOptionalPlugins,
} from './scaffold.mjs';

const START_MS = 300_000;
const ENTITY = 'component/default/storefront';

export async function verifyPortal(bench, name, options) {
  const { frontend = true, legacy = false, optionalPlugins = false, extension = false } = options;
  const app = await createApp(bench, name, { legacy });
  if (optionalPlugins) raiseBackendDefaults(app);
  else removeOptionalPlugins(app);
  if (!frontend) keepOnlyBackend(app);

  await bench.follow('Point Yarn at the tarballs', app);
  await bench.follow('Backend', app);
  if (extension) await bench.follow('In Backstage', app);
  if (frontend) await bench.follow('Frontend', app);
  if (legacy) await bench.follow('Frontend of a legacy app', app);
  // Our type declarations must fit the app's own.
  await bench.shell('yarn tsc', app);

  const cluster = await bench.startFailingCluster();
  await bench.follow('Let it read a cluster', app, cluster.env);
  const account = await cluster.serviceAccount('backstage', 'gitops-health');
  if (optionalPlugins) locateCluster(app, cluster, account.token);
  else await bench.follow('Name the cluster', app);
  if (extension) addExampleCluster(app);
  await bench.follow('Give an entity its releases', app, cluster.env);

  const urls = await startPortal(bench, name, app, { KUBECONFIG: account.kubeconfig });
  const gitops = await signIn(urls.backend);
  await checkRoutes(gitops);
  if (extension) await eventually(() => checkExtensionRoutes(gitops));
  if (frontend) await checkPages(urls.app, `${bench.folder}/${name}`);
}

async function startPortal(bench, name, app, variables) {
  const ports = { app: await freePort(), backend: await freePort() };
  const env = { ...bench.env, ...variables, BROWSER: 'none' };
  const urls = {};
  for (const [server, port] of Object.entries(ports)) {
    urls[server] = `http://127.0.0.1:${port}`;
    env[`APP_CONFIG_${server}_baseUrl`] = urls[server];
    env[`APP_CONFIG_${server}_listen`] = JSON.stringify({ host: '127.0.0.1', port });
  }
  env.APP_CONFIG_backend_cors_origin = urls.app;
  env.APP_CONFIG_backend_logger_level = 'warn';

  console.log('  Start');
  await bench.manual.follow('Start', app, async script => {
    const portal = startDaemon(name, 'bash', ['-c', script], {
      folder: bench.folder,
      cwd: app,
      env,
    });
    const readiness = `${urls.backend}/.backstage/health/v1/readiness`;
    // The development server outlives a backend that has failed.
    const hasFailed = () => portal.log().includes('Backend startup failed');
    const settled = async () => assert.ok(hasFailed() || (await fetch(readiness)).ok);
    const started = await eventually(settled, { timeoutMs: START_MS }).then(
      () => !hasFailed(),
      () => false,
    );
    assert.ok(started, `The backend did not start. Its log ends:\n${portal.log().slice(-4000)}`);
  });
  return urls;
}

/** Gives a function that gets a route of the plugin, as a guest. */
async function signIn(backend) {
  const get = async (route, headers) => {
    const response = await fetch(`${backend}/api/${route}`, { headers });
    const body = await response.text();
    assert.ok(response.ok, `${route} answered ${response.status}: ${body}`);
    return JSON.parse(body);
  };
  const { backstageIdentity } = await eventually(() => get('auth/guest/refresh'));
  return route => get(`gitops/v1/${route}`, { authorization: `Bearer ${backstageIdentity.token}` });
}

async function checkRoutes(gitops) {
  const ref = 'production:Helm/shop/web';

  await eventually(async () => {
    const { status, releases } = await gitops(`entities/${ENTITY}`);
    assert.equal(status, 'failing');
    assert.equal(releases[0].ref, ref);

    const pod = releases[0].diagnosis.chain.at(-1);
    const query = new URLSearchParams({ ref, pod, container: 'app', previous: true });
    const log = JSON.stringify(await gitops(`logs?${query}`));
    assert.ok(log.includes(CRASH_LOG_LINE), `The log is not shown: ${log}`);

    // History needs the migrations, which the tarball must carry.
    const { entries } = await gitops(`history?ref=${ref}`);
    assert.equal(entries[0]?.status, 'failing');
  });
}
