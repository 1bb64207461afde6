import fs from 'node:fs';
import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { loadAll } from 'js-yaml';
import { eventually } from './waiting';

/** Tests read any field of any kind, so objects are left untyped. */
export type KubeObject = Record<string, any>;

export class ApiError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

interface Resource {
  prefix: string;
  plural: string;
  namespaced: boolean;
}

const MERGE_PATCH = { 'content-type': 'application/merge-patch+json' };
const DISCOVERY = {
  accept: 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList',
};

/**
 * A small client for arranging and checking a cluster, independent of the one under test.
 * Objects are named `Kind/namespace/name`, or `Kind/name`.
 */
export class KubeApi {
  private readonly agent = new https.Agent({ keepAlive: true });
  private readonly resources = new Map<string, Resource>();

  constructor(private readonly access: { server: string; caFile: string; token: string }) {}

  /** Applies on the server, and first makes any namespace that is missing. */
  async apply(objects: string | KubeObject | KubeObject[]): Promise<void> {
    const list =
      typeof objects === 'string' ? (loadAll(objects) as KubeObject[]) : [objects].flat();
    for (const object of list.filter(Boolean)) {
      const { name, namespace } = object.metadata;
      if (namespace && !(await this.find(`Namespace/${namespace}`))) {
        await this.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
      }
      const collection = await this.collection(object.kind, namespace, object.apiVersion);
      await this.request('PATCH', `${collection}/${name}?fieldManager=e2e&force=true`, object, {
        'content-type': 'application/apply-patch+yaml',
      });
    }
  }

  async get(ref: string): Promise<KubeObject> {
    return this.request('GET', await this.pathOf(ref));
  }

  async find(ref: string): Promise<KubeObject | undefined> {
    return this.get(ref).catch(ignoreNotFound);
  }

  async list(
    kind: string,
    { namespace, labelSelector = '' }: { namespace?: string; labelSelector?: string } = {},
  ): Promise<KubeObject[]> {
    const query = new URLSearchParams({ labelSelector });
    return (await this.request('GET', `${await this.collection(kind, namespace)}?${query}`)).items;
  }

  async patch(ref: string, patch: KubeObject): Promise<KubeObject> {
    return this.request('PATCH', await this.pathOf(ref), patch, MERGE_PATCH);
  }

  /** For kinds with a status subresource. Argo CD's have none: use `patch`. */
  async patchStatus(ref: string, status: KubeObject, uid?: string): Promise<KubeObject> {
    const patch = { metadata: { uid }, status };
    return this.request('PATCH', `${await this.pathOf(ref)}/status`, patch, MERGE_PATCH);
  }

  async delete(ref: string): Promise<void> {
    const options = { propagationPolicy: 'Background' };
    await this.request('DELETE', await this.pathOf(ref), options).catch(ignoreNotFound);
  }

  /** Gives the parsed answer, or its text where that is not JSON. */
  async request(
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ): Promise<any> {
    const response = await this.open(method, path, body, headers);
    const answer = await text(response);
    return response.headers['content-type']?.includes('json') ? JSON.parse(answer) : answer;
  }

  /** Gives the answer as a stream. Throws an `ApiError` unless it is a success. */
  async open(
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ): Promise<IncomingMessage> {
    const { server, caFile, token } = this.access;
    const payload = body === undefined ? '' : JSON.stringify(body);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = {
        method,
        agent: this.agent,
        ca: fs.readFileSync(caFile),
        headers: {
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
          'content-length': Buffer.byteLength(payload),
          ...headers,
        },
      };
      https.request(`${server}${path}`, options, resolve).on('error', reject).end(payload);
    });
    const code = response.statusCode ?? 0;
    if (code >= 300) throw new ApiError(code, `${method} ${path}: ${code} ${await text(response)}`);
    return response;
  }

  /** Drops every open connection. Later requests make new ones. */
  disconnect(): void {
    this.agent.destroy();
  }

  private async pathOf(ref: string): Promise<string> {
    const [kind, ...rest] = ref.split('/');
    const name = rest.pop();
    return `${await this.collection(kind, rest[0])}/${name}`;
  }

  private async collection(kind: string, namespace?: string, apiVersion?: string): Promise<string> {
    // A CRD that was just made takes a moment to be served.
    const resource = await eventually(() => this.resource(kind), { timeoutMs: 30_000 });
    const prefix = apiVersion?.includes('/') ? `/apis/${apiVersion}` : resource.prefix;
    const scope = resource.namespaced && namespace ? `/namespaces/${namespace}` : '';
    return `${prefix}${scope}/${resource.plural}`;
  }

  private async resource(kind: string): Promise<Resource> {
    if (!this.resources.has(kind)) await this.discover();
    const resource = this.resources.get(kind);
    if (!resource) throw new Error(`The cluster does not serve the kind ${kind}.`);
    return resource;
  }

  private async discover(): Promise<void> {
    for (const root of ['/api', '/apis']) {
      const { items } = await this.request('GET', root, undefined, DISCOVERY);
      for (const { metadata, versions } of items) {
        for (const { version, resources = [] } of versions) {
          const prefix = [root, metadata.name, version].filter(Boolean).join('/');
          for (const { resource: plural, responseKind, scope } of resources) {
            // The core group and each preferred version come first.
            if (this.resources.has(responseKind?.kind)) continue;
            const namespaced = scope === 'Namespaced';
            this.resources.set(responseKind?.kind, { prefix, plural, namespaced });
          }
        }
      }
    }
  }
}

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof ApiError && error.code === 404) return undefined;
  throw error;
}
