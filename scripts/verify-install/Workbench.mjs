import fs from 'node:fs';
import path from 'node:path';
import { registryEnv, root } from '../lib/toolchain.mjs';
import { createChart, start, startCluster } from './harness.mjs';
import { Manual } from './Manual.mjs';

/** What a reader of the manual has: a clone, a folder to work in, and a cluster with a failing release. */
export class Workbench {
  manual = new Manual(
    ['installing', 'extensions']
      .map(page => fs.readFileSync(path.join(root, `docs/${page}.md`), 'utf8'))
      .join('\n'),
  );

  constructor(folder) {
    this.folder = folder;
    this.env = {
      ...registryEnv(),
      GITOPS_HEALTH: root,
      TARBALLS: path.join(folder, 'tarballs'),
      // `npm run -s` would also silence the errors of the manual's npm commands.
      npm_config_loglevel: 'warn',
      YARN_ENABLE_TELEMETRY: 'false',
      YARN_TS_ENABLE_AUTO_TYPES: 'false',
      YARN_ENABLE_SCRIPTS: 'false',
      // Yarn refuses to write a lockfile where CI is set, and these projects start without one.
      YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
    };
  }

  makeFolder(name) {
    const folder = path.join(this.folder, name);
    fs.mkdirSync(folder);
    return folder;
  }

  /** Runs a script and gives its standard output. Throws if any of its commands fails. */
  async shell(script, cwd, env) {
    const run = start('bash', ['-e', '-o', 'pipefail', '-c', script], {
      cwd,
      env: { ...this.env, ...env },
    });
    const { code, stdout } = await run.result;
    fs.appendFileSync(path.join(this.folder, 'shell.log'), `$ ${script}\n${run.output()}\n`);
    if (code !== 0) throw new Error(`${script}\nexited ${code}:\n${run.output().slice(-4000)}`);
    return stdout;
  }

  follow(heading, cwd, env) {
    console.log(`  ${heading}`);
    return this.manual.follow(heading, cwd, script => this.shell(script, cwd, env));
  }

  /** A cluster of its own for each part, so that none finds what another's steps have left. */
  async startFailingCluster() {
    const cluster = await startCluster();
    const values = ['--namespace=shop', '--create-namespace', '--set=image=shop/web:2-crash'];
    await cluster.helm(['install', 'web', createChart(), ...values]);
    return cluster;
  }
}
