/** The waits of a watch, in milliseconds. Tests shorten them. @public */
export interface WatchTiming {
  /** How long a lost watch or cluster has to come back before it is reported. */
  graceMs: number;
  /** Between two checks that the cluster still answers. */
  heartbeatMs: number;
  /** How long the cluster may take to answer a check, or to open a watch. */
  answerMs: number;
  /** The longest life of one watch, which bounds how long it alone can be silent unnoticed. */
  watchMs: number;
  /** The first wait after a failure. It doubles up to `slowRetryMs`. */
  retryMs: number;
  /** Also the wait between two looks for a kind that is forbidden or not installed. */
  slowRetryMs: number;
}

export const DEFAULT_TIMING: WatchTiming = {
  graceMs: 5000,
  heartbeatMs: 10_000,
  answerMs: 10_000,
  watchMs: 60_000,
  retryMs: 250,
  slowRetryMs: 30_000,
};

/** The wait after the nth failure in a row. Jitter keeps watches and replicas out of step. */
export function backoff(failures: number, firstMs: number, longestMs: number): number {
  const full = Math.min(firstMs * 2 ** (failures - 1), longestMs);
  return full * (0.5 + Math.random() / 2);
}
