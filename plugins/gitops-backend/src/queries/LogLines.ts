import { withLogLine, type FleetService } from '@gitops-health/core';
import type { Cause } from '@gitops-health/plugin-gitops-common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Viewer } from '../access/Viewer';
import { readExcerpts } from '../fleet/readLog';
import { withDeadline } from '../util/withDeadline';

/** The logs are named without their lines. A log may be of the container's other run. */
type Found = Pick<Cause, 'logLine' | 'logs'>;

const FRESH_MS = 60_000;
const RETRY_MS = 5_000;
/** An answer waits no longer for a log, and the next one has the line. */
const MAX_WAIT_MS = 500;
/** Leaves room in the log reader for the people who open a log. */
const CONCURRENCY = 4;
const MAX_WAITING = 200;
export const MAX_LOG_LINES_IN_AN_ANSWER = 50;

/** The line that best tells why, of the causes that somebody has looked at. */
export class LogLines {
  private readonly limit = pLimit(CONCURRENCY);
  private readonly cache = new LRUCache<string, Found, Cause>({
    max: 1_000,
    ttl: FRESH_MS,
    allowStale: true,
    noDeleteOnStaleGet: true,
    fetchMethod: async (_key, stale, { context: cause, options }) => {
      const logs = await this.limit(() => readExcerpts(this.fleet, cause));
      const { logLine } = withLogLine({ ...cause, logs });
      if (!logs.some(({ lines }) => lines?.length)) options.ttl = RETRY_MS;
      if (!logLine && stale?.logLine && logs.every(({ error }) => error)) return stale;
      return { logLine, logs: logs.map(({ lines, error, ...named }) => named) };
    },
  });

  constructor(private readonly fleet: Pick<FleetService, 'readExcerpt'>) {}

  /** Reads the logs that this caller may read, and waits a moment for them. */
  async load(viewer: Viewer, causes: Cause[]): Promise<void> {
    if (this.limit.pendingCount > MAX_WAITING) return;
    const reads = causes
      .filter(({ logs }) => logs.length > 0)
      .slice(0, MAX_LOG_LINES_IN_AN_ANSWER)
      .map(async cause => {
        if (await viewer.logsRefusal(cause.release, cause.workload)) return;
        await this.cache.fetch(keyOf(cause), { context: cause });
      });
    await withDeadline(Promise.allSettled(reads), MAX_WAIT_MS).catch(() => undefined);
  }

  /** Adds what has been read. It checks no permission. */
  addTo<C extends Cause & { capturedAt?: string }>(cause: C): C {
    if (cause.capturedAt) return withLogLine(cause);
    return cause.logs.length > 0 ? { ...cause, ...this.cache.peek(keyOf(cause)) } : cause;
  }
}

function keyOf({ id, logs }: Cause): string {
  return JSON.stringify([id, logs]);
}
