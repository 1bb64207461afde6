import { mockServices } from '@backstage/backend-test-utils';
import { createConnection } from '@gitops-health/core';
import { clusterSchema } from '../config/schema';
import { WorkerStoppedError } from '../fleet/FleetThread';
import { LocatedClusters } from './LocatedClusters';

const located = (name: string, provider = 'aws', url = 'https://127.0.0.1:1') => ({
  name,
  url,
  authMetadata: { 'kubernetes.io/auth-provider': provider },
});

/** The registry only notes what it is told, so nothing is contacted. */
async function start(entries: object[] = [], hasLocator = true) {
  const clusters = new Map<string, { settings: any; problem?: string; read?: any }>();
  const registry = {
    add: jest.fn(async (settings, { source, credentials }) =>
      clusters.set(settings.name, { settings, read: createConnection({ ...source, credentials }) }),
    ),
    reportUnusable: (settings: any, problem: string) =>
      clusters.set(settings.name, { settings, problem }),
    remove: async (name: string) => clusters.delete(name),
    settings: (name: string) => clusters.get(name)?.settings,
  };
  const getClusters = jest.fn();
  const getCredential = jest.fn();
  const locator: any = { clusterSupplier: { getClusters }, authStrategy: { getCredential } };
  const configured = entries.map(entry => clusterSchema.parse(entry));
  const follower = new LocatedClusters({
    locator: hasLocator ? locator : undefined,
    configured,
    registry: registry as any,
    auth: mockServices.auth(),
    logger: mockServices.logger.mock(),
  });
  const give = (...details: object[]) => {
    getClusters.mockResolvedValue(details);
    return follower.refresh();
  };
  return { clusters, registry, follower, getClusters, getCredential, give };
}

describe('LocatedClusters', () => {
  it('watches each under a short name, with the settings of its entry, unless it is switched off', async () => {
    const { clusters, give } = await start([
      { name: 'prod', locatedAs: 'Production EU', environment: 'production' },
      { name: 'lab', enabled: false },
    ]);
    await give(located('arn:aws:eks:eu-1:1:cluster/dev'), located('Production EU'), located('lab'));
    expect([...clusters].map(([name, { settings }]) => [name, settings.environment])).toEqual([
      ['dev', undefined],
      ['prod', 'production'],
    ]);
  });

  it('keeps a credential for three minutes, or until it is refused or its settings change', async () => {
    const { clusters, give, getCredential } = await start();
    let issued = 0;
    getCredential.mockImplementation(async () => ({ type: 'bearer token', token: `${++issued}` }));
    const sent = async (refused = false) =>
      ((await clusters.get('a')!.read!.authorize(refused)).headers as any).Authorization;
    for (let request = 0; request < 10; request++) {
      await give(located('a'));
      expect(await sent()).toBe('Bearer 1');
    }
    expect([await sent(true), await sent()]).toEqual(['Bearer 2', 'Bearer 2']);

    const { authMetadata, ...rest } = located('a');
    await give({
      ...rest,
      authMetadata: { ...authMetadata, 'kubernetes.io/aws-assume-role': 'b' },
    });
    expect(await sent()).toBe('Bearer 3');

    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 180_000);
    expect(await sent()).toBe('Bearer 4');
    clock.mockRestore();
  });

  it('adds a cluster again if the worker thread ended meanwhile', async () => {
    const { clusters, registry, give } = await start();
    registry.add.mockRejectedValueOnce(new WorkerStoppedError());
    await give(located('a'));
    await give(located('a'));
    expect(clusters.get('a')?.read).toBeDefined();
  });

  it('reports what cannot be watched, and watches the rest', async () => {
    const { clusters, give } = await start([{ name: 'typo' }]);
    await give(located('sso', 'oidc'), located('odd', 'aws', 'not a URL'), located('fine'));
    expect(Object.fromEntries([...clusters].map(([name, one]) => [name, one.problem]))).toEqual({
      sso: expect.stringContaining('"oidc" needs a signed-in user'),
      odd: expect.stringContaining('must be a URL'),
      fine: undefined,
      typo: expect.stringContaining('gives no cluster of this name'),
    });
    await give(located('typo'));
    expect(clusters.get('typo')?.read).toBeDefined();
  });

  it('says so where the Kubernetes backend is not installed', async () => {
    const { clusters, follower } = await start([{ name: 'a' }], false);
    await follower.refresh();
    expect(clusters.get('a')?.problem).toContain('not installed');
  });

  it('connects again only when the address changes', async () => {
    const { clusters, registry, give } = await start();
    await give(located('a'));
    await give(located('a'));
    expect(registry.add).toHaveBeenCalledTimes(1);
    await give(located('a', 'aws', 'https://127.0.0.1:2'));
    expect(clusters.get('a')?.read?.server).toBe('https://127.0.0.1:2');
  });

  it('keeps a cluster while the locators fail, and drops one that they leave out three times', async () => {
    const { clusters, give, getClusters, follower } = await start();
    await give(located('a'));
    getClusters.mockRejectedValue(new Error('the catalog is down'));
    for (let round = 0; round < 5; round++) await follower.refresh();
    await give();
    await give();
    expect(clusters.has('a')).toBe(true);
    await give();
    expect(clusters.has('a')).toBe(false);
  });
});
