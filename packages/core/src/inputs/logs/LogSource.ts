/** Names the end of one container's log. @public */
export interface LogRequest {
  namespace: string;
  pod: string;
  container: string;
  /** The run before the last restart. */
  previous?: boolean;
  /** 30 by default, and at most 1000. */
  tailLines?: number;
}

/** A live cluster or a dump folder, as a place that holds logs. @public */
export interface LogSource {
  /** Gives the end of the log, unmasked. Throws a ClusterError with status 404 if there is none. */
  readLog(request: LogRequest, signal: AbortSignal): Promise<string>;
}

export const MAX_LOG_BYTES = 256 * 1024;

/** Reads a stream of any length, and keeps the whole lines within its last `MAX_LOG_BYTES`. */
export async function keepTail(chunks: AsyncIterable<Buffer>): Promise<string> {
  let tail = Buffer.alloc(0);
  for await (const chunk of chunks) {
    tail = Buffer.concat([tail, chunk]).subarray(-MAX_LOG_BYTES);
  }
  if (tail.length < MAX_LOG_BYTES) return tail.toString();
  // The first line may have lost the word that marks what follows it as a secret.
  const wholeLines = tail.subarray(tail.indexOf('\n') + 1 || tail.length).toString();
  return wholeLines || '[a line too long to show]';
}
