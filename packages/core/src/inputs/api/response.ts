import type { IncomingMessage } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { ClusterError, messageOf } from '../../util/errors';
import { textAt } from '../json';

// Each chunk is a trip to the thread pool, and a large cluster's lists unpack to hundreds of megabytes.
const GUNZIP = { chunkSize: 256 * 1024 };

/** No one object comes near this: etcd holds 1.5 MiB by default. */
export const MAX_OBJECT_BYTES = 32 * 1024 * 1024;

/** A stream that is iterated gives all that it has at once, where a pipe gives each small write of the server. */
async function* joined(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield* source;
}

/** The chunks of an answer, unpacked. It fails when the server is silent for `silenceMs`. */
export async function* bodyOf(
  response: IncomingMessage,
  server: string,
  silenceMs: number,
): AsyncGenerator<Buffer> {
  const body: Readable =
    response.headers['content-encoding'] === 'gzip'
      ? pipeline(response, joined, createGunzip(GUNZIP), () => undefined)
      : response;
  const giveUp = (): void => void body.destroy(new Error(`no data for ${silenceMs / 1000} s`));
  const timer = setTimeout(giveUp, silenceMs);
  try {
    for await (const chunk of body) {
      timer.refresh();
      yield chunk;
    }
  } catch (error) {
    throw new ClusterError(`Lost the connection to ${server}: ${messageOf(error)}`);
  } finally {
    clearTimeout(timer);
  }
}

export async function readJson(body: AsyncIterable<Buffer>, server: string): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_OBJECT_BYTES) throw new ClusterError(`${server} sent an answer over 32 MiB.`);
    chunks.push(chunk);
  }
  return parseAnswer(Buffer.concat(chunks).toString(), server);
}

export function parseAnswer(text: string, server: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the text, which may be a Secret.
    throw new ClusterError(`${server} did not answer in JSON. Is it a Kubernetes API server?`);
  }
}

export async function refusalOf(
  response: IncomingMessage,
  body: AsyncIterable<Buffer>,
  server: string,
): Promise<ClusterError> {
  const { statusCode, statusMessage, headers } = response;
  const said = textAt(await readJson(body, server).catch(() => undefined), 'message');
  const message =
    statusCode === 401
      ? `${server} refused the credentials (401). They may have expired.`
      : said || `${server} answered ${statusCode} ${statusMessage}`;
  return new ClusterError(message, statusCode, retryAfterMs(headers['retry-after']));
}

function retryAfterMs(header = ''): number | undefined {
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), 300_000);
}
