import { ConfigReader } from '@backstage/config';
import { readSettings } from './readSettings';

const read = (gitopsHealth: any, rest: object = {}) =>
  readSettings(new ConfigReader({ gitopsHealth, ...rest }));

const dump = { name: 'a', dump: { path: 'x' } };
const live = { name: 'a', kubeconfig: {} };

describe('readSettings', () => {
  it('keeps writes off and confirmation on by default', () => {
    expect(readSettings(new ConfigReader({}))).toMatchObject({
      clusters: [],
      writes: { enabled: false },
      logs: { requireClusterConfirmation: true },
      serviceAccess: { logs: [], writes: [] },
      permissionsEnabled: false,
    });
  });

  it('reads durations in the forms of Backstage, and the strings of environment variables', () => {
    const settings = read({
      grace: { startup: '90s', scheduling: { minutes: 10 }, source: 'PT1H', crashLoop: '0s' },
      writes: { enabled: 'true' },
      history: { maxEntriesPerRelease: '20' },
      clusters: [{ name: 'a', dump: { path: 'x', time: '2026-01-01T02:00:00+02:00' } }],
    });
    expect(settings.grace).toEqual({
      startup: 90_000,
      scheduling: 600_000,
      source: 3_600_000,
      crashLoop: 0,
    });
    expect(settings.writes.enabled).toBe(true);
    expect(settings.history.maxEntriesPerRelease).toBe(20);
    expect(settings.clusters[0].dump?.time).toBe(Date.parse('2026-01-01T00:00:00Z'));
  });

  it.each([
    ['gitopsHealth.cluster: is not a known', { cluster: [] }],
    ['gitopsHealth.clusters[0].helmRecord: is not', { clusters: [{ ...live, helmRecord: true }] }],
    ["gitopsHealth.role: 'api' needs PostgreSQL", { role: 'api' }],
    ['gitopsHealth.clusters: ', { clusters: { name: 'a' } }],
    ['gitopsHealth.clusters[0].name: must have no', { clusters: [{ ...live, name: 'a:b' }] }],
    ['gitopsHealth.clusters[0].name: ', { clusters: [{ kubeconfig: {} }] }],
    ['gitopsHealth.clusters[1].name: another', { clusters: [live, dump] }],
    ['gitopsHealth.clusters[0]: may have only one', { clusters: [{ ...live, ...dump }] }],
    ['gitopsHealth.clusters[0]: needs kubeconfig', { clusters: [{ name: 'a' }] }],
    ['clusters[0].namespaces: must name', { clusters: [{ ...live, namespaces: [] }] }],
    ['clusters[0].namespaces[0]: must be', { clusters: [{ ...live, namespaces: ['../x'] }] }],
    ['clusters[0].namespaces: does not apply', { clusters: [{ ...dump, namespaces: ['x'] }] }],
    ['clusters[0].helmRecords: must be', { clusters: [{ ...live, helmRecords: 'all' }] }],
    ['clusters[0].dump.time: ', { clusters: [{ name: 'a', dump: { path: 'x', time: 'noon' } }] }],
    [
      "clusters[0].environment: 'prod' is not",
      { environments: ['production'], clusters: [{ ...live, environment: 'prod' }] },
    ],
    ['notifications.environments[0]: ', { notifications: { environments: ['prod'] } }],
    ['gitopsHealth.grace.startup: must be a duration', { grace: { startup: 120 } }],
    ['gitopsHealth.grace.startup: must be a duration', { grace: { startup: '-1m' } }],
    ['gitopsHealth.grace.pull: is not a known', { grace: { pull: '1m' } }],
    ['gitopsHealth.writes.enabled: must be true or false', { writes: { enabled: 'perhaps' } }],
    ['links.flux.url: must be an http', { links: { flux: { title: 'x', url: 'data:x' } } }],
    ['links.flux.url: may contain', { links: { flux: { title: 'x', url: 'https://x/{app}' } } }],
    ['catalog.refreshInterval: must be a second', { catalog: { refreshInterval: '1ms' } }],
    ['history.maxAge: must be an hour', { history: { maxAge: '5m' } }],
  ])('fails with "%s"', (message, gitopsHealth) => {
    expect(() => read(gitopsHealth)).toThrow(message);
  });

  it('names every wrong key at once, and never a secret', () => {
    const writeCredential = { token: 'top-secret', tokenFile: 'x' };
    const attempt = () => read({ colour: 'red', clusters: [{ ...live, writeCredential }] });
    expect(attempt).toThrow(/gitopsHealth\.colour/);
    expect(attempt).toThrow(/clusters\[0\]\.writeCredential: must have exactly one/);
    expect(attempt).not.toThrow(/top-secret/);
  });

  it('takes an entry without a source where clusters are located', () => {
    const kubernetes = { clusterLocatorMethods: [] };
    expect(read({ clusters: [{ name: 'a' }] }, { kubernetes }).clusters).toHaveLength(1);
    expect(() =>
      read({ clusters: [{ name: 'a' }], locatedClusters: false }, { kubernetes }),
    ).toThrow('needs kubeconfig');
  });

  it('ignores the annotations that the installed peers ignore', () => {
    expect(read({}).peers).toMatchObject({ argoAppNamespace: true, kubernetesCluster: true });
    const kubernetes = { serviceLocatorMethod: { type: 'multiTenant' } };
    expect(read({}, { argocd: { baseUrl: 'x' }, kubernetes }).peers).toMatchObject({
      argoAppNamespace: false,
      kubernetesCluster: false,
    });
    expect(read({}, { argocd: { namespacedApps: true } }).peers.argoAppNamespace).toBe(true);
  });
});
