import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { startGitHost, TOKEN, type GitHost } from '../__testUtils__/gitHost';
import { eventually } from '../__testUtils__/startPlugin';
import { CloneCache } from './CloneCache';
import { GitHosts } from './GitHosts';

jest.setTimeout(120_000);

const ENCODED = Buffer.from(`oauth2:${TOKEN}`).toString('base64');
const MB = 2 ** 20;

let host: GitHost;
let directory: string;
let logger: ReturnType<typeof mockServices.logger.mock>;
const caches: CloneCache[] = [];

beforeEach(async () => {
  host = await startGitHost();
  directory = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-cache-'));
  logger = mockServices.logger.mock();
});

afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(caches.splice(0).map(cache => cache.stop()));
  host.stop();
  fs.rmSync(directory, { recursive: true });
});

function newCache(options = {}) {
  caches.push(new CloneCache({ directory, maxBytes: 64 * MB, logger, ...options }));
  return caches.at(-1)!;
}

const remoteOf = (name: string, from = host) =>
  new GitHosts(new ConfigReader({ integrations: from.integrations })).remoteOf(from.url(name))!;

const cachedFiles = () =>
  (fs.readdirSync(directory, { recursive: true }) as string[])
    .map(name => path.join(directory, name))
    .filter(file => fs.statSync(file).isFile());

const noise = (kilobytes: number) => randomBytes(kilobytes * 1024).toString('base64');

it('fetches once for each push, however many ask', async () => {
  const cache = newCache();
  for (const pushes of [1, 2]) {
    const hash = host.commit('fleet', { 'a.yaml': `${pushes}` });
    for (let round = 0; round < 2; round++) {
      const asking = Array.from({ length: 50 }, () => cache.open(remoteOf('fleet'), hash));
      for (const clone of await Promise.all(asking)) expect(await clone?.obtain(hash)).toBe(hash);
    }
    expect(host.fetches()).toBe(pushes);
  }
});

it('does not fetch again for each hash that somebody types, or that the host lacks', async () => {
  const cache = newCache();
  const hash = host.commit('fleet', { 'a.yaml': '1' });
  for (const typed of ['1111111', '2222222']) await cache.open(remoteOf('fleet'), hash, typed);
  expect(host.fetches()).toBe(1);
  for (let round = 0; round < 3; round++) await cache.open(remoteOf('fleet'), 'f'.repeat(40));
  expect(host.fetches()).toBe(2);
});

it('puts the token into no argument, log line or file', async () => {
  const hash = host.commit('fleet', { 'a.yaml': '1' });
  let processes = '';
  host.intercept = () => {
    processes += execFileSync('ps', ['-ww', '-eo', 'args'], { encoding: 'utf8' })
      .split('\n')
      .filter(line => line.includes('git'))
      .join('\n');
    return false;
  };
  const cache = newCache();
  expect(await cache.open(remoteOf('fleet'), hash)).toBeDefined();
  host.intercept = (request, response) =>
    response.writeHead(500, { 'content-type': 'text/plain' }).end(request.headers.authorization);
  await cache.open(remoteOf('other'), hash);

  expect(processes).toContain(host.url('fleet'));
  expect(logger.warn).toHaveBeenCalledTimes(1);
  const files = cachedFiles().map(file => fs.readFileSync(file, 'latin1'));
  for (const text of [processes, JSON.stringify(logger.warn.mock.calls), ...files]) {
    expect([TOKEN, ENCODED].filter(secret => text.includes(secret))).toEqual([]);
  }
});

it('follows no redirect', async () => {
  const other = await startGitHost();
  const hash = other.commit('fleet', { 'a.yaml': '1' });
  host.intercept = (request, response) =>
    response.writeHead(302, { location: new URL(request.url!, other.url('fleet')).href }).end();
  const cache = newCache();
  expect(await cache.open(remoteOf('fleet'), hash)).toBeUndefined();
  expect(cache.failure(remoteOf('fleet'))).toContain('redirect');
  expect(other.requests).toEqual([]);
  other.stop();
});

