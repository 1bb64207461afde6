import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import pTimeout from 'p-timeout';
import { abortable, singleFlight, sleep } from '../async';
import { ClusterError, messageOf } from '../../util/errors';
import { type ClusterConnection, CREDENTIALS_TIMEOUT_MS } from './connection';
import { createAgent } from './proxy';
import { bodyOf, readJson, refusalOf } from './response';

export interface ApiRequest {
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Without one, the request is a GET. A write that may have arrived is never repeated. */
  write?: { method: 'PATCH' | 'POST'; contentType: string; body: object };
  signal?: AbortSignal;
  /** How long the server may take to begin its answer. */
  answerMs?: number;
  /** How long it may then be silent. */
  silenceMs?: number;
  /** Use the connection that is kept open for good, which fails when the watches' connections do. */
  lasting?: boolean;
}

const TIMEOUT_MS = 30_000;
const THROTTLED_TRIES = 4;
const LONGEST_THROTTLE_MS = 10_000;

/** Makes HTTP requests to one API server. Every failure is a ClusterError. */
export class Transport {
  private readonly protocol: typeof http | typeof https;
  private readonly pool: http.Agent;
  private readonly lastingPool: http.Agent;
  private readonly unpooled: http.Agent;
  private refused = false;

  constructor(readonly connection: ClusterConnection) {
    const { server, proxy } = connection;
    this.protocol = server.startsWith('http:') ? http : https;
    const keepAlive = { keepAlive: true, keepAliveMsecs: 15_000 };
    this.pool = createAgent(server, proxy, { ...keepAlive, timeout: 4000 });
    this.lastingPool = createAgent(server, proxy, keepAlive);
    this.unpooled = createAgent(server, proxy);
  }

  async json(request: ApiRequest): Promise<unknown> {
    return readJson(await this.open(request), this.connection.server);
  }

  /** Gives the body of a successful answer. It must be read, or the request aborted. */
  async open(request: ApiRequest): Promise<AsyncIterable<Buffer>> {
    let renewed = false;
    for (let tries = 1; ; tries += 1) {
      const response = await this.send(request, await this.credentials(request.signal));
      const body = bodyOf(response, this.connection.server, request.silenceMs ?? TIMEOUT_MS);
      if (response.statusCode! < 300) return body;

      const refusal = await refusalOf(response, body, this.connection.server);
      const wait = refusal.retryAfterMs ?? 1000;
      if (refusal.status === 401) {
        this.refused = true;
        if (renewed) throw refusal;
        renewed = true;
      } else if (refusal.status === 429) {
        if (tries >= THROTTLED_TRIES || wait > LONGEST_THROTTLE_MS) throw refusal;
        await sleep(wait * (1 + Math.random() / 4), request.signal);
      } else {
        throw refusal;
      }
    }
  }

  /** Closes the connections that wait to be reused. */
  dropIdleConnections(): void {
    for (const agent of [this.pool, this.lastingPool]) {
      for (const socket of Object.values(agent.freeSockets).flat()) socket?.destroy();
    }
  }

  // Thirty watches that start together should ask for credentials once.
  private readonly authorize = singleFlight(async () => {
    const { refused } = this;
    this.refused = false;
    const { credentialsTimeoutMs: ms = CREDENTIALS_TIMEOUT_MS } = this.connection;
    return pTimeout(this.connection.authorize(refused), ms, `no answer within ${ms / 1000} s`);
  });

  private async credentials(signal?: AbortSignal): Promise<RequestOptions> {
    try {
      return await (signal ? abortable(this.authorize(), signal) : this.authorize());
    } catch (error) {
      const { server } = this.connection;
      throw new ClusterError(`Could not get credentials for ${server}: ${messageOf(error)}`);
    }
  }

  private send(request: ApiRequest, access: RequestOptions): Promise<IncomingMessage> {
    const { write, signal, answerMs = TIMEOUT_MS } = request;
    const sent = new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = this.protocol.request(this.urlOf(request), {
        ...access,
        agent: access.agent ?? this.poolFor(request),
        method: write?.method ?? 'GET',
        // Nothing else ends the wait for a proxy's tunnel.
        timeout: answerMs,
        headers: {
          ...access.headers,
          Accept: 'application/json, */*',
          // A proxy that compresses a watch holds its events back.
          'Accept-Encoding': request.query?.watch ? 'identity' : 'gzip',
          'User-Agent': 'gitops-health',
          ...(write && { 'Content-Type': write.contentType }),
        },
      });
      let settled = false;
      const fail = (error: Error): void => {
        settled = true;
        reject(error);
        outgoing.destroy();
      };
      const abort = (): void => fail(new Error('the request was cancelled'));
      const timer = setTimeout(
        () => fail(new Error(`no answer in ${answerMs / 1000} s`)),
        answerMs,
      );
      signal?.addEventListener('abort', abort);
      outgoing.on('close', () => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      });
      outgoing.on('response', response => {
        settled = true;
        clearTimeout(timer);
        resolve(response);
      });
      outgoing.on('error', (error: NodeJS.ErrnoException) => {
        // The server may close an idle connection just as it is reused.
        const wasIdle = outgoing.reusedSocket && error.code === 'ECONNRESET' && !write;
        if (wasIdle && !settled) resolve(this.send(request, access));
        else reject(error);
      });
      if (signal?.aborted) abort();
      else outgoing.end(write && JSON.stringify(write.body));
    });
    return sent.catch(error => {
      if (error instanceof ClusterError) throw error;
      const { server, proxy } = this.connection;
      const route = proxy ? ` through the proxy ${proxy.host}` : '';
      throw new ClusterError(`Cannot reach ${server}${route}: ${messageOf(error)}`);
    });
  }

  private poolFor({ write, lasting }: ApiRequest): http.Agent {
    // A write cannot be repeated, so it does not risk a connection that has died while idle.
    if (write?.method === 'PATCH') return this.unpooled;
    return lasting ? this.lastingPool : this.pool;
  }

  private urlOf({ path, query = {} }: ApiRequest): URL {
    const url = new URL(this.connection.server + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== '') url.searchParams.set(name, String(value));
    }
    return url;
  }
}
