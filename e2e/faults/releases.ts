import { type Cluster, deployment, eventually } from '../harness';

const REVISION = `main@sha1:${'a1b2c3d4'.repeat(5)}`;

function ready(reason: string, message: string, status = 'True') {
  const lastTransitionTime = new Date().toISOString().replace(/\.\d+/, '');
  return [{ type: 'Ready', status, reason, message, lastTransitionTime, observedGeneration: 1 }];
}

/** A Kustomization with its source and Deployment, as Flux leaves them after a good apply. */
export async function applyRelease(cluster: Cluster, namespace: string, name: string) {
  const metadata = { namespace, name };
  await cluster.api.apply([
    deployment({ ...metadata, image: 'shop/web:1' }),
    {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata,
      spec: { interval: '1h', prune: true, sourceRef: { kind: 'GitRepository', name } },
    },
  ]);
  await applySource(cluster, namespace, name);
  await cluster.api.patchStatus(`Kustomization/${namespace}/${name}`, {
    observedGeneration: 1,
    lastAppliedRevision: REVISION,
    lastAttemptedRevision: REVISION,
    inventory: { entries: [{ id: `${namespace}_${name}_apps_Deployment`, v: 'v1' }] },
    conditions: ready('ReconciliationSucceeded', `Applied revision: ${REVISION}`),
  });
}

async function applySource({ api }: Cluster, namespace: string, name: string) {
  await api.apply({
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'GitRepository',
    metadata: { namespace, name },
    spec: { interval: '1h', url: 'https://git.example.com/shop', ref: { branch: 'main' } },
  });
  await api.patchStatus(`GitRepository/${namespace}/${name}`, {
    observedGeneration: 1,
    artifact: {
      revision: REVISION,
      digest: `sha256:${'0'.repeat(64)}`,
      path: 'shop.tar.gz',
      url: 'http://source-controller/shop.tar.gz',
      lastUpdateTime: '2026-01-01T00:00:00Z',
    },
    conditions: ready('Succeeded', `stored artifact for revision '${REVISION}'`),
  });
}

/** Rolls out an image that does not exist, and waits until the new Pod says so. */
export async function breakImage(cluster: Cluster, namespace: string, name: string) {
  await cluster.api.apply(deployment({ namespace, name, image: 'shop/web:2-missing' }));
  await eventually(async () => {
    const pods = await cluster.api.list('Pod', { namespace, labelSelector: `app=${name}` });
    const reasons = JSON.stringify(pods.map(pod => pod.status.containerStatuses));
    if (!/ErrImagePull|ImagePullBackOff/.test(reasons))
      throw new Error(`No Pod in ${namespace} has failed its pull.`);
  });
}

/** A failure that needs no controller to run. */
export async function breakBuild({ api }: Cluster, namespace: string, name: string) {
  await api.patchStatus(`Kustomization/${namespace}/${name}`, {
    conditions: ready('BuildFailed', 'kustomize build failed: no such file web.yaml', 'False'),
  });
}
