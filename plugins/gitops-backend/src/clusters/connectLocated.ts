import { existsSync } from 'node:fs';
import {
  ANNOTATION_KUBERNETES_AUTH_PROVIDER,
  SERVICEACCOUNT_CA_PATH,
} from '@backstage/plugin-kubernetes-common';
import type { AuthenticationStrategy, ClusterDetails } from '@backstage/plugin-kubernetes-node';
import {
  connectInCluster,
  createConnection,
  type ClusterConnection,
  type ClusterCredentials,
} from '@gitops-health/core';

// These take a token from the browser, and a watch has no user.
const USER_PROVIDERS = ['aks', 'google', 'oidc'];

/** Connects as the Kubernetes plugin would. `latest` is asked anew for each request's credentials. */
export function connectLocated(
  latest: () => ClusterDetails,
  strategy: AuthenticationStrategy,
): ClusterConnection {
  const { url, caData, caFile, skipTLSVerify, authMetadata } = latest();
  const provider = authMetadata[ANNOTATION_KUBERNETES_AUTH_PROVIDER];
  if (USER_PROVIDERS.includes(provider)) {
    throw new Error(
      `Its authProvider "${provider}" needs a signed-in user, so it cannot be watched. Give it a kubeconfig in gitopsHealth.clusters, or an authProvider that works on the server.`,
    );
  }
  const usesPodAccount = provider === 'serviceAccount' && !authMetadata.serviceAccountToken;
  if (usesPodAccount && existsSync(SERVICEACCOUNT_CA_PATH)) return connectInCluster();

  return createConnection({
    server: url,
    caData,
    caFile,
    skipTLSVerify,
    async credentials(): Promise<ClusterCredentials> {
      const credential = await strategy.getCredential(latest(), {});
      if (credential.type === 'bearer token') return { token: credential.token };
      if (credential.type === 'anonymous') return {};
      return { cert: credential.cert, key: credential.key };
    },
  });
}

/** Equal for as long as a connection can be kept. */
export function connectionKey(details: ClusterDetails): string {
  const { url, caData, caFile, skipTLSVerify, authMetadata } = details;
  const provider = authMetadata[ANNOTATION_KUBERNETES_AUTH_PROVIDER];
  const hasToken = Boolean(authMetadata.serviceAccountToken);
  return JSON.stringify([url, caData, caFile, skipTLSVerify, provider, hasToken]);
}
