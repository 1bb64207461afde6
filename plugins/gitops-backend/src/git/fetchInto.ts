import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Remote } from './GitHosts';

const INHERITED = /^(PATH|SYSTEMROOT|(https?|all|no)_proxy|SSL_CERT_\w+|GIT_SSL_CA(INFO|PATH))$/i;
const MEASURE_EVERY_MS = 250;
const MAX_ERROR_LENGTH = 4096;

/** Git's own text is never passed on, since a server can put anything into it. */
const FAILURES: [RegExp, string][] = [
  [/could not read Username|error: 40[13]/, 'the host refused the credentials in integrations'],
  [/error: 30\d/, 'the host answered with a redirect, which is not followed'],
  [/not found/, 'the host has no such repository, or hides it from the portal'],
  [/certificate/i, 'the certificate of the host is not trusted'],
];

/** Git was killed, so the clone may have locks and half-written files. */
export class CutOffError extends Error {}

export interface FetchLimits {
  maxBytes: number;
  timeoutMs: number;
  signal: AbortSignal;
}

/** An environment in which Git reads no settings or credentials of this machine, and reaches no host. */
export function isolatedEnv(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ALLOW_PROTOCOL: 'none',
  };
}

/** Brings a bare clone up to date, without files over 1 MB. Gives its size in bytes. */
export async function fetchInto(
  folder: string,
  remote: Remote,
  { maxBytes, timeoutMs, signal }: FetchLimits,
): Promise<number> {
  const authorization = await remote.authorization().catch(() => {
    throw new Error('its integration gave no credentials');
  });
  // In the environment, so that they are neither in a process's arguments nor in the clone.
  const settings = Object.entries({
    'remote.origin.url': remote.url,
    'http.extraHeader': authorization ? `Authorization: ${authorization}` : '',
    'http.followRedirects': 'false',
    'fetch.writeCommitGraph': 'true',
    'gc.autoDetach': 'false',
  });
  const env = {
    ...isolatedEnv(),
    GIT_ALLOW_PROTOCOL: new URL(remote.url).protocol.slice(0, -1),
    GIT_CONFIG_COUNT: `${settings.length}`,
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };

  const giveUp = new AbortController();
  const measure = async (): Promise<number> => {
    const size = await sizeOf(folder);
    if (size > maxBytes)
      giveUp.abort(new CutOffError(`it is larger than ${maxBytes / 2 ** 20} MB`));
    return size;
  };
  const timers = [
    setInterval(() => measure().catch(() => undefined), MEASURE_EVERY_MS),
    setTimeout(
      () => giveUp.abort(new CutOffError(`it took over ${timeoutMs / 1000} s`)),
      timeoutMs,
    ),
  ];
  const options = { cwd: folder, env, signal: AbortSignal.any([signal, giveUp.signal]) };
  try {
    await git(['init', '--quiet', '--bare', '--template='], options);
    const flags = ['--quiet', '--prune', '--filter=blob:limit=1m', '--no-write-fetch-head'];
    const refs = ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*'];
    await git(['fetch', ...flags, 'origin', ...refs, '+HEAD:refs/remotes/origin/HEAD'], options);
    const size = await measure();
    giveUp.signal.throwIfAborted();
    return size;
  } finally {
    timers.forEach(clearTimeout);
  }
}

async function git(
  args: string[],
  { signal, ...options }: { cwd: string; env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<void> {
  signal.throwIfAborted();
  const child = spawn('git', args, {
    ...options,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let said = '';
  child.stderr.on('data', chunk => (said = `${said}${chunk}`.slice(-MAX_ERROR_LENGTH)));
  const killGroup = (): void => {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      child.kill('SIGKILL');
    }
  };
  signal.addEventListener('abort', killGroup);
  const [code] = await once(child, 'close')
    .catch(() => Promise.reject(new Error('the backend cannot run git')))
    .finally(() => signal.removeEventListener('abort', killGroup));
  signal.throwIfAborted();
  if (code === 0) return;
  throw new Error(FAILURES.find(([pattern]) => pattern.test(said))?.[1] ?? 'the fetch failed');
}

async function sizeOf(folder: string): Promise<number> {
  const sizes = (await fs.readdir(folder, { recursive: true })).map(name =>
    fs.stat(path.join(folder, name)).then(
      ({ size }) => size,
      // Git has just renamed it.
      () => 0,
    ),
  );
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
}
