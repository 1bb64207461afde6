// Finds the real programs that the e2e tests and the benchmark run, and installs those that are missing.
import fs from 'node:fs';
import path from 'node:path';
import { withLock } from '../scripts/lib/lock.mjs';
import { runStep } from '../scripts/lib/process.mjs';
import { cache } from '../scripts/lib/toolchain.mjs';

/** Where each program comes from. The versions are those that the tests are known to pass on. */
const PROGRAMS = {
  etcd: { conda: 'etcd=3.4', debian: 'etcd-server' },
  'kube-apiserver': { conda: 'kubernetes-server=1.34' },
  'kube-controller-manager': { conda: 'kubernetes-server=1.34' },
  kubectl: { conda: 'kubernetes-client=1.34' },
  helm: { conda: 'kubernetes-helm=4.2' },
  kustomize: { conda: 'kustomize=5' },
  argocd: { conda: 'argocd-cli=3.4' },
  flux: { conda: 'flux=2.8' },
  'redis-server': { conda: 'redis-server=8', debian: 'redis-server' },
  initdb: { conda: 'postgresql', debian: 'postgresql' },
  git: { conda: 'git', debian: 'git' },
  gitea: { conda: 'gitea=1.25' },
  chromium: { debian: 'chromium' },
};

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

const condaPrefix = path.join(cache, 'programs');

/** Gives an environment with every named program on its PATH, and the browser in CHROMIUM. */
export async function ensurePrograms(names = Object.keys(PROGRAMS)) {
  const missing = () => names.filter(name => !locate(name));
  if (missing().length > 0) {
    await withLock(path.join(cache, 'programs.lock'), async () => {
      await installFromConda(packagesOf(missing(), 'conda'));
      await installFromDebian(packagesOf(missing(), 'debian'));
    });
  }
  if (missing().length > 0) throw new Error(describeMissing(missing()));
  const browser = locate('chromium');
  return {
    ...process.env,
    PATH: searchPath().join(path.delimiter),
    ...(browser && { CHROMIUM: browser }),
  };
}

function searchPath() {
  // Debian keeps PostgreSQL's server programs off the PATH.
  const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES) : [];
  const postgres = versions
    .sort((a, b) => Number(b) - Number(a))
    .map(version => path.join(DEBIAN_POSTGRES, version, 'bin'));
  const given = (process.env.PATH ?? '').split(path.delimiter);
  return [...new Set([...given, ...postgres, path.join(condaPrefix, 'bin')])];
}

function locate(name) {
  if (name !== 'chromium') return which(name);
  const chosen = process.env.CHROMIUM;
  return chosen && isExecutable(chosen) ? chosen : BROWSERS.map(which).find(Boolean);
}

function which(name) {
  return searchPath()
    .map(folder => path.join(folder, name))
    .find(isExecutable);
}

function isExecutable(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function packagesOf(names, source) {
  return [...new Set(names.map(name => PROGRAMS[name][source]).filter(Boolean))];
}

async function installFromConda(packages) {
  if (packages.length === 0 || !which('micromamba')) return;
  const verb = fs.existsSync(path.join(condaPrefix, 'conda-meta')) ? 'install' : 'create';
  const args = [verb, '--yes', '--quiet', '--prefix', condaPrefix, '--channel', 'conda-forge'];
  await runStep(`Installing ${packages.join(', ')} from conda-forge`, 'micromamba', [
    ...args,
    ...packages,
  ]).catch(reportFailure);
}

async function installFromDebian(packages) {
  if (packages.length === 0 || !which('apt-get') || process.getuid?.() !== 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const install = ['install', '--yes', '--quiet', '--no-install-recommends', ...packages];
  await runStep("Reading Debian's package lists", 'apt-get', ['update', '--quiet'], { env })
    .then(() => runStep(`Installing ${packages.join(', ')}`, 'apt-get', install, { env }))
    .catch(reportFailure);
}

// The other source may still have it, and what stays missing is named at the end.
function reportFailure(error) {
  console.error(error.message);
}

function describeMissing(names) {
  const lines = names.map(name => {
    const { conda, debian } = PROGRAMS[name];
    const sources = [conda && `conda-forge: ${conda}`, debian && `Debian: ${debian}`];
    return `  ${name} (${sources.filter(Boolean).join('; ')})`;
  });
  return [
    'These programs are needed, are not on the PATH, and could not be installed:',
    ...lines,
    'Install them, or put micromamba on the PATH. Debian packages are installed only as root.',
  ].join('\n');
}
