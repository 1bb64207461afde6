import pLimit, { type Limit } from 'p-limit';
import { type Cause, type Diagnosis, type LogEvidence, parseRef } from '../../model';
import { abortable } from '../async';
import { ClusterError, InputError, messageOf, statusOf } from '../../util/errors';
import type { LogRequest, LogSource } from './LogSource';
import { type LogTail, tailOf } from './tail';

/** The most lines that one request for a log may ask for. @public */
export const MAX_LOG_LINES = 1000;

const DEFAULT_LINES = 30;
const READS_AT_ONCE = 8;
const MAX_WAITING = 64;
const CACHE_MS = 5000;
const CACHE_ENTRIES = 200;
const NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;

/** Reads logs within bounds of time, size and number, for live clusters and dumps alike. @public */
export class LogReader {
  private readonly timeoutMs: number;
  private readonly cache = new Map<string, { tail: Promise<LogTail>; until: number }>();
  // One for each cluster, so that a cluster whose nodes hang does not starve the others.
  private readonly limiters = new Map<string, Limit>();

  constructor(
    private readonly sourceOf: (cluster: string) => LogSource | undefined,
    options: { timeoutMs?: number } = {},
  ) {
    this.timeoutMs = options.timeoutMs ?? 5000;
  }

  /** Throws an InputError, or a ClusterError: 404 no log, 403, 429 too many at once, 504 too slow. */
  async read(cluster: string, request: LogRequest): Promise<LogTail> {
    const { namespace, pod, container, previous = false, tailLines = DEFAULT_LINES } = request;
    const checked = { namespace, pod, container, previous, tailLines };
    check(checked);
    const key = JSON.stringify([cluster, checked]);
    const cached = this.cache.get(key);
    if (cached && performance.now() < cached.until) return cached.tail;

    const entry = { tail: this.start(cluster, checked), until: Infinity };
    this.cache.delete(key);
    this.cache.set(key, entry);
    if (this.cache.size > CACHE_ENTRIES) this.cache.delete(this.cache.keys().next().value!);
    // A failure is kept too, so that a log that hangs is not asked for by every open page.
    return entry.tail.finally(() => {
      entry.until = performance.now() + CACHE_MS;
    });
  }

  /** Gives a copy in which each log that is named, and allowed, has its lines or an error. */
  async fill<D extends Diagnosis>(
    diagnosis: D,
    options: { allow?(cause: Cause, log: LogEvidence): boolean } = {},
  ): Promise<D> {
    const { allow = (): boolean => true } = options;
    const fillCause = async <C extends Cause>(cause: C): Promise<C> => ({
      ...cause,
      logs: await Promise.all(cause.logs.map(log => (allow(cause, log) ? this.lines(log) : log))),
    });
    const [first, others] = await Promise.all([
      fillCause(diagnosis),
      Promise.all(diagnosis.others.map(fillCause)),
    ]);
    return { ...first, others };
  }

  private async lines(log: LogEvidence): Promise<LogEvidence> {
    const { cluster = '', namespace = '', name: pod = '' } = parseRef(log.pod) ?? {};
    const { container, previous } = log;
    try {
      const { lines } = await this.read(cluster, { namespace, pod, container, previous });
      return { ...log, lines };
    } catch (error) {
      // The node may have cleared the previous run away, and the current one is the next best.
      if (previous && statusOf(error) === 404) {
        const current = await this.lines({ ...log, previous: false });
        if (current.lines?.length) return current;
      }
      return { ...log, error: messageOf(error) };
    }
  }

  private start(cluster: string, request: Required<LogRequest>): Promise<LogTail> {
    const source = this.sourceOf(cluster);
    if (!source) throw new ClusterError(`The cluster "${cluster}" is not watched.`, 404);
    const limiter = this.limiters.get(cluster) ?? pLimit(READS_AT_ONCE);
    this.limiters.set(cluster, limiter);
    if (limiter.activeCount + limiter.pendingCount >= READS_AT_ONCE + MAX_WAITING) {
      throw new ClusterError(`Too many logs of ${cluster} are being read. Try again soon.`, 429);
    }
    return this.fetch(source, limiter, request);
  }

  private async fetch(
    source: LogSource,
    limiter: Limit,
    request: Required<LogRequest>,
  ): Promise<LogTail> {
    const signal = AbortSignal.timeout(this.timeoutMs);
    // One line more than is shown tells whether there are more.
    const longer = { ...request, tailLines: request.tailLines + 1 };
    const read = (): Promise<string> => abortable(source.readLog(longer, signal), signal);
    try {
      return tailOf(await abortable(limiter(read), signal), request.tailLines);
    } catch (error) {
      if (signal.aborted) {
        const late = `The log did not arrive within ${this.timeoutMs / 1000} s. Its node may be down.`;
        throw new ClusterError(late, 504);
      }
      // Kubernetes answers 400 for a container that has not run.
      throw statusOf(error) === 400 ? new ClusterError(messageOf(error), 404) : error;
    }
  }
}

function check({ namespace, pod, container, tailLines }: Required<LogRequest>): void {
  for (const [what, name] of Object.entries({ namespace, Pod: pod, container })) {
    if (!NAME.test(name)) throw new InputError(`"${name}" is not the name of a ${what}.`);
  }
  if (!Number.isInteger(tailLines) || tailLines < 1 || tailLines > MAX_LOG_LINES) {
    throw new InputError(`Ask for 1 to ${MAX_LOG_LINES} lines of a log, not ${tailLines}.`);
  }
}
