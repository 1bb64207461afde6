// `npm start`: the portal on the demo clusters, or on the current context of a kubeconfig.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { ConfigSources } from '@backstage/config-loader';
import { createDemoRepository } from '../demo/repository.cjs';
import { serveRepositories } from './lib/git-server.cjs';
import { root } from './lib/toolchain.mjs';

const USAGE = `Usage: npm start [-- --kubeconfig FILE]

Serves the portal on loopback, with the demo clusters or with the current context of FILE.`;
const POLL_MS = 500;
const CATALOG_WAIT_MS = 30_000;
const DEMO_GIT_PORT = 7008;
const STOP_WAIT_MS = 10_000;

function readOptions() {
  try {
    const options = { kubeconfig: { type: 'string' }, help: { type: 'boolean', short: 'h' } };
    return parseArgs({ options }).values;
  } catch (error) {
    throw new Error(`${error.message}\n\n${USAGE}`);
  }
}

/** The variables of app-config.kubeconfig.yaml. A file that the backend would refuse is refused here. */
async function kubeconfigVariables(typedPath) {
  if (typedPath === '') throw new Error(`--kubeconfig names no file.\n\n${USAGE}`);
  // npm runs scripts in the root, but the user's path is relative to where they typed.
  const file = path.resolve(process.env.INIT_CWD ?? '.', typedPath);
  const require = createRequire(import.meta.url);
  require('@backstage/cli/config/nodeTransform.cjs');
  const { clusterNameOf, connectKubeconfig } = require('@gitops-health/core');
  const { context } = await connectKubeconfig({ file });
  return {
    GITOPS_KUBECONFIG: file,
    GITOPS_CONTEXT: context,
    GITOPS_CLUSTER: clusterNameOf(context),
  };
}

function configArguments(withKubeconfig) {
  return [
    'app-config.yaml',
    withKubeconfig && 'app-config.kubeconfig.yaml',
    'app-config.local.yaml',
  ]
    .filter(name => name && fs.existsSync(path.join(root, name)))
    .flatMap(name => ['--config', path.join(root, name)]);
}

async function readServers(argv, env) {
  const config = await ConfigSources.toConfig(
    ConfigSources.default({ argv, env, substitutionFunc: async name => env[name], watch: false }),
  );
  config.close();
  const server = key => ({
    url: config.getString(`${key}.baseUrl`),
    host: config.getString(`${key}.listen.host`),
    port: config.getNumber(`${key}.listen.port`),
  });
  return { app: server('app'), backend: server('backend') };
}

function isListening({ host, port }) {
  return new Promise(resolve => {
    const socket = net.connect({ host, port });
    socket.on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

async function requireFreePorts(servers) {
  for (const [name, server] of Object.entries(servers)) {
    if (await isListening(server)) {
      throw new Error(
        `Port ${server.port}, which the ${name} needs, is in use. Stop what listens there: it may be another portal.`,
      );
    }
  }
}

/** Asks `url` until its answer passes `check`, or the time is up. */
async function waitFor(url, check, timeoutMs = Infinity) {
  const deadline = Date.now() + timeoutMs;
  const passes = () =>
    fetch(url)
      .then(check)
      .catch(() => false);
  while (Date.now() < deadline && !(await passes())) await sleep(POLL_MS);
}

async function isOnATeam(signIn) {
  const { backstageIdentity } = await signIn.json();
  return backstageIdentity.identity.ownershipEntityRefs.length > 1;
}

async function announce({ app, backend }, what) {
  await waitFor(`${backend.url}/.backstage/health/v1/readiness`, response => response.ok);
  await waitFor(app.url, response => response.ok);
  // A guest who signs in before the catalog has been read would own nothing.
  await waitFor(`${backend.url}/api/auth/guest/refresh`, isOnATeam, CATALOG_WAIT_MS);
  console.log(`\nGitOps Health is ready at ${app.url} with ${what}. Ctrl-C stops it.\n`);
}

async function serveDemoRepository() {
  const folder = path.join(root, '.data/demo-git');
  try {
    createDemoRepository(folder);
    await serveRepositories(folder, { port: DEMO_GIT_PORT });
  } catch (error) {
    console.error(`The demo will show no commits: ${error.message}`);
  }
}

async function serve(argv, env, servers) {
  const cli = path.join(root, 'node_modules/@backstage/cli/bin/backstage-cli');
  const child = spawn(process.execPath, [cli, 'repo', 'start', ...argv], {
    cwd: root,
    env: { BROWSER: 'none', ...env, NODE_ENV: 'development' },
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  // Ctrl-C arrives more than once, and a second signal would end the CLI before its backend.
  const stop = () => child.killed || child.kill('SIGTERM');
  ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach(signal => process.on(signal, stop));
  const [code] = await once(child, 'exit');

  const deadline = Date.now() + STOP_WAIT_MS;
  while (Date.now() < deadline && (await isListening(servers.backend))) await sleep(POLL_MS);
  return child.killed ? 0 : (code ?? 1);
}

async function main() {
  const { kubeconfig, help } = readOptions();
  if (help) {
    console.log(USAGE);
    return 0;
  }
  const variables = kubeconfig === undefined ? undefined : await kubeconfigVariables(kubeconfig);
  const env = { ...process.env, ...variables };
  const argv = configArguments(Boolean(variables));
  const servers = await readServers(argv, env);
  await requireFreePorts(servers);
  if (!variables) await serveDemoRepository();
  announce(servers, variables ? `the context ${variables.GITOPS_CONTEXT}` : 'the demo clusters');
  return serve(argv, env, servers);
}

try {
  process.exit(await main());
} catch (error) {
  console.error(error.message);
  process.exit(2);
}
