import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { Clone } from './Clone';
import { CutOffError, fetchInto } from './fetchInto';
import type { Remote } from './GitHosts';

const MAX_CLONES = 1_000;
const FETCHES_PER_HOST = 2;
const FETCH_TIMEOUT_MS = 5 * 60_000;
/** A commit that a fetch did not bring is asked for again after this time. */
const RETRY_MS = 30_000;
const MAX_RETRY_MS = 60 * 60_000;

interface Options {
  /** Where the cache makes its own folder. */
  directory: string;
  maxBytes: number;
  logger: LoggerService;
  timeoutMs?: number;
}

interface Failure {
  reason: string;
  retryAt: number;
  pauseMs: number;
}

/** Bare, partial clones within a size. The one that was used longest ago goes first. */
export class CloneCache {
  private readonly clones: LRUCache<string, Clone>;
  private readonly fetching = new Map<string, Promise<void>>();
  private readonly failures = new LRUCache<string, Failure>({ max: MAX_CLONES });
  private readonly asked = new LRUCache<string, true>({ max: 10_000, ttl: RETRY_MS });
  /** One queue for each host, so that a slow one delays no other. */
  private readonly queues = new Map<string, pLimit.Limit>();
  private readonly stopping = new AbortController();
  private root?: Promise<string>;

  constructor(private readonly options: Options) {
    this.clones = new LRUCache({
      max: MAX_CLONES,
      maxSize: options.maxBytes,
      dispose: ({ folder }, _url, reason) => void (reason !== 'set' && remove(folder)),
    });
  }

  /** The clone as it is now. It contacts no host. */
  peek({ url }: Remote): Clone | undefined {
    return this.clones.get(url);
  }

  /** Why the last fetch failed, as the end of a sentence. */
  failure({ url }: Remote): string | undefined {
    return this.failures.get(url)?.reason;
  }

  /**
   * Fetches if the clone lacks a commit. All who wait for one push share one fetch.
   *
   * @param guess - Something that no cluster names. All guesses together cause a fetch only now and then.
   */
  async open(remote: Remote, commit: string, guess?: string): Promise<Clone | undefined> {
    const { url } = remote;
    const clone = this.peek(remote);
    const missing: string[] = [];
    if (!(await clone?.obtain(commit))) missing.push(`${url} ${commit}`);
    if (guess && !(await clone?.obtain(guess))) missing.push(url);
    if (missing.length === 0) return clone;
    if (this.fetching.has(url) || clone !== this.peek(remote)) {
      // That fetch may have begun before the push.
      await this.fetching.get(url);
      return this.open(remote, commit, guess);
    }
    const isDue = (this.failures.get(url)?.retryAt ?? 0) <= Date.now();
    if (isDue && (!clone || missing.some(key => !this.asked.has(key)))) {
      const fetching = this.queueOf(url)(() => this.fetch(remote)).finally(() => {
        missing.forEach(key => this.asked.set(key, true));
        this.fetching.delete(url);
      });
      this.fetching.set(url, fetching);
      await fetching;
    }
    return this.peek(remote);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.fetching.values());
    await this.root?.then(remove, () => undefined);
  }

  private queueOf(url: string): pLimit.Limit {
    const { host } = new URL(url);
    if (!this.queues.has(host)) this.queues.set(host, pLimit(FETCHES_PER_HOST));
    return this.queues.get(host)!;
  }

  private async fetch(remote: Remote): Promise<void> {
    const { directory, maxBytes, logger, timeoutMs = FETCH_TIMEOUT_MS } = this.options;
    const { url } = remote;
    const { signal } = this.stopping;
    let folder = this.peek(remote)?.folder;
    try {
      signal.throwIfAborted();
      this.root ??= makeRoot(directory);
      folder ??= await fs.mkdtemp(path.join(await this.root, 'clone-'));
      const size = await fetchInto(folder, remote, { maxBytes: maxBytes / 4, timeoutMs, signal });
      this.clones.set(url, new Clone(folder), { size });
      this.failures.delete(url);
    } catch (error) {
      const reason = toError(error).message;
      const pauseMs = Math.min((this.failures.get(url)?.pauseMs ?? RETRY_MS / 2) * 2, MAX_RETRY_MS);
      this.failures.set(url, { reason, pauseMs, retryAt: Date.now() + pauseMs });
      if (!signal.aborted) logger.warn(`${url} could not be fetched: ${reason}`);
      if (error instanceof CutOffError) this.clones.delete(url);
      if (folder && !this.clones.has(url)) await remove(folder);
    }
  }
}

/** Also removes what a backend on this machine has left behind in a crash. */
async function makeRoot(directory: string): Promise<string> {
  const prefix = `gitops-clones-${os.hostname()}-`;
  await fs.mkdir(directory, { recursive: true });
  for (const name of await fs.readdir(directory)) {
    const pid = name.startsWith(prefix) && parseInt(name.slice(prefix.length), 10);
    // In a container, each start has the same process id.
    if (pid && (pid === process.pid || !isRunning(pid))) await remove(path.join(directory, name));
  }
  return fs.mkdtemp(path.join(directory, `${prefix}${process.pid}-`));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

function remove(folder: string): Promise<void> {
  return fs.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
