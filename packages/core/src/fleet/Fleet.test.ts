import { addCluster, judge, newFleet, put, REGISTRY, verdictOf } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { NOW } from '../__testUtils__/time';
import { deployment, merge, object, pod, states, template } from '../__testUtils__/workloads';
import { toRecord } from '../kinds/toRecord';

const { application, fluxCondition, fluxStatus, gitRepository, kustomization, NEW } = releases;
const crashing = (name, rest = {}) =>
  deployment(name, [pod(`${name}-new-a`, states.crashing())], rest);
const applying = (objects, ...rest) => [
  gitRepository(),
  kustomization('apps', objects, ...rest),
  ...objects,
];

describe('unseen is not absent', () => {
  it('names the permission that is lacking, and lets a fault that is seen outrank it', async () => {
    const others = [...crashing('api'), object('apps/v1', 'StatefulSet', 'db')];
    const { fleet, sink, report } = await judge([
      ...applying([others.at(-1)]),
      kustomization('both', others),
      ...others,
    ]);
    sink.cover({ group: 'apps', kind: 'StatefulSet', state: 'forbidden' });
    await fleet.settle();

    expect(report('Kustomization/apps')).toMatchObject({
      status: 'unknown',
      workloads: 'unseen',
      fingerprint: undefined,
    });
    expect(report('Kustomization/apps').diagnosis!.summary).toContain('statefulsets.apps');
    expect(report('Kustomization/both').status).toBe('failing');
    expect(fleet.freshness()[0].gaps).toEqual([
      expect.objectContaining({
        kind: 'StatefulSet',
        rule: expect.stringContaining('statefulsets'),
      }),
    ]);
  });

  it('asks for a custom kind, waits for its first list, and lists a forbidden one as not checked', async () => {
    const { fleet, sink, report } = await judge([
      gitRepository(),
      kustomization('apps', [object('db.example.com/v1', 'Database', 'orders')]),
    ]);
    const wanted = jest.fn();
    sink.onKindWanted(wanted);
    expect([wanted.mock.calls, report('Kustomization/apps').status]).toEqual([
      [[{ group: 'db.example.com', kind: 'Database' }]],
      'unknown',
    ]);

    sink.cover({ group: 'db.example.com', kind: 'Database', state: 'forbidden' });
    await fleet.settle();
    expect(report('Kustomization/apps')).toMatchObject({
      status: 'healthy',
      notChecked: ['Database'],
    });
  });

  describe('a release that waits for one that is out of sight', () => {
    const checking = fluxStatus(fluxCondition('Ready', 'Unknown', 'Progressing'));
    const waitingFor = (...rest) =>
      judge([
        ...applying(crashing('web'), { spec: { wait: true } }, checking, ...rest),
        kustomization('top', [], releases.dependsOn('apps'), releases.WAITING),
      ]);

    it.each([
      ['stale', 'WatchLost'],
      ['forbidden', 'Forbidden'],
      ['pending', 'NotReadYet'],
    ] as const)('is unknown while Pods are %s', async (state, reason) => {
      const { fleet, sink, verdict } = await waitingFor();
      expect(verdict('Kustomization/top')).toMatch(/^blocked /);

      sink.cover({ group: '', kind: 'Pod', state });
      await fleet.settle();
      expect(verdict('Kustomization/top')).toBe(`unknown ${reason} Deployment/web`);
    });

    it('is unknown where that one deploys to a cluster that is not watched', async () => {
      const { verdict } = await waitingFor({
        spec: { kubeConfig: { secretRef: { name: 'far' } } },
      });
      expect(verdict('Kustomization/top')).toBe('unknown DestinationNotWatched Kustomization/apps');
    });

    it('is blocked where that one is also seen to be suspended', async () => {
      const { fleet, sink, verdict } = await waitingFor({ spec: { suspend: true } });
      sink.cover({ group: '', kind: 'Pod', state: 'forbidden' });
      await fleet.settle();
      expect(verdict('Kustomization/top')).toBe('blocked Suspended Kustomization/apps');
    });
  });

  it('does not draw a dependency as missing where its namespace cannot be read', async () => {
    const dependsOn = [{ name: 'gone' }, { name: 'infra', namespace: 'platform' }];
    const apps = merge(releases.kustomization('apps', []), { spec: { dependsOn } });
    const { fleet, sink } = await judge([releases.gitRepository(), apps]);
    const group = 'kustomize.toolkit.fluxcd.io';
    sink.cover({ group, kind: 'Kustomization', namespace: 'platform', state: 'forbidden' });
    await fleet.settle();
    const absent = fleet.graph(fleet.refs()).nodes.filter(({ type }) => type === 'missing');
    expect(Object.fromEntries(absent.map(node => [node.label, node.status]))).toStrictEqual({
      gone: undefined,
      infra: 'unknown',
    });
  });

  it('reports a malformed object, and does not call it missing', async () => {
    const [top, ...rest] = deployment('web');
    const { fleet, verdict } = await judge([
      ...applying([merge(top, { status: { conditions: 'yes' } }), ...rest]),
      kustomization('other'),
    ]);

    expect([verdict('Kustomization/apps'), verdict('Kustomization/other')]).toEqual([
      'unknown NotRead Kustomization/apps',
      'healthy',
    ]);
    expect(fleet.clusters()[0].skipped).toEqual([
      {
        object: 'Deployment/shop/web',
        message: expect.stringContaining('status.conditions is not a list'),
      },
    ]);
  });

  it('judges workloads where they are deployed, and knows nothing while that cluster is down', async () => {
    const fleet = newFleet();
    const destination = { name: null, server: 'https://spoke.example.com:443/' };
    addCluster(fleet, 'hub', [
      application('web', deployment('web'), { spec: { destination } }),
      ...deployment('web'),
    ]);
    const spoke = addCluster(fleet, 'spoke', crashing('web'), {
      aliases: ['https://spoke.example.com'],
      environment: 'production',
    });
    await fleet.settle();
    const report = () => fleet.report('hub:Application/shop/web')!;
    expect(report()).toMatchObject({ destination: 'spoke', environment: 'production' });
    expect(report().diagnosis!.chain.at(-1)).toBe('spoke:Pod/shop/web-new-a');

    spoke.setConnection('unreachable', 'connection refused');
    await fleet.settle();
    expect(verdictOf(report())).toBe('unknown ClusterUnreachable Application/web');

    fleet.removeCluster('spoke');
    await fleet.settle();
    expect(verdictOf(report())).toBe('unknown DestinationNotWatched Application/web');
  });
});

