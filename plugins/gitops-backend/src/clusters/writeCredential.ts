import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { connectKubeconfig, type ClusterConnection } from '@gitops-health/core';
import type { ClusterSettings } from '../config/schema';

/** Makes the connection for writes from the one for reads. */
export type WriteConnector = (read: ClusterConnection) => ClusterConnection;

/** Throws if the credential cannot be read now. */
export async function openWriteCredential({
  token,
  tokenFile,
  kubeconfig,
}: NonNullable<ClusterSettings['writeCredential']>): Promise<WriteConnector> {
  if (kubeconfig) {
    const connection = await connectKubeconfig(kubeconfig);
    return () => connection;
  }
  const currentToken = async (): Promise<string> =>
    tokenFile ? (await readFile(tokenFile, 'utf8')).trim() : token!;
  await currentToken();
  return read => ({
    ...read,
    async authorize(): Promise<RequestOptions> {
      // The server would take the reader's client certificate before any token.
      const { cert, key, auth, ...trust } = await read.authorize(false);
      return { ...trust, headers: { Authorization: `Bearer ${await currentToken()}` } };
    },
  });
}
