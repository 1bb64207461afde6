import { Fields, isMap } from '../../store/Fields';
import type { KindSpec } from '../../store/KindSpec';
import type { RawObject } from '../../store/record';
import { ClusterError } from '../../util/errors';
import { pace } from '../../util/pace';
import { MAX_OBJECT_BYTES, parseAnswer } from '../api/response';
import type { Transport } from '../api/Transport';
import { textAt, valueAt } from '../json';
import { ListSplitter } from './ListSplitter';

/** Some objects of one kind: what one list and one watch ask for. */
export interface Collection {
  path: string;
  labelSelector?: string;
  fieldSelector?: string;
}

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: RawObject;
}

type Prepare = KindSpec['prepare'];

/** The server has ended a watch with an error, so it cannot be taken up where it stopped. */
export class BrokenWatch extends ClusterError {}

/** Reads every page of a collection, and gives the version from which to watch it. */
export async function listCollection(
  transport: Transport,
  { path, ...selectors }: Collection,
  options: {
    pageSize: number;
    dropsFieldOwners?: boolean;
    signal: AbortSignal;
    prepare?: Prepare;
    onItem(item: RawObject): void;
  },
): Promise<string> {
  const { server } = transport.connection;
  let metadata: unknown;
  do {
    const query = { ...selectors, limit: options.pageSize, continue: textAt(metadata, 'continue') };
    const splitter = new ListSplitter(options.dropsFieldOwners);
    for await (const chunk of await transport.open({ path, query, signal: options.signal })) {
      for (const text of splitter.push(chunk)) {
        const item = parseAnswer(text, server);
        if (options.prepare) await options.prepare(new Fields(item));
        if (isMap(item)) options.onItem(item);
        await pace();
      }
    }
    metadata = valueAt(parseAnswer(splitter.envelope(), server), 'metadata');
  } while (textAt(metadata, 'continue'));

  const version = textAt(metadata, 'resourceVersion');
  if (!version) throw new ClusterError(`${server} answered ${path} with no Kubernetes list.`);
  return version;
}

/** Follows a collection from a version, until the server ends the watch. */
export async function watchCollection(
  transport: Transport,
  { path, ...selectors }: Collection,
  options: {
    resourceVersion: string;
    timeoutSeconds: number;
    answerMs: number;
    signal: AbortSignal;
    prepare?: Prepare;
    onOpen(): void;
    onEvent(event: WatchEvent): void;
  },
): Promise<void> {
  const { resourceVersion, timeoutSeconds, answerMs, signal } = options;
  const body = await transport.open({
    path,
    query: {
      ...selectors,
      watch: true,
      allowWatchBookmarks: true,
      resourceVersion,
      timeoutSeconds,
    },
    answerMs,
    silenceMs: timeoutSeconds * 1000 + answerMs,
    signal,
  });
  options.onOpen();
  for await (const line of linesOf(body)) {
    if (signal.aborted) return;
    const event = parseAnswer(line, transport.connection.server);
    const object = valueAt(event, 'object');
    if (textAt(event, 'type') === 'ERROR' || !isMap(object)) {
      const message = textAt(object, 'message') || 'The watch sent something that is not an event.';
      throw new BrokenWatch(message, Number(valueAt(object, 'code')) || 500);
    }
    if (options.prepare && textAt(event, 'type') !== 'DELETED') {
      await options.prepare(new Fields(object));
      if (signal.aborted) return;
    }
    options.onEvent(event as WatchEvent);
    await pace();
  }
}

/** An unfinished last line is dropped: the next watch starts before it. */
async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      const last = chunk.subarray(start, end);
      const line = (size > 0 ? Buffer.concat([...parts, last]) : last).toString();
      [parts, size, start] = [[], 0, end + 1];
      if (line.trim()) yield line;
    }
    parts.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > MAX_OBJECT_BYTES) throw new BrokenWatch('An object is over 32 MiB.', 500);
  }
}
