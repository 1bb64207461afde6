import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { isIPv6 } from 'node:net';
import { InputError } from '../../util/errors';
import { proxyFromEnvironment } from './proxy';

/** Where a cluster is, and how to prove who we are. @public */
export interface ClusterConnection {
  /** The URL of its API server. */
  readonly server: string;
  /** The namespace that the credentials are likeliest to have rights in. */
  readonly namespace?: string;
  /** The proxy that requests go through. */
  readonly proxy?: URL;
  /** How long `authorize` may take. A minute by default. */
  readonly credentialsTimeoutMs?: number;
  /** Gives the headers and TLS options of one request. `refused`: the last ones met a 401. */
  authorize(refused: boolean): Promise<RequestOptions>;
}

/** A bearer token, or a client certificate and its key as PEM. @public */
export interface ClusterCredentials {
  token?: string;
  cert?: string;
  key?: string;
}

/** @public */
export interface ConnectionSettings {
  server: string;
  /** The certificate authority in base64, as kubeconfig files and Backstage hold it. */
  caData?: string;
  caFile?: string;
  skipTLSVerify?: boolean;
  proxy?: URL;
  /** Called for each request. `refused`: the last ones met a 401. */
  credentials?(refused: boolean): Promise<ClusterCredentials>;
}

export const CREDENTIALS_TIMEOUT_MS = 60_000;

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** Describes a cluster whose address and credentials the caller knows. @public */
export function createConnection(settings: ConnectionSettings): ClusterConnection {
  const { caData, caFile, skipTLSVerify, proxy } = settings;
  return {
    server: checkServer(settings.server),
    proxy,
    async authorize(refused: boolean): Promise<RequestOptions> {
      const { token, cert, key } = (await settings.credentials?.(refused)) ?? {};
      return {
        ca: caFile ? await readFile(caFile) : caData && Buffer.from(caData, 'base64'),
        cert,
        key,
        ...(skipTLSVerify && { rejectUnauthorized: false }),
        headers: token ? bearer(token) : {},
      };
    },
  };
}

/** Describes the cluster that this process runs in, with its Pod's service account. @public */
export function connectInCluster(): ClusterConnection {
  const { KUBERNETES_SERVICE_HOST: host = '', KUBERNETES_SERVICE_PORT: port = '443' } = process.env;
  if (!isInCluster()) {
    throw new InputError(
      `This is not a Pod with a service account: it needs KUBERNETES_SERVICE_HOST and ${SERVICE_ACCOUNT}/token.`,
    );
  }
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const connection = createConnection({
    server,
    proxy: proxyFromEnvironment(server),
    caFile: `${SERVICE_ACCOUNT}/ca.crt`,
    credentials: async () => ({ token: await readFile(`${SERVICE_ACCOUNT}/token`, 'utf8') }),
  });
  const namespaceFile = `${SERVICE_ACCOUNT}/namespace`;
  if (!existsSync(namespaceFile)) return connection;
  return { ...connection, namespace: readFileSync(namespaceFile, 'utf8').trim() };
}

export function isInCluster(): boolean {
  return Boolean(process.env.KUBERNETES_SERVICE_HOST) && existsSync(`${SERVICE_ACCOUNT}/token`);
}

export function bearer(token: string): Record<string, string> {
  return { Authorization: `Bearer ${token.trim()}` };
}

/** Gives the URL without credentials or a last slash, since messages show it. */
export function checkServer(server: string): string {
  const url = URL.canParse(server) ? new URL(server) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new InputError("A cluster's server must be a URL that starts with https:// or http://.");
  }
  return url.origin + url.pathname.replace(/\/$/, '');
}

/** Makes a cluster's short name, which has no `:` or `/`, from the name of a context. @public */
export function clusterNameOf(context: string): string {
  const eksName = /^arn:[\w-]+:eks:.*:cluster\/(.+)$/.exec(context)?.[1];
  return (eksName ?? context).replace(/[:/\s]+/g, '-');
}
