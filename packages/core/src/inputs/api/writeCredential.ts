import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import type { ClusterConnection } from './connection';
import { connectKubeconfig } from './kubeconfig';

/** Exactly one of its fields. @public */
export interface WriteCredential {
  token?: string;
  tokenFile?: string;
  kubeconfig?: { file?: string; context?: string };
}

/** Gives what makes the connection for writes from the one for reads. Throws if the credential cannot be read now. */
export async function openWriteCredential({
  token,
  tokenFile,
  kubeconfig,
}: WriteCredential): Promise<(read: ClusterConnection) => ClusterConnection> {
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
