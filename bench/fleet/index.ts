import type { KubeObject } from '../../e2e/harness';
import { applicationOf } from './argocd';
import { gitRepository, kustomizationOf, platform, sharedRelease } from './flux';
import { helmRecordsOf } from './helm';
import { helmReleaseObjects, helmRepository } from './helmRelease';
import { nodeName } from './pods';
import { DEPLOYED_AT, type Fleet, SERVICES_PER_NODE } from './services';
import { stored } from './stored';
import { workloadObjects } from './workloads';

/** Every object of a cluster that runs this fleet, at commit 1. */
export function* clusterObjects(fleet: Fleet, kubeletPort = 0): Iterable<KubeObject> {
  const all = [...fleet.services, ...fleet.shared];
  const namespaces = new Set(['flux-system', 'argocd', ...all.map(each => each.namespace)]);
  for (const name of namespaces) {
    const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
    yield stored({ ...object, status: { phase: 'Active' } }, 'kubectl');
  }
  for (let index = 0; index * SERVICES_PER_NODE < all.length; index++) {
    yield node(nodeName(index), kubeletPort);
  }
  yield helmRepository();
  for (const service of all) {
    yield* workloadObjects(service);
    if (service.tool === 'helmrelease') yield* helmReleaseObjects(service);
  }
  // A Helm record's first state is overwritten by its last.
  for (const writes of releaseWrites(fleet, 1)) yield* writes.slice(-2);
}

/**
 * What the controllers write after a commit: for the source, and then for each release. A
 * HelmRelease has its chart from elsewhere, and stays as it is.
 */
export function* releaseWrites(fleet: Fleet, commit: number): Iterable<KubeObject[]> {
  yield [gitRepository(commit), platform(commit)];
  if (fleet.shared.length > 0) yield [sharedRelease(fleet.shared, commit)];
  for (const service of fleet.services) {
    if (service.tool === 'flux') yield [kustomizationOf(service, commit)];
    if (service.tool === 'argocd') yield [applicationOf(service, commit)];
    if (service.tool === 'helm') yield helmRecordsOf(service, commit);
  }
}

function node(name: string, kubeletPort: number): KubeObject {
  const status = {
    conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: DEPLOYED_AT }],
    addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
    daemonEndpoints: { kubeletEndpoint: { Port: kubeletPort } },
  };
  return stored({ apiVersion: 'v1', kind: 'Node', metadata: { name }, status }, 'kubelet');
}
