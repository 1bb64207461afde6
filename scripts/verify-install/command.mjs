// The parts that install the gitops command.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../lib/toolchain.mjs';
import { verifyCliExtension } from './extension.mjs';
import { CRASH_LOG_LINE, eventually, freePort, isListening, startDaemon } from './harness.mjs';

export async function verifyCliTarball(bench) {
  const prefix = bench.makeFolder('cli');
  const env = await verifyCommand(bench, 'From its tarball', prefix, 'gitops', {
    npm_config_prefix: prefix,
    PATH: [path.join(prefix, 'bin'), process.env.PATH].join(path.delimiter),
  });
  await verifyCliExtension(bench, env);
}

export async function verifyCliFromGitWithNpm(bench) {
  const project = bench.makeFolder('npm-git');
  fs.writeFileSync(path.join(project, 'package.json'), '{ "private": true }\n');
  await verifyCommand(bench, 'From Git with npm', project, 'npx gitops', {
    REPOSITORY: `git+${pathToFileURL(root)}`,
  });
}

export async function verifyCliFromGit(bench) {
  const project = bench.makeFolder('git');
  fs.writeFileSync(path.join(project, 'package.json'), '{ "private": true }\n');
  fs.writeFileSync(path.join(project, '.yarnrc.yml'), 'nodeLinker: node-modules\n');
  await verifyCommand(bench, 'From Git', project, 'yarn gitops', {
    REPOSITORY: await serveRepository(bench.folder),
  });
}

/** Yarn takes no file:// URL, so this repository is served on loopback, to be read only. */
async function serveRepository(folder) {
  const port = await freePort();
  const where = ['--listen=127.0.0.1', `--port=${port}`, `--base-path=${path.dirname(root)}`];
  const daemon = startDaemon('git', 'git', ['daemon', '--export-all', ...where, root], { folder });
  await daemon.waitUntil(() => isListening(port));
  return `git://127.0.0.1:${port}/${path.basename(root)}`;
}

async function verifyCommand(bench, heading, folder, command, variables) {
  const cluster = await bench.startFailingCluster();
  const env = { ...cluster.env, ...variables };
  assert.match(await bench.follow(heading, folder, env), /Helm\/shop\/web/);

  const releases = async words =>
    JSON.parse(await bench.shell(`${command} explain --json ${words}`, folder, env)).releases;
  await eventually(async () => {
    const [web] = await releases('');
    assert.equal(web.status, 'failing');
    assert.ok(JSON.stringify(web.diagnosis).includes(CRASH_LOG_LINE), 'The log is not shown.');
  });
  const demo = await releases('"$GITOPS_HEALTH/demo/clusters/production"');
  assert.equal(demo.find(({ ref }) => ref.endsWith('/checkout')).status, 'failing');

  const check = `cp -r "$GITOPS_HEALTH/demo/repository" . && ${command} check repository || echo "exit $?"`;
  assert.match(await bench.shell(check, folder, env), /error dependency-wrong-kind.*exit 1/s);

  const unwanted = fs
    .readdirSync(folder, { recursive: true })
    .filter(file => /node_modules\/(@backstage|react|react-dom)$/.test(file));
  assert.deepEqual(unwanted, [], 'The command brought Backstage or React with it.');
  return env;
}
