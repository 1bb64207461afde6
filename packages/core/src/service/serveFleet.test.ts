import { once } from 'node:events';
import http from 'node:http';
import { addCluster, put } from '../__testUtils__/judge';
import { gitRepository, kustomization } from '../__testUtils__/releases';
import { NOW } from '../__testUtils__/time';
import { deployment, merge, pod, states } from '../__testUtils__/workloads';
import { eventually } from '../inputs/__testUtils__/helpers';
import { toRecord } from '../kinds/toRecord';
import { serveFleet } from './serveFleet';

it('calls a cluster synced only when the reader of the changes has all its releases', async () => {
  const { fleet, service } = serveFleet();
  const sink = fleet.addCluster({ name: 'c' });
  for (let index = 0; index < 450; index++) {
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
    [300, false],
    [150, false],
    [0, true],
  ]);

  const next = service.nextChanges();
  await service.stop();
  expect(await next).toBeUndefined();
});

it('sends an identity again only when more than its status has changed', async () => {
  const { fleet, service } = serveFleet({ clock: () => NOW });
  const objects = deployment('web');
  const sink = addCluster(fleet, 'c', [gitRepository(), kustomization('web', objects), ...objects]);
  const after = async changed => {
    put(sink, changed);
    await fleet.settle();
    const { releases, verdicts } = (await service.nextChanges())!;
    return [releases.length, ...verdicts.flatMap(({ status, causeIds }) => [status, ...causeIds])];
  };

  expect(await after([])).toEqual([1, 'healthy']);
  // The cluster is now synced.
  await service.nextChanges();
  const crashing = deployment('web', [pod('web-new-a', states.crashing())]);
  const failing = ['failing', 'c:Deployment/shop/web#CrashLoopBackOff'];
  expect(await after(crashing)).toEqual([0, ...failing]);
  const labelled = merge(crashing[0], { metadata: { labels: { team: 'a' } } });
  expect(await after([labelled])).toEqual([1, ...failing]);
  await service.stop();
});

it('syncs four clusters at a time, and none that was removed while it waited', async () => {
  const asked = new Set<string>();
  const silent = http.createServer(({ url }) => asked.add(url!.split('/')[1]));
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  const { service } = serveFleet();
  try {
    for (const name of 'abcdefg') {
      const server = `http://127.0.0.1:${(silent.address() as any).port}/${name}`;
      await service.addCluster({ name, aliases: [], source: { type: 'server', server } });
    }
    await service.removeCluster('a');
    await service.start();
    await eventually(() => expect([...asked].sort().join('')).toBe('bcde'));
    await service.removeCluster('f');
    await service.removeCluster('b');
    await eventually(() => expect([...asked].sort().join('')).toBe('bcdeg'));
  } finally {
    await service.stop();
    silent.close();
  }
});
