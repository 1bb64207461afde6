import { loadAll } from 'js-yaml';
import type { Cluster } from './Cluster';
import type { KubeObject } from './KubeApi';
import { timestamp } from './kubelet/containerState';
import { deployment } from './manifests';
import { exec } from './processes';
import { eventually } from './waiting';

const REVISION = `main@sha1:${'0f98b1f7ed'.repeat(4)}`;

/** Flux's real CRDs, as its own CLI prints them. */
export async function fluxCrds(): Promise<KubeObject[]> {
  const components = '--components=source-controller,kustomize-controller,helm-controller';
  const objects = loadAll(await exec('flux', ['install', '--export', components])) as KubeObject[];
  return objects.filter(object => object?.kind === 'CustomResourceDefinition');
}

/** No Flux controller runs: a test writes each object's status itself. */
export async function installFluxCrds({ api }: Cluster): Promise<void> {
  const crds = await fluxCrds();
  await api.apply(crds);
  for (const { spec } of crds) await eventually(() => api.list(spec.names.kind));
}

/** The conditions of a Flux object in its first generation. */
export function readyConditions(reason: string, message = '', status = 'True'): KubeObject[] {
  const lastTransitionTime = timestamp(Date.now());
  return [{ type: 'Ready', status, reason, message, lastTransitionTime, observedGeneration: 1 }];
}

export function inventoryOf(objects: KubeObject[]): KubeObject {
  const entries = objects.map(({ apiVersion, kind, metadata: object }) => {
    const [v, group = ''] = apiVersion.split('/').reverse();
    return { id: [object.namespace, object.name, group, kind].join('_'), v };
  });
  return { entries };
}

/** Applies the objects, and writes the Ready source and Kustomization that Flux would leave. */
export async function applyAsFlux(
  { api }: Cluster,
  name: string,
  objects: KubeObject[],
  {
    namespace = 'flux-system',
    labels,
  }: { namespace?: string; labels?: Record<string, string> } = {},
): Promise<void> {
  const metadata = { name, namespace };
  const ready = (reason: string): KubeObject => ({
    observedGeneration: 1,
    conditions: readyConditions(reason),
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
  await api.patchStatus(`GitRepository/${namespace}/${name}`, {
    ...ready('Succeeded'),
    artifact: {
      revision: REVISION,
      digest: `sha256:${'0'.repeat(64)}`,
      lastUpdateTime: timestamp(Date.now()),
      path: 'fleet.tar.gz',
      url: 'http://source-controller.flux-system/fleet.tar.gz',
    },
  });
  await api.patchStatus(`Kustomization/${namespace}/${name}`, {
    ...ready('ReconciliationSucceeded'),
    inventory: inventoryOf(objects),
    lastAppliedRevision: REVISION,
    lastAttemptedRevision: REVISION,
  });
}

/** A Kustomization with one sound Deployment, both of this name. */
export function applyRelease(cluster: Cluster, namespace: string, name: string): Promise<void> {
  const objects = [deployment({ namespace, name, image: 'shop/web:1' })];
  return applyAsFlux(cluster, name, objects, { namespace });
}
