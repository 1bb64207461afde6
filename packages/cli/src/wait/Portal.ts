import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { createAgent, InputError, maskSecrets, proxyFromEnvironment } from '@gitops-health/core';
import type {
  ErrorResponse,
  paths,
  Route,
  RouteAnswer,
  RouteParams,
} from '@gitops-health/core/model';
import createClient, { type Client } from 'openapi-fetch';

const TIMEOUT_MS = 10_000;
const API_PATH = '/api/gitops';

/** The portal did not answer, or not with what was asked for. `status` is absent in the first case. */
export class PortalError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(maskSecrets(message).slice(0, 500));
  }
}

/** Reads the backend plugin's routes. */
export class Portal {
  private readonly base: string;
  private readonly proxy?: URL;
  private readonly client: Client<paths>;

  constructor(url: string, token: string) {
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    if (!parsed || !['http:', 'https:'].includes(parsed.protocol) || parsed.username) {
      throw new InputError(
        '--portal takes the URL of the Backstage backend, such as https://backstage.example.com.',
      );
    }
    if (!/^[\x21-\x7e]+$/.test(token)) {
      throw new InputError('The token contains a space or an invalid character.');
    }
    const path = parsed.pathname.replace(/\/+$/, '');
    this.base = `${parsed.origin}${path.endsWith(API_PATH) ? path : path + API_PATH}`;
    this.proxy = proxyFromEnvironment(this.base);
    const agent = createAgent(this.base, this.proxy, { timeout: TIMEOUT_MS });
    this.client = createClient<paths>({
      baseUrl: this.base,
      headers: { authorization: `Bearer ${token}`, accept: 'application/json' },
      fetch: request => fetchWith(agent, request),
    });
  }

  async get<R extends Route>(route: R, params: RouteParams<R>): Promise<RouteAnswer<R>> {
    const { data, error, response } = await this.client
      .GET<Route, object>(route, { params })
      .catch(failure => {
        if (failure.name === 'SyntaxError') throw this.notTheBackend('a page', 200);
        const { message, code } = failure.cause ?? failure;
        const through = this.proxy ? ` through the proxy ${this.proxy.host}` : '';
        throw new PortalError(`The portal is not responding${through}: ${message || code}`);
      });
    const { ok, status, statusText } = response;
    if (data) return data as RouteAnswer<R>;
    if (status < 400) throw this.notTheBackend(ok ? 'a page' : 'a redirect', status);
    const message = (error as ErrorResponse | undefined)?.error?.message ?? statusText;
    throw new PortalError(`The portal returned ${status}: ${message}`, status);
  }

  private notTheBackend(what: string, status: number): PortalError {
    const advice = 'Give --portal the URL of the backend itself.';
    return new PortalError(`${this.base} returned ${what}. ${advice}`, status);
  }
}

/** A GET that follows no redirect. Node's own fetch takes no agent, and so no proxy. */
async function fetchWith(agent: http.Agent, { url, headers }: Request): Promise<Response> {
  const request = (url.startsWith('http:') ? http : https).get(url, {
    agent,
    headers: Object.fromEntries(headers),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  // Once the answer has begun, a failure shows in its body.
  request.on('error', () => undefined);
  const [response] = await once(request, 'response');
  const { statusCode: status, statusMessage: statusText } = response;
  return new Response((await text(response)) || null, { status, statusText });
}
