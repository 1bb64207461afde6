// What an operator, and what Flux, would have put into a cluster for the portal to read.
import path from 'node:path';
import type { Cluster, Credential } from './Cluster';
import type { KubeObject } from './KubeApi';

const ROLES = path.resolve(__dirname, '../../deploy/rbac');
const REVISION = `main@sha1:${'0f98b1f7ed'.repeat(4)}`;

/** Applies the shipped base role and these additions, and gives the credential that they are bound to. */
export async function applyShippedRoles(
  cluster: Cluster,
  additions: ('logs' | 'helm-records' | 'custom-kinds' | 'writes')[] = [],
): Promise<Credential> {
  await cluster.api.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'backstage' } });
  const files = ['base', ...additions].flatMap(role => ['-f', path.join(ROLES, `${role}.yaml`)]);
  await cluster.kubectl(['apply', ...files]);
  return cluster.serviceAccount('backstage', 'gitops-health');
}

/** Applies the objects, and writes the Ready source and Kustomization that Flux would leave. */
export async function applyAsFlux(
  { api }: Cluster,
  name: string,
  objects: KubeObject[],
  { labels }: { labels?: Record<string, string> } = {},
): Promise<void> {
  const metadata = { name, namespace: 'flux-system' };
  const now = new Date().toISOString().replace(/\.\d+/, '');
  const ready = (reason: string): Record<string, unknown> => ({
    observedGeneration: 1,
    conditions: [{ type: 'Ready', status: 'True', reason, message: '', lastTransitionTime: now }],
  });
  await api.apply([
    ...objects,
    {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'GitRepository',
      metadata,
      spec: { interval: '1h', url: 'https://git.example.com/fleet', ref: { branch: 'main' } },
    },
    {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { ...metadata, labels },
      spec: {
        interval: '1h',
        prune: true,
        sourceRef: { kind: 'GitRepository', name },
      },
    },
  ]);
  await api.patchStatus(`GitRepository/flux-system/${name}`, {
    ...ready('Succeeded'),
    artifact: {
      revision: REVISION,
      digest: `sha256:${'0'.repeat(64)}`,
      lastUpdateTime: now,
      path: 'fleet.tar.gz',
      url: 'http://source-controller.flux-system/fleet.tar.gz',
    },
  });
  const entries = objects.map(({ apiVersion, kind, metadata: object }) => {
    const [v, group = ''] = apiVersion.split('/').reverse();
    return { id: [object.namespace, object.name, group, kind].join('_'), v };
  });
  await api.patchStatus(`Kustomization/flux-system/${name}`, {
    ...ready('ReconciliationSucceeded'),
    inventory: { entries },
    lastAppliedRevision: REVISION,
    lastAttemptedRevision: REVISION,
  });
}
