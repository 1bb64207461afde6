import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import path from 'node:path';
import type { Cluster } from '@kubernetes/client-node';
import { textAt, valueAt } from '../json';
import { bearer } from './connection';
import { CredentialPlugin } from './CredentialPlugin';

export interface UserEntry {
  /** What the kubeconfig has under `user`. */
  keys: unknown;
  /** That of its file, where relative paths start. */
  folder: string;
}

export interface Login {
  terminal: boolean;
  timeoutMs: number;
}

/** The keys of a kubeconfig's user that the Kubernetes client does not handle as kubectl does. */
export class KubeconfigUser {
  private readonly tokenFile: string;
  private readonly impersonation: OutgoingHttpHeaders;
  private readonly plugin?: CredentialPlugin;

  constructor({ keys, folder }: UserEntry, cluster: Cluster, login: Login) {
    const tokenFile = textAt(keys, 'tokenFile');
    this.tokenFile = tokenFile && path.resolve(folder, tokenFile);
    this.impersonation = impersonationHeaders(keys);

    const exec = valueAt(keys, 'exec');
    const command = textAt(exec, 'command');
    if (!command || tokenFile || textAt(keys, 'token')) return;
    this.plugin = new CredentialPlugin({
      ...login,
      exec,
      command: path.basename(command) === command ? command : path.resolve(folder, command),
      describeCluster: () => describeCluster(cluster),
    });
  }

  async addTo(options: RequestOptions): Promise<RequestOptions> {
    const { token, cert, key } = this.tokenFile
      ? { token: await readFile(this.tokenFile, 'utf8') }
      : ((await this.plugin?.credentials()) ?? {});
    return {
      ...options,
      ...(cert && { cert, key }),
      headers: { ...options.headers, ...this.impersonation, ...(token && bearer(token)) },
    };
  }
}

function impersonationHeaders(keys: unknown): OutgoingHttpHeaders {
  const extras = Object.entries(valueAt(keys, 'as-user-extra') ?? {});
  const headers = [
    ['Impersonate-Uid', valueAt(keys, 'as-uid')],
    ['Impersonate-Group', valueAt(keys, 'as-groups')],
    ...extras.map(([name, values]) => [`Impersonate-Extra-${encodeURIComponent(name)}`, values]),
  ];
  return Object.fromEntries(headers.filter(([, value]) => value));
}

function describeCluster(cluster: Cluster): object {
  const { server, tlsServerName, skipTLSVerify, caData, caFile, proxyUrl } = cluster;
  return {
    server,
    'tls-server-name': tlsServerName,
    'insecure-skip-tls-verify': skipTLSVerify,
    'certificate-authority-data': caFile ? readFileSync(caFile, 'base64') : caData,
    'proxy-url': proxyUrl,
  };
}
