// Objects go straight into etcd. Through the API server most would take two writes, one of them for
// the status, and 10,000 services would take longer to load than to measure.
import { buffer } from 'node:stream/consumers';
import type { Cluster, KubeObject } from '../../e2e/harness';
import { inParallel } from '../util';
import { splitList } from './protobuf';

interface Entry {
  key: string;
  value: Buffer;
}

/** Each kind's path in the API, and its folder in etcd. */
const BUILT_IN = {
  Deployment: ['/apis/apps/v1/deployments', 'deployments'],
  ReplicaSet: ['/apis/apps/v1/replicasets', 'replicasets'],
  Pod: ['/api/v1/pods', 'pods'],
  Service: ['/api/v1/services', 'services/specs'],
  EndpointSlice: ['/apis/discovery.k8s.io/v1/endpointslices', 'endpointslices'],
  Secret: ['/api/v1/secrets', 'secrets'],
  Event: ['/api/v1/events', 'events'],
};
const FOLDERS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(BUILT_IN).map(([kind, [, folder]]) => [kind, folder])),
  Namespace: 'namespaces',
  Node: 'minions',
  GitRepository: 'source.toolkit.fluxcd.io/gitrepositories',
  HelmRepository: 'source.toolkit.fluxcd.io/helmrepositories',
  HelmChart: 'source.toolkit.fluxcd.io/helmcharts',
  HelmRelease: 'helm.toolkit.fluxcd.io/helmreleases',
  Kustomization: 'kustomize.toolkit.fluxcd.io/kustomizations',
  Application: 'argoproj.io/applications',
};

// Within etcd's limits for one transaction: 128 writes and 1.5 MiB.
const BATCH = { entries: 100, bytes: 1_000_000 };
const WRITERS = 4;

/** Fills a cluster that nobody watches yet. Gives how many objects and bytes of JSON that was. */
export async function loadObjects(
  cluster: Cluster,
  objects: Iterable<KubeObject>,
): Promise<{ objects: number; bytes: number }> {
  const total = { objects: 0, bytes: 0 };
  await inParallel(WRITERS, inBatches(entriesOf(objects)), batch => {
    total.objects += batch.length;
    total.bytes += batch.reduce((sum, { value }) => sum + value.length, 0);
    return write(cluster, batch);
  });
  for (const [kind, [path]] of Object.entries(BUILT_IN)) await toProtobuf(cluster, kind, path);
  return total;
}

/** One revision for each object, as watches expect. The objects of a group keep their order. */
export function updateObjects(cluster: Cluster, groups: Iterable<KubeObject[]>): Promise<void> {
  return inParallel(WRITERS, groups, async objects => {
    for (const entry of entriesOf(objects)) await write(cluster, [entry]);
  });
}

/** The API server reads JSON from etcd too, but more slowly than the protobuf that it writes itself. */
async function toProtobuf(cluster: Cluster, kind: string, path: string): Promise<void> {
  const apiVersion = path.split('/').slice(2, -1).join('/');
  const headers = { accept: 'application/vnd.kubernetes.protobuf' };
  let token = '';
  do {
    const query = new URLSearchParams({ limit: '2000', continue: token });
    const answer = await buffer(
      await cluster.api.open('GET', `${path}?${query}`, undefined, headers),
    );
    const { objects, continueToken } = splitList(answer, { apiVersion, kind });
    const entries = objects.map(object => ({ key: keyOf(kind, object), value: object.bytes }));
    await inParallel(WRITERS, inBatches(entries), batch => write(cluster, batch));
    token = continueToken;
  } while (token);
}

function keyOf(kind: string, { namespace, name }: { namespace?: string; name: string }): string {
  return ['/registry', FOLDERS[kind], namespace, name].filter(Boolean).join('/');
}

function* entriesOf(objects: Iterable<KubeObject>): Iterable<Entry> {
  for (const object of objects) {
    yield { key: keyOf(object.kind, object.metadata), value: Buffer.from(JSON.stringify(object)) };
  }
}

function* inBatches(entries: Iterable<Entry>): Iterable<Entry[]> {
  let [batch, bytes]: [Entry[], number] = [[], 0];
  for (const entry of entries) {
    batch.push(entry);
    bytes += entry.value.length;
    if (batch.length < BATCH.entries && bytes < BATCH.bytes) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function write(cluster: Cluster, entries: Entry[]): Promise<void> {
  const success = entries.map(({ key, value }) => ({
    requestPut: { key: btoa(key), value: value.toString('base64') },
  }));
  const request = { method: 'POST', body: JSON.stringify({ success }) };
  const response = await fetch(`${cluster.etcdUrl}/v3/kv/txn`, request);
  const answer = await response.text();
  if (!response.ok) throw new Error(`etcd refused ${entries[0].key}: ${answer}`);
}
