import { InputError, maskSecrets } from '@gitops-health/core';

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
    // An invalid header is quoted in the error that fetch throws.
    if (!/^[\x21-\x7e]+$/.test(token)) {
      throw new InputError('The token holds a space, or a character that no token has.');
    }
    const path = parsed.pathname.replace(/\/+$/, '');
    this.base = `${parsed.origin}${path.endsWith(API_PATH) ? path : path + API_PATH}/v1`;
  }

  async get<Answer>(route: string, query: Record<string, string | undefined>): Promise<Answer> {
    const given = Object.entries(query).filter((pair): pair is [string, string] =>
      Boolean(pair[1]),
    );
    const response = await fetch(`${this.base}${route}?${new URLSearchParams(given)}`, {
      headers: { authorization: `Bearer ${this.token}`, accept: 'application/json' },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(error => {
      const { message, code } = error.cause ?? error;
      throw new PortalError(`The portal does not answer: ${message || code}`);
    });
    const { status } = response;
    const text = await response.text().catch(() => {
      throw new PortalError('The portal broke off its answer.');
    });
    const body = parseJson(text);
    if (response.ok && body) return body as Answer;
    if (status < 400) {
      const what = response.ok ? 'a page' : 'a redirect';
      const message = `${this.base} answers with ${what}. Give --portal the URL of the backend itself.`;
      throw new PortalError(message, status);
    }
    const message = (body as { error?: { message?: string } } | undefined)?.error?.message;
    throw new PortalError(
      `The portal answers ${status}: ${message ?? response.statusText}`,
      status,
    );
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
