import { createMockDirectory, mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { component, ID } from '../__testUtils__/company';
import { application, workload } from '../__testUtils__/objects';
import { eventually, startPlugin } from '../__testUtils__/startPlugin';
import { workers } from '../__testUtils__/startWorker';
import { openFleet } from './openFleet';

const dumps = createMockDirectory({
  content: { 'c.json': JSON.stringify(application('web', [])) },
});

it.each([
  [{ group: 'a.io', kind: 'A', type: 'B', status: 'maybe' }, 'gitopsHealth.conditions: [0].status'],
  [
    { group: 'apps', kind: 'Deployment', type: 'B', status: false },
    'B of apps/Deployment cannot be used',
  ],
])('gives the configured conditions to the fleet, which refuses %j', async (row, message) => {
  const setup = { role: 'standalone', id: '', grace: {}, conditions: [row], extensions: [] };
  await expect(openFleet(setup, {}, mockServices.logger.mock())).rejects.toThrow(message);
});

it('tells of the releases of a removed cluster, also if the worker ends first', async () => {
  const setup = { role: 'standalone', id: '', grace: {}, conditions: [], extensions: [] };
  const fleet = await openFleet(setup, {}, mockServices.logger.mock());
  try {
    const source = { type: 'dump', path: dumps.path };
    await fleet.addCluster({ name: 'c', aliases: [], source });
    await fleet.start();
    const refs = (await fleet.nextChanges()).releases.map(({ ref }) => ref);
    expect(refs).not.toEqual([]);
    await fleet.removeCluster('c');
    await workers.at(-1).terminate();
    expect((await fleet.nextChanges()).removed).toEqual(refs);
  } finally {
    await fleet.stop();
  }
});

it('gives the same answers from each new worker', async () => {
  const web = workload('shop/web', { crashes: true, labels: { [ID]: 'web' } });
  const plugin = await startPlugin({
    clusters: { production: [...web, application('web', web)] },
    features: [catalogServiceMock.factory({ entities: [component('web', { [ID]: 'web' })] })],
  });
  const answer = async () => {
    const body = await plugin.entity('web');
    // Git is read in the background.
    delete body.releases[0].diagnosis.change;
    return body;
  };
  try {
    const before = await eventually(answer);
    expect(before.status).toBe('failing');
    for (let deaths = 0; deaths < 2; deaths++) {
      const count = workers.length;
      await workers[count - 1].terminate();
      expect(await answer()).toEqual(before);
      expect(workers).toHaveLength(count + 1);
    }
  } finally {
    await plugin.stop();
  }
}, 60_000);
