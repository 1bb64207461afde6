import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import {
  ANNOTATION_KUBERNETES_AUTH_PROVIDER,
  SERVICEACCOUNT_CA_PATH,
} from '@backstage/plugin-kubernetes-common';
import type {
  AuthenticationStrategy,
  ClusterDetails,
  KubernetesCredential,
} from '@backstage/plugin-kubernetes-node';
import type { ClusterCredentials, CredentialCallback } from '@gitops-health/core';
import type { Origin } from './ClusterRegistry';

// These take a token from the browser, and a watch has no user.
const USER_PROVIDERS = ['aks', 'google', 'oidc'];

// A strategy does not say when its credential expires. Google's may have under four minutes left,
// Amazon's five and Azure's fifteen. One that expires sooner meets a 401, and is renewed then.
const KEEP_CREDENTIAL_MS = 3 * 60_000;

/** Connects as the Kubernetes plugin does, and so through no proxy. `latest` gives the cluster as it was last located. */
export function locatedSource(
  latest: () => ClusterDetails,
  strategy: AuthenticationStrategy,
): Origin {
  const { url, caData, caFile, skipTLSVerify, authMetadata } = latest();
  const provider = authMetadata[ANNOTATION_KUBERNETES_AUTH_PROVIDER];
  if (USER_PROVIDERS.includes(provider)) {
    throw new Error(
      `Its authProvider "${provider}" needs a signed-in user, so it cannot be watched. Give it a kubeconfig in gitopsHealth.clusters, or an authProvider that works on the server.`,
    );
  }
  const usesPodAccount = provider === 'serviceAccount' && !authMetadata.serviceAccountToken;
  if (usesPodAccount && existsSync(SERVICEACCOUNT_CA_PATH)) {
    return { source: { type: 'inCluster', ignoreProxy: true } };
  }

  const credentials = keptCredentials(latest, strategy);
  return { source: { type: 'server', server: url, caData, caFile, skipTLSVerify }, credentials };
}

/** A cloud's strategy calls that cloud each time that it is asked. */
function keptCredentials(
  latest: () => ClusterDetails,
  strategy: AuthenticationStrategy,
): CredentialCallback {
  let kept: { details: ClusterDetails; until: number; credentials: ClusterCredentials } | undefined;
  return async refused => {
    const details = latest();
    if (refused || !isDeepStrictEqual(kept?.details, details)) kept = undefined;
    if (kept && Date.now() < kept.until) return kept.credentials;
    const until = Date.now() + KEEP_CREDENTIAL_MS;
    kept = {
      details,
      until,
      credentials: toCredentials(await strategy.getCredential(details, {})),
    };
    return kept.credentials;
  };
}

function toCredentials(credential: KubernetesCredential): ClusterCredentials {
  if (credential.type === 'bearer token') return { token: credential.token };
  if (credential.type === 'anonymous') return {};
  return { cert: credential.cert, key: credential.key };
}

/** Equal for as long as a connection can be kept. */
export function connectionKey(details: ClusterDetails): string {
  const { url, caData, caFile, skipTLSVerify, authMetadata } = details;
  const provider = authMetadata[ANNOTATION_KUBERNETES_AUTH_PROVIDER];
  const hasToken = Boolean(authMetadata.serviceAccountToken);
  return JSON.stringify([url, caData, caFile, skipTLSVerify, provider, hasToken]);
}
