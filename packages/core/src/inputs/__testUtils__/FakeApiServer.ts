import http from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { gzipSync } from 'node:zlib';

export interface ServedKind {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced?: boolean;
}

export interface Seen {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: http.IncomingHttpHeaders;
  body: string;
  at: number;
}

export const PODS = { apiVersion: 'v1', kind: 'Pod', plural: 'pods' };

/** As much of a Kubernetes API server as list-and-watch uses, with faults to order. */
export class FakeApiServer {
  readonly requests: Seen[] = [];
  kinds: ServedKind[] = [PODS];
  pageSize = Infinity;
  /** Gives true if it has answered, or chosen not to. */
  intercept?: (request: Seen, response: http.ServerResponse) => boolean | void;
  private port = 0;
  private version = 1;
  private oldest = 0;
  private readonly objects = new Map<string, any>();
  private readonly log: { type: string; object: any }[] = [];
  private readonly watches = new Map<http.ServerResponse, (object: any) => boolean>();
  private readonly sockets = new Set<Socket>();
  private readonly frozen = new WeakSet<Socket>();
  private readonly server = http
    .createServer((request, response) => this.receive(request, response))
    .on('connection', socket => {
      this.sockets.add(socket.on('close', () => this.sockets.delete(socket)));
    });

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start() {
    await new Promise<void>(resolve => this.server.listen(this.port, '127.0.0.1', resolve));
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  async stop() {
    const closed = new Promise(resolve => this.server.close(resolve));
    this.dropConnections();
    await closed;
  }

  dropConnections() {
    for (const socket of this.sockets) socket.destroy();
  }

  /** The connections that are open stay so, and carry nothing more. */
  silence({ watchesOnly = false } = {}) {
    this.watches.clear();
    if (!watchesOnly) for (const socket of this.sockets) this.frozen.add(socket);
  }

  compact() {
    this.oldest = this.version;
  }

  put(given: any) {
    const resourceVersion = String(++this.version);
    const object = { ...given, metadata: { ...given.metadata, resourceVersion } };
    this.objects.set(keyOf(object), object);
    this.emit('MODIFIED', object);
  }

  delete(given: any) {
    this.objects.delete(keyOf(given));
    const resourceVersion = String(++this.version);
    this.emit('DELETED', { ...given, metadata: { ...given.metadata, resourceVersion } });
  }

  bookmark() {
    const object = { metadata: { resourceVersion: String(++this.version) } };
    for (const response of this.watches.keys()) send(response, { type: 'BOOKMARK', object });
  }

  lists(plural: string) {
    return this.requests.filter(r => r.path.endsWith(`/${plural}`) && !r.query.has('watch'));
  }

  watchesOf(plural: string) {
    return this.requests.filter(r => r.path.endsWith(`/${plural}`) && r.query.has('watch'));
  }

  private emit(type: string, object: any) {
    this.log.push({ type, object });
    for (const [response, matches] of this.watches) {
      if (matches(object)) send(response, { type, object });
    }
  }

  private async receive(request: http.IncomingMessage, response: http.ServerResponse) {
    const { pathname: path, searchParams: query } = new URL(request.url!, this.url);
    const body = (await request.toArray().catch(() => [])).join('');
    const { method = '', headers } = request;
    const seen = { method, path, query, headers, body, at: Date.now() };
    this.requests.push(seen);
    if (!this.frozen.has(request.socket) && !this.intercept?.(seen, response)) {
      this.route(seen, response);
    }
  }

  private route(request: Seen, response: http.ServerResponse) {
    const { path } = request;
    if (path === '/api') return reply(response, 200, { versions: ['v1'] });
    const inGroup = this.kinds.filter(kind => rootOf(kind).startsWith(`${path}/`));
    if (inGroup.length > 0) {
      const versions = inGroup.map(kind => ({ groupVersion: kind.apiVersion }));
      return reply(response, 200, { versions, preferredVersion: versions[0] });
    }
    const resources = this.kinds
      .filter(kind => rootOf(kind) === path)
      .flatMap(({ kind, plural, namespaced = true }) => [
        { kind, name: `${plural}/status`, namespaced, verbs: ['get'] },
        { kind, name: plural, namespaced, verbs: ['get', 'list', 'watch'] },
      ]);
    if (resources.length > 0) return reply(response, 200, { resources });

    for (const kind of this.kinds) {
      const pattern = `^${rootOf(kind)}(?:/namespaces/([^/]+))?/${kind.plural}(?:/([^/]+))?$`;
      const [found, namespace, name] = new RegExp(pattern).exec(path) ?? [];
      if (!found) continue;
      const matches = (object: any) =>
        object.kind === kind.kind &&
        (!namespace || object.metadata.namespace === namespace) &&
        selects(request.query.get('fieldSelector'), object);
      if (request.query.has('watch')) return this.watch(request, response, matches);
      if (!name) return this.list(request, response, matches);
      const object = this.objects.get(keyOf({ ...kind, metadata: { namespace, name } }));
      if (object) return reply(response, 200, object);
    }
    return refuse(response, 404, 'the server could not find the requested resource');
  }

  private list({ query }: Seen, response: http.ServerResponse, matches: (object: any) => boolean) {
    const all = [...this.objects.values()].filter(matches);
    const start = Number(query.get('continue'));
    const end = start + Math.min(Number(query.get('limit')), this.pageSize);
    const items = all.slice(start, end).map(({ kind: _, apiVersion: __, ...item }) => item);
    const next = end < all.length ? String(end) : '';
    const metadata = { resourceVersion: String(this.version), continue: next };
    response.writeHead(200, { 'Content-Encoding': 'gzip' });
    response.end(gzipSync(JSON.stringify({ items, metadata })));
  }

  private watch({ query }: Seen, response: http.ServerResponse, matches: (object: any) => boolean) {
    const from = Number(query.get('resourceVersion'));
    response.writeHead(200).flushHeaders();
    if (from < this.oldest) {
      send(response, { type: 'ERROR', object: { code: 410, message: 'too old resource version' } });
      response.end();
      return;
    }
    for (const event of this.log) {
      const isNew = Number(event.object.metadata.resourceVersion) > from;
      if (isNew && matches(event.object)) send(response, event);
    }
    this.watches.set(response, matches);
    const end = () => this.watches.delete(response) && response.end();
    const timer = setTimeout(end, Number(query.get('timeoutSeconds')) * 1000);
    response.on('close', () => {
      clearTimeout(timer);
      this.watches.delete(response);
    });
  }
}

export function reply(response: http.ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  return true;
}

export function refuse(response: http.ServerResponse, code: number, message: string, headers = {}) {
  return reply(response, code, { kind: 'Status', code, message }, headers);
}

export function pod(name: string, namespace = 'shop', phase = 'Running') {
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name, namespace }, status: { phase } };
}

function send(response: http.ServerResponse, event: unknown) {
  response.write(`${JSON.stringify(event)}\n`);
}

function rootOf({ apiVersion }: ServedKind) {
  return apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
}

function keyOf({ kind, metadata }: any) {
  return `${kind}/${metadata.namespace}/${metadata.name}`;
}

function selects(selector: string | null, object: any) {
  return (selector?.split(',') ?? []).every(term => {
    const [field, value] = term.split('=');
    return field.split('.').reduce((parent, key) => parent?.[key], object) === value;
  });
}
