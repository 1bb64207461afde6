import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import { createAgent, InputError, maskSecrets, proxyFromEnvironment } from '@gitops-health/core';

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
  private readonly agent: http.Agent;

  constructor(
    url: string,
    private readonly token: string,
  ) {
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    if (!parsed || !['http:', 'https:'].includes(parsed.protocol) || parsed.username) {
      throw new InputError(
        '--portal takes the URL of the Backstage backend, such as https://backstage.example.com.',
      );
    }
    if (!/^[\x21-\x7e]+$/.test(token)) {
      throw new InputError('The token holds a space, or a character that no token has.');
    }
    const path = parsed.pathname.replace(/\/+$/, '');
    this.base = `${parsed.origin}${path.endsWith(API_PATH) ? path : path + API_PATH}/v1`;
    this.proxy = proxyFromEnvironment(this.base);
    this.agent = createAgent(this.base, this.proxy, { timeout: TIMEOUT_MS });
  }

  async get<Answer>(route: string, query: Record<string, string | undefined>): Promise<Answer> {
    const given = Object.entries(query).filter((pair): pair is [string, string] =>
      Boolean(pair[1]),
    );
    const response = await this.send(`${this.base}${route}?${new URLSearchParams(given)}`);
    const status = response.statusCode!;
    const text = await readText(response).catch(() => {
      throw new PortalError('The portal broke off its answer.');
    });
    const body = parseJson(text);
    if (status < 300 && body) return body as Answer;
    if (status < 400) {
      const what = status < 300 ? 'a page' : 'a redirect';
      const message = `${this.base} answers with ${what}. Give --portal the URL of the backend itself.`;
      throw new PortalError(message, status);
    }
    const message = (body as { error?: { message?: string } } | undefined)?.error?.message;
    throw new PortalError(
      `The portal answers ${status}: ${message ?? response.statusMessage}`,
      status,
    );
  }

  private async send(url: string): Promise<IncomingMessage> {
    const request = (url.startsWith('http:') ? http : https).get(url, {
      agent: this.agent,
      headers: { authorization: `Bearer ${this.token}`, accept: 'application/json' },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // Once the answer has begun, a failure shows in its body.
    request.on('error', () => undefined);
    const [response] = await once(request, 'response').catch(error => {
      const { message, code } = error.cause ?? error;
      const route = this.proxy ? ` through the proxy ${this.proxy.host}` : '';
      throw new PortalError(`The portal does not answer${route}: ${message || code}`);
    });
    return response;
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
