import type { KubeObject } from '../../e2e/harness';
import { applicationOf } from './argocd';
import { gitRepository, kustomizationOf, platform } from './flux';
import { helmRecordsOf } from './helm';
import { nodeName } from './pods';
import { DEPLOYED_AT, type Service, SERVICES_PER_NODE } from './services';
import { stored } from './stored';
import { workloadObjects } from './workloads';

/** Every object of a cluster that runs these services, at commit 1. */
export function* clusterObjects(services: Service[], kubeletPort = 0): Iterable<KubeObject> {
  const namespaces = new Set(['flux-system', 'argocd', ...services.map(each => each.namespace)]);
  for (const name of namespaces) {
    const object = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
    yield stored({ ...object, status: { phase: 'Active' } }, 'kubectl');
  }
  for (let index = 0; index * SERVICES_PER_NODE < services.length; index++) {
    yield node(nodeName(index), kubeletPort);
  }
  for (const service of services) yield* workloadObjects(service);
  // A Helm record's first state is overwritten by its last.
  for (const writes of releaseWrites(services, 1)) yield* writes.slice(-2);
}

/** What the controllers write after a commit: for the source, and then for each release. */
export function* releaseWrites(services: Service[], commit: number): Iterable<KubeObject[]> {
  yield [gitRepository(commit), platform(commit)];
  for (const service of services) {
    if (service.tool === 'flux') yield [kustomizationOf(service, commit)];
    else if (service.tool === 'argocd') yield [applicationOf(service, commit)];
    else yield helmRecordsOf(service, commit);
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
