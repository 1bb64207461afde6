import { toRecord } from '../kinds/toRecord';
import { Fleet } from './Fleet';

const [KEPT, GONE] = ['c:Application/argocd/kept', 'c:Application/argocd/gone'];

async function restarted() {
  const fleet = new Fleet();
  const sink = fleet.addCluster({ name: 'c' }, [KEPT, GONE]);
  const metadata = { namespace: 'argocd', name: 'kept' };
  const object = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application', metadata, spec: {} };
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