it('says when the token is refused, and does not ask again at once', async () => {
  const hash = host.commit('fleet', { 'a.yaml': '1' });
  const remote = { ...remoteOf('fleet'), authorization: async () => 'Basic d3Jvbmc=' };
  const cache = newCache();
  for (const wanted of [hash, 'f'.repeat(40)]) await cache.open(remote, wanted);
  expect(cache.failure(remote)).toContain('refused the credentials');
  expect(host.requests).toHaveLength(1);
});

it('gives up on a host that never answers, and fetches from another meanwhile', async () => {
  const slow = await startGitHost();
  slow.intercept = () => true;
  const hash = host.commit('fleet', { 'a.yaml': '1' });
  const cache = newCache();
  const stuck = ['a', 'b', 'c'].map(name => cache.open(remoteOf(name, slow), hash));
  expect(await cache.open(remoteOf('fleet'), hash)).toBeDefined();
  await cache.stop();
  expect(await Promise.all(stuck)).toEqual([undefined, undefined, undefined]);

  const impatient = newCache({ timeoutMs: 300 });
  expect(await impatient.open(remoteOf('a', slow), hash)).toBeUndefined();
  expect(impatient.failure(remoteOf('a', slow))).toContain('took over');
  expect(cachedFiles()).toEqual([]);
  slow.stop();
});

it('keeps its clone when the host dies', async () => {
  const hash = host.commit('fleet', { 'a.yaml': '1' });
  const cache = newCache();
  await cache.open(remoteOf('fleet'), hash);
  host.intercept = request => request.socket.destroy();
  const clone = await cache.open(remoteOf('fleet'), 'f'.repeat(40));
  expect(await clone?.obtain(hash)).toBe(hash);
  expect(cache.failure(remoteOf('fleet'))).toBe('the fetch failed');
});

it('leaves large files out, and never turns to the host to read one', async () => {
  const hash = host.commit('fleet', { 'a.yaml': 'small', 'big.bin': noise(1500) });
  const clone = (await newCache({ maxBytes: MB }).open(remoteOf('fleet'), hash))!;
  const before = host.requests.length;
  const commit = (await clone.obtain(hash))!;
  expect(await clone.read(commit, 'a.yaml')).toBe('small');
  expect(await clone.read(commit, 'big.bin')).toBeUndefined();
  expect(host.requests).toHaveLength(before);
});

it('refuses a repository over a quarter of the cache, and keeps none of it', async () => {
  const hash = host.commit('huge', { a: noise(600), b: noise(600) });
  const cache = newCache({ maxBytes: 4 * MB });
  expect(await cache.open(remoteOf('huge'), hash)).toBeUndefined();
  expect(cache.failure(remoteOf('huge'))).toBe('it is larger than 1 MB');
  expect(cachedFiles()).toEqual([]);
});

it('drops the clone that was used longest ago, to stay within its size', async () => {
  const cache = newCache({ maxBytes: MB });
  const names = [...'abcdefgh'];
  for (const name of names) await cache.open(remoteOf(name), host.commit(name, { a: noise(150) }));
  expect(names.filter(name => cache.peek(remoteOf(name))).join('')).toMatch(/^c?d?efgh$/);
  await eventually(async () =>
    expect(cachedFiles().reduce((sum, file) => sum + fs.statSync(file).size, 0)).toBeLessThan(MB),
  );
});

it('removes the clones of a backend that has crashed, and its own when it stops', async () => {
  const ended = execFileSync('sh', ['-c', 'echo $$'], { encoding: 'utf8' }).trim();
  const [left, living] = [ended, process.ppid].map(
    pid => `gitops-clones-${os.hostname()}-${pid}-x`,
  );
  for (const name of [left, living]) fs.mkdirSync(path.join(directory, name));
  const cache = newCache();
  await cache.open(remoteOf('fleet'), host.commit('fleet', { 'a.yaml': '1' }));
  await cache.stop();
  expect(fs.readdirSync(directory)).toEqual([living]);
});

it('passes no ref from a cluster to Git as an option', async () => {
  const hash = host.commit('fleet', { 'a.yaml': '1' });
  const file = path.join(directory, 'written');
  const clone = await newCache().open(
    remoteOf('fleet'),
    `--output=${file}`,
    `--upload-pack=touch ${file}`,
  );
  expect(await clone?.obtain(hash)).toBe(hash);
  expect(await clone?.resolve(`--output=${file}`)).toBeUndefined();
  expect(fs.existsSync(file)).toBe(false);
});
