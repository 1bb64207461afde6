import { toRecord } from '../kinds/toRecord';
import { serveFleet } from './serveFleet';

it('calls a cluster synced only when the reader of the changes has all its releases', async () => {
  const { fleet, service } = serveFleet();
  const sink = fleet.addCluster({ name: 'c' });
  for (let index = 0; index < 150; index++) {
    const metadata = { namespace: 'argocd', name: `app${index}` };
    const object = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application', metadata, spec: {} };
    sink.put(toRecord(sink, object)!);
  }
  sink.markSynced();
  await fleet.settle();

  const steps: [number, boolean][] = [];
  for (let step = 0; step < 3; step++) {
    const { releases } = (await service.nextChanges())!;
    steps.push([releases.length, (await service.freshness())[0].synced]);
  }
  expect(steps).toEqual([
    [100, false],
    [50, false],
    [0, true],
  ]);

  const next = service.nextChanges();
  await service.stop();
  expect(await next).toBeUndefined();
});
