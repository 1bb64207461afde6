import { deployment, pod, states } from '../__testUtils__/workloads';
import { toRecord } from '../kinds/toRecord';
import { Fleet } from './Fleet';

const [KEPT, GONE] = ['c:Application/argocd/kept', 'c:Application/argocd/gone'];
const APPLICATIONS = { group: 'argoproj.io', kind: 'Application' };
const DEPLOYMENTS = { group: 'apps', kind: 'Deployment' };
const SERVICES = { group: 'serving.knative.dev', kind: 'Service' };

async function restarted(lastKnown = [KEPT, GONE]) {
  const fleet = new Fleet();
  const sink = fleet.addCluster({ name: 'c' }, lastKnown);
  sink.kinds.all.forEach(({ group, kind }) => sink.cover({ group, kind, state: 'current' }));
  sink.cover({ ...SERVICES, state: 'current' });
  const object = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { namespace: 'argocd', name: 'kept' },
    spec: { destination: { name: 'in-cluster' } },
    status: {
      resources: [DEPLOYMENTS, SERVICES].map(kind => ({
        ...kind,
        namespace: 'shop',
        name: 'web',
        status: 'Synced',
      })),
    },
  };
  sink.put(toRecord(sink, object)!);
  const reasons = async () => {
    await fleet.settle();
    return [KEPT, GONE].map(ref => fleet.report(ref)?.diagnosis?.reason);
  };
  return { fleet, sink, reasons };
}

it('keeps the releases of a stopped watcher as stale, until their cluster is read', async () => {
  const { fleet, sink, reasons } = await restarted();
  expect(await reasons()).toEqual(['WatcherLost', 'WatcherLost']);
  expect([fleet.status(KEPT), fleet.identity(KEPT)]).toEqual(['unknown', undefined]);

  sink.markSynced();
  expect(await reasons()).not.toContain('WatcherLost');
  expect([...fleet.refs()]).toEqual([KEPT]);
  expect(fleet.identity(KEPT)?.name).toBe('kept');
});

it('keeps them while the cluster does not answer, and drops them with it', async () => {
  const { fleet, sink, reasons } = await restarted();
  sink.setConnection('unreachable', 'refused');
  sink.markSynced();
  expect(await reasons()).toEqual(['ClusterUnreachable', 'ClusterUnreachable']);

  fleet.removeCluster('c');
  expect(await reasons()).toEqual([undefined, undefined]);
});

it('keeps them while their kind fails to list, and reports the gap', async () => {
  const { fleet, sink, reasons } = await restarted();
  sink.cover({ ...APPLICATIONS, state: 'pending', message: 'conversion webhook failed' });
  sink.markSynced();
  expect(await reasons()).toEqual(['NotReadYet', 'NotReadYet']);
  expect(fleet.freshness()[0].gaps).toMatchObject([{ ...APPLICATIONS, state: 'stale' }]);

  sink.cover({ ...APPLICATIONS, state: 'current' });
  await fleet.settle();
  expect([...fleet.refs()]).toEqual([KEPT]);
});

it.each([
  ['', 'Secret'],
  ['apps', 'DaemonSet'],
])('keeps a plain Helm release while %s/%s fails to list', async (group, kind) => {
  const { fleet, sink } = await restarted(['c:Helm/shop/web']);
  sink.cover({ group, kind, state: 'pending', message: 'timeout' });
  sink.markSynced();
  await fleet.settle();
  expect(fleet.status('c:Helm/shop/web')).toBe('unknown');
});

it('gives no identity without the objects that entities claim a release by', async () => {
  const { fleet, sink } = await restarted();
  for (const kind of [DEPLOYMENTS, SERVICES]) sink.cover({ ...kind, state: 'pending' });
  sink.markSynced();
  await fleet.settle();
  expect([[...fleet.refs()], fleet.identity(KEPT)]).toEqual([[KEPT], undefined]);

  sink.cover({ ...DEPLOYMENTS, state: 'current' });
  deployment('web', [pod('web-1', states.ready)]).forEach(each => sink.put(toRecord(sink, each)!));
  await fleet.settle();
  expect(fleet.identity(KEPT)).toBeUndefined();

  sink.cover({ ...SERVICES, state: 'current' });
  await fleet.settle();
  expect(fleet.identity(KEPT)?.name).toBe('kept');
});
