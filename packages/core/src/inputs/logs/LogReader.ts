import pLimit, { type Limit } from 'p-limit';
import { type Cause, type Diagnosis, type LogEvidence, parseRef } from '../../model';
import { abortable } from '../async';
import { ClusterError, InputError, messageOf, statusOf } from '../../util/errors';
import { RANK } from './bestLine';
import { excerptOf, withLogLine } from './logLine';
import { NO_LOG } from './messages';
import type { LogRequest, LogSource } from './LogSource';
import { type LogTail, tailOf } from './tail';

/** The most lines that one request for a log may ask for. */
const MAX_LOG_LINES = 1000;

const DEFAULT_LINES = 30;
/** How far from the end the line that tells why may lie. */
const LOOK_BACK_LINES = 500;
const READS_AT_ONCE = 8;
const MAX_WAITING = 64;
const CACHE_MS = 5000;
const CACHE_ENTRIES = 200;
/** The ranks of a log that is no longer there, and of one that could not be read. */
const [GONE, FAILED] = [-1, -2];
const NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;

/** Reads logs within bounds of time, size and number, for live clusters and dumps alike. @public */
export class LogReader {
  private readonly timeoutMs: number;
  private readonly cache = new Map<string, { value: Promise<unknown>; until: number }>();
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
    // One line more than is shown tells whether there are more.
    return this.cached('tail', cluster, { ...checked, tailLines: tailLines + 1 }, text =>
      tailOf(text, tailLines),
    );
  }

  /**
   * The lines of a log that a cause names, or an error. They are of the container's other run if this
   * one's log is gone, or if the container `hasExited` and only the other run says why.
   */
  async excerpt(log: LogEvidence, hasExited: boolean): Promise<LogEvidence> {
    const named = await this.excerptOfRun(log);
    const isEnough = hasExited ? named.rank >= RANK.error : named.rank >= RANK.none;
    if (isEnough || named.rank === FAILED) return named.log;
    const other = await this.excerptOfRun({ ...log, previous: !log.previous });
    return other.rank > named.rank && other.log.lines?.length ? other.log : named.log;
  }

  /** Gives a copy in which each log that is named, and allowed, has its lines or an error, and each cause its `logLine`. */
  async fill<D extends Diagnosis>(
    diagnosis: D,
    options: { allow?(cause: Cause, log: LogEvidence): boolean } = {},
  ): Promise<D> {
    const { allow = (): boolean => true } = options;
    const fillCause = async <C extends Cause>(cause: C): Promise<C> => {
      const allowed = cause.logs.filter(log => allow(cause, log));
      const logs = await Promise.all(
        cause.logs.map(log =>
          allowed.includes(log) ? this.excerpt(log, cause.exitCode !== undefined) : log,
        ),
      );
      return allowed.length > 0 ? withLogLine({ ...cause, logs }) : cause;
    };
    const [first, others] = await Promise.all([
      fillCause(diagnosis),
      Promise.all(diagnosis.others.map(fillCause)),
    ]);
    return { ...first, others };
  }

  private async excerptOfRun({
    pod: ref,
    container,
    previous,
  }: LogEvidence): Promise<{ log: LogEvidence; rank: number }> {
    const { cluster = '', namespace = '', name: pod = '' } = parseRef(ref) ?? {};
    const request = { namespace, pod, container, previous, tailLines: LOOK_BACK_LINES };
    const log = { pod: ref, container, previous };
    try {
      check(request);
      const { lines, rank } = await this.cached('excerpt', cluster, request, text =>
        excerptOf(text, DEFAULT_LINES, LOOK_BACK_LINES),
      );
      return { log: { ...log, lines }, rank };
    } catch (error) {
      return {
        log: { ...log, error: messageOf(error) },
        rank: statusOf(error) === 404 ? GONE : FAILED,
      };
    }
  }

  /** Only what `digest` makes of a log is kept, which is masked. */
  private cached<T>(
    what: string,
    cluster: string,
    request: Required<LogRequest>,
    digest: (text: string) => T,
  ): Promise<T> {
    const key = JSON.stringify([what, cluster, request]);
    const cached = this.cache.get(key);
    if (cached && performance.now() < cached.until) return cached.value as Promise<T>;

    const entry = { value: this.start(cluster, request).then(digest), until: Infinity };
    this.cache.delete(key);
    this.cache.set(key, entry);
    if (this.cache.size > CACHE_ENTRIES) this.cache.delete(this.cache.keys().next().value!);
    // A failure is kept too, so that a log that hangs is not asked for by every open page.
    return entry.value.finally(() => {
      entry.until = performance.now() + CACHE_MS;
    });
  }

  private start(cluster: string, request: Required<LogRequest>): Promise<string> {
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
  ): Promise<string> {
    const signal = AbortSignal.timeout(this.timeoutMs);
    const read = (): Promise<string> => abortable(source.readLog(request, signal), signal);
    try {
      const text = await abortable(limiter(read), signal);
      if (NO_LOG.test(text))
        throw new ClusterError('The node no longer has the log of this run.', 404);
      return text;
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