describe('time alone', () => {
  afterEach(() => jest.useRealTimers());

  it('turns a deleted object into a fault once its grace period is over', async () => {
    jest.useFakeTimers({ now: NOW });
    const fleet = newFleet(Date.now);
    const web = deployment('web');
    const sink = addCluster(fleet, 'c', applying(web));
    fleet.start();
    const after = async ms => {
      await jest.advanceTimersByTimeAsync(ms);
      return verdictOf(fleet.report('c:Kustomization/shop/apps'));
    };

    expect(await after(1000)).toBe('healthy');
    sink.remove(toRecord({ name: 'c', kinds: REGISTRY.kinds }, web[0])!);
    expect(await after(29_000)).toBe('progressing ObjectMissing Deployment/web');
    expect(await after(2000)).toBe('failing ObjectMissing Deployment/web');
    fleet.stop();
  });
});

describe('a slice', () => {
  const team = name => ({ spec: { template: { metadata: { labels: { team: name } } } } });
  const objects = [...deployment('api', undefined, team('a')), ...crashing('web', team('b'))];
  const api = { slice: ['c:Deployment/shop/api'] };

  it('is selected by labels, and has a neighbour’s fault only as a note', async () => {
    const failed = fluxCondition(
      'Ready',
      'False',
      'HealthCheckFailed',
      "timeout waiting for: [Deployment/shop/web status: 'InProgress']",
    );
    const { fleet, report } = await judge(
      applying(objects, { spec: { wait: true } }, fluxStatus(failed)),
    );

    expect(fleet.identity('c:Kustomization/shop/apps')!.objects).toContainEqual(
      expect.objectContaining({ ref: api.slice[0], labels: { team: 'a' } }),
    );
    expect(report('Kustomization/apps', api)).toMatchObject({
      status: 'healthy',
      actions: [],
      notes: [expect.stringContaining('Deployment web')],
    });
    expect(report('Kustomization/apps', { slice: ['c:Deployment/shop/web'] }).status).toBe(
      'failing',
    );
  });

  it('shares a fault that stops the apply', async () => {
    const { verdict } = await judge(
      applying(objects, fluxStatus(fluxCondition('Ready', 'False', 'BuildFailed', 'no'))),
    );
    expect(verdict('Kustomization/apps', api)).toBe('failing BuildFailed Kustomization/apps');
  });

  it('shares a rollback, which has undone its change too', async () => {
    const rolledBack = fluxStatus(
      fluxCondition('Ready', 'False', 'RollbackSucceeded'),
      fluxCondition('Released', 'False', 'UpgradeFailed', 'context deadline exceeded'),
    );
    const { verdict } = await judge([
      ...releases.helmRelease('shop', objects, rolledBack),
      ...objects,
    ]);
    expect(verdict('HelmRelease/shop', api)).toBe('failing NotReadyInTime HelmRelease/shop');
  });

  it('changes with its own template, and not with a commit or a neighbour', async () => {
    const { fleet, sink, report } = await judge(applying(objects));
    const state = () => [
      report('Kustomization/apps', api).fingerprint,
      report('Kustomization/apps', api).since,
    ];
    const after = async changed => {
      put(sink, changed);
      await fleet.settle();
      return state();
    };
    const before = state();
    const applied = { status: { lastAppliedRevision: NEW, lastAttemptedRevision: NEW } };

    expect(await after([gitRepository(NEW), kustomization('apps', objects, applied)])).toEqual(
      before,
    );
    expect(
      await after(deployment('web', undefined, { spec: { template: template('web:3') } })),
    ).toEqual(before);
    expect(
      await after(deployment('api', undefined, { spec: { template: template('api:3') } })),
    ).not.toEqual(before);
  });
});

describe('search', () => {
  it.each(['APPS', 'web-new-a', 'web-5d9c7-gone1', 'example.com/web:2', 'aaaaaaa', 'shop/web'])(
    'finds a release by %s',
    async text => {
      const { fleet } = await judge([
        ...applying(deployment('web')),
        releases.helmRecord('other', 1, 'deployed'),
      ]);
      expect([...fleet.search(text)]).toEqual(['c:Kustomization/shop/apps']);
    },
  );

  it('tells whose a Pod is, and refuses another release’s', async () => {
    const { fleet } = await judge([...applying(deployment('web')), ...deployment('api')]);
    expect(fleet.workloadOfPod('c:Kustomization/shop/apps', 'c:Pod/shop/web-new-a')).toBe(
      'c:Deployment/shop/web',
    );
    expect(
      fleet.workloadOfPod('c:Kustomization/shop/apps', 'c:Pod/shop/api-new-a'),
    ).toBeUndefined();
  });
});
