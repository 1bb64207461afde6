import { judge } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { ago } from '../__testUtils__/time';
import {
  condition,
  deployment,
  FAILED_JOB,
  job,
  merge,
  object,
  pod,
  states,
} from '../__testUtils__/workloads';

const {
  application,
  dependsOn,
  fluxCondition,
  fluxStatus,
  gitRepository,
  helmRecord,
  helmRelease,
} = releases;
const { kustomization, notReady, NEW, OLD, OUT_OF_SYNC, resource, syncing, WAITING } = releases;

const crashing = (name = 'web', rest = {}) =>
  deployment(name, [pod(`${name}-new-a`, states.crashing())], rest);

describe('Flux', () => {
  it.each([
    ['has looked at the newest revision', 'sha256:1234567', [], 'succeeded'],
    ['has yet to look at it', 'sha256:0000000', [], 'pending'],
    ['is being stored', 'sha256:1234567', [condition('ArtifactOutdated', 'True')], 'pending'],
  ])('a HelmRelease whose chart %s', async (_, seen, conditions, phase) => {
    const [release, chart, repository] = helmRelease('web');
    const status = {
      observedSourceArtifactRevision: seen,
      conditions: [...chart.status.conditions, ...conditions],
    };
    const { report } = await judge([release, merge(chart, { status }), repository]);
    expect(report('HelmRelease/web')).toMatchObject({ status: 'healthy', attempt: { phase } });
  });

  const unreachable = since =>
    gitRepository(OLD, notReady('GitOperationFailed', 'dial tcp: i/o timeout', since));

  it('says nothing of a source’s blip, and makes one cause of a lasting failure', async () => {
    const consumers = [kustomization('a'), kustomization('b')];
    const blip = await judge([unreachable('4m'), ...consumers]);
    const lasting = await judge([unreachable('6m'), ...consumers]);

    expect([blip.verdict('Kustomization/a'), blip.fleet.findings()]).toEqual(['healthy', []]);
    expect(lasting.report('Kustomization/a').diagnosis).toMatchObject({
      status: 'outdated',
      shared: { type: 'host', name: 'git.example.com' },
      holdsUp: { count: 1, releases: ['c:Kustomization/shop/b'] },
    });
    expect(lasting.findings('stale-artifact')).toEqual([
      expect.objectContaining({ releases: ['c:Kustomization/shop/a', 'c:Kustomization/shop/b'] }),
    ]);
  });

  it('does not block on a dependency whose Pods crash but which Flux does not wait for', async () => {
    const web = crashing();
    const { verdict } = await judge([
      gitRepository(NEW),
      ...web,
      kustomization('base', web),
      kustomization('top', [], dependsOn('base'), WAITING),
    ]);
    expect(verdict('Kustomization/top')).toBe('progressing WaitingForDependency Kustomization/top');
  });

  it('keeps a failure standing while the same revision is retried', async () => {
    const history = [
      {
        lastReconciledStatus: 'BuildFailed',
        firstReconciled: ago('3h'),
        metadata: { revision: OLD },
      },
    ];
    const retrying = merge(fluxStatus(fluxCondition('Ready', 'Unknown', 'Progressing', '', '1s')), {
      status: { history },
    });
    const { report } = await judge([gitRepository(), kustomization('apps', [], retrying)]);
    expect(report('Kustomization/apps')).toMatchObject({
      status: 'failing',
      since: '2026-06-10T09:00:00Z',
    });
  });

  it('goes by Flux’s verdict where it has a readyExpr', async () => {
    const withExpression = { spec: { dependsOn: [{ name: 'base', readyExpr: 'true' }] } };
    const base = kustomization('base', [], notReady('BuildFailed', 'no'));
    const refused = notReady(
      'DependencyNotReady',
      "dependency 'shop/base' is not ready according to readyExpr eval",
    );
    const { verdict } = await judge([
      gitRepository(),
      base,
      kustomization('passes', [], withExpression),
      kustomization('waits', [], withExpression, refused),
    ]);

    expect(verdict('Kustomization/passes')).toBe('healthy');
    expect(verdict('Kustomization/waits')).toBe('blocked BuildFailed Kustomization/base');
  });

  it('goes by Flux’s verdict where it has healthCheckExprs', async () => {
    const database = status =>
      object('db.example.com/v1', 'Database', 'orders', {
        status: { conditions: [condition('Ready', status)] },
      });
    const spec = {
      wait: true,
      healthCheckExprs: [{ apiVersion: 'db.example.com/v1', kind: 'Database' }],
    };
    const failed = notReady(
      'HealthCheckFailed',
      "timeout waiting for: [Database/shop/orders status: 'InProgress']",
    );
    const verdictWith = async (one, ...rest) =>
      (await judge([gitRepository(), one, kustomization('db', [one], { spec }, ...rest)])).verdict(
        'Kustomization/db',
      );

    expect(await verdictWith(database('False'))).toBe('healthy');
    expect(await verdictWith(database('True'), failed)).toBe(
      'failing HealthCheckFailed Database/orders',
    );
  });

  it('finds the deadlock of a parent that waits for a child that depends on it', async () => {
    const child = kustomization('child', [], dependsOn('parent'), WAITING);
    const failed = notReady(
      'HealthCheckFailed',
      "timeout waiting for: [Kustomization/shop/child status: 'InProgress']",
    );
    const { verdict, findings } = await judge([
      gitRepository(),
      child,
      kustomization('parent', [child], { spec: { wait: true } }, failed),
    ]);

    expect(verdict('Kustomization/parent')).toBe('blocked DependencyCycle Kustomization/child');
    expect(findings('dependency-cycle')).toHaveLength(2);
  });

  it('makes a controller that is down the one cause of all that it serves', async () => {
    const controller = crashing('kustomize-controller', {
      metadata: { labels: { 'app.kubernetes.io/component': 'kustomize-controller' } },
    });
    const { fleet, verdict } = await judge([
      gitRepository(),
      kustomization('a'),
      kustomization('b'),
      ...helmRelease('chart'),
      ...controller,
    ]);

    expect(verdict('Kustomization/a')).toBe(
      'outdated ControllerDown Pod/kustomize-controller-new-a',
    );
    expect(fleet.brief('c:Kustomization/shop/b')!.causeId).toBe(
      fleet.brief('c:Kustomization/shop/a')!.causeId,
    );
    expect(verdict('HelmRelease/chart')).toBe('healthy');
  });

  it('follows a HelmRelease’s failed hook to its Pod, and offers the retry', async () => {
    const message =
      'Helm upgrade failed for release shop/web with chart web@1.0.0: pre-upgrade hooks failed: job migrate failed: BackoffLimitExceeded';
    const failed = fluxStatus(
      fluxCondition('Ready', 'False', 'UpgradeFailed', message),
      fluxCondition('Released', 'False', 'UpgradeFailed', message),
      fluxCondition('Stalled', 'True', 'RetriesExceeded'),
    );
    const { report, verdict } = await judge([
      ...helmRelease('web', [], failed),
      ...job('migrate', [pod('migrate-a', states.exited(1))], FAILED_JOB),
    ]);

    expect(verdict('HelmRelease/web')).toBe('failing JobFailed Pod/migrate-a');
    expect(report('HelmRelease/web').diagnosis).toMatchObject({
      action: { name: 'retry' },
      advice: expect.stringContaining('out of retries'),
      others: [],
    });
  });
});

describe('Argo CD', () => {
  const project = (...syncWindows) =>
    object('argoproj.io/v1alpha1', 'AppProject', 'default', { spec: { syncWindows } });
  const window = (kind, schedule, duration, rest = {}) => ({
    kind,
    schedule,
    duration,
    applications: ['w*'],
    ...rest,
  });

  it.each([
    ['an active deny window', [window('deny', '0 11 * * *', '2h')], '2026-06-10T13:00:00Z'],
    [
      'deny windows that follow each other',
      [window('deny', '0 11 * * *', '2h'), window('deny', '30 12 * * *', '3h')],
      '2026-06-10T15:30:00Z',
    ],
    [
      'an allow window in another time zone',
      [window('allow', '0 22 * * *', '1h', { timeZone: 'Europe/Berlin' })],
      '2026-06-10T20:00:00Z',
    ],
  ])('is suspended by %s, and says until when', async (_, windows, until) => {
    const { report } = await judge([application('web', [], OUT_OF_SYNC), project(...windows)]);
    expect(report('Application/web').diagnosis).toMatchObject({ status: 'suspended', until });
  });

  it.each([
    ['that is over', window('deny', '0 9 * * *', '2h')],
    ['for other Applications', window('deny', '0 11 * * *', '2h', { applications: ['api'] })],
  ])('is not held by a window %s', async (_, one) => {
    expect(
      (await judge([application('web', [], OUT_OF_SYNC), project(one)])).report('Application/web')
        .status,
    ).toBe('progressing');
  });

  const comparison = (message, since = '1h') => ({
    status: {
      sync: { status: 'Unknown' },
      conditions: [{ type: 'ComparisonError', message, lastTransitionTime: ago(since) }],
    },
  });
  const gitDown = 'failed to list refs: Get "https://git.example.com/fleet": dial tcp: i/o timeout';

  it.each([
    ['a Git host that has just gone', comparison(gitDown, '1m'), 'healthy'],
    ['a Git host that stays away', comparison(gitDown), 'outdated SourceFailed Application/web'],
    [
      'a destination that it cannot read',
      comparison('Failed to load live state: connection refused'),
      'unknown DestinationUnreachable Application/web',
    ],
  ])('tells %s from broken manifests', async (_, rest, expected) => {
    expect((await judge([application('web', [], rest)])).verdict('Application/web')).toBe(expected);
  });

  it('finds a sync that waits for a claim that only a later wave would bind', async () => {
    const claim = object('v1', 'PersistentVolumeClaim', 'data', { status: { phase: 'Pending' } });
    const waiting = syncing('waiting for healthy state of /PersistentVolumeClaim/data', [
      resource(claim, { hookPhase: 'Running' }),
    ]);
    const { verdict, findings } = await judge([claim, application('web', [claim], waiting)]);

    expect(verdict('Application/web')).toBe('failing SyncStuck PersistentVolumeClaim/data');
    expect(findings('stuck-sync')).toEqual([
      expect.objectContaining({ action: { name: 'terminate', release: 'c:Application/shop/web' } }),
    ]);
  });

  it('finds a Pod that needs a Secret of a later wave', async () => {
    const web = deployment('web', [
      pod('web-new-a', states.waiting('CreateContainerConfigError', 'secret "env" not found')),
    ]);
    const secret = object('v1', 'Secret', 'env', releases.inWave(1));
    const waiting = syncing('waiting for healthy state of apps/Deployment/web', [
      resource(web[0], { hookPhase: 'Running' }),
    ]);
    const { report } = await judge([...web, application('web', [...web, secret], waiting)]);
    expect(report('Application/web').diagnosis!.advice).toMatch(
      /^Move Secret shop\/env to wave 0 or earlier/,
    );
  });

  it('does not blame a new sync for the failed hook Job of the last one', async () => {
    const old = job('migrate', [pod('migrate-a', states.exited(1))], FAILED_JOB);
    const fresh = syncing(
      'waiting for completion of hook batch/Job/migrate',
      [resource(old[0], { hookType: 'PreSync', hookPhase: 'Running' })],
      '2s',
    );
    expect(
      (await judge([...old, application('web', [], fresh)])).report('Application/web').status,
    ).toBe('progressing');
  });

  it('blocks a child whose change waits behind a broken wave, and leaves its unchanged sibling well', async () => {
    const db = crashing('db');
    const first = application('db', db, { status: { health: { status: 'Progressing' } } });
    const [changed, same] = ['api', 'docs'].map(name => application(name, [], releases.inWave(1)));
    const waiting = syncing('waiting for healthy state of argoproj.io/Application/db', [
      resource(first, { hookPhase: 'Running' }),
    ]);
    const resources = [resource(first), resource(changed, { status: 'OutOfSync' }), resource(same)];
    const { verdict } = await judge([
      ...db,
      first,
      changed,
      same,
      application('root', [], waiting, { status: { resources } }),
    ]);

    expect(verdict('Application/api')).toBe('blocked CrashLoopBackOff Pod/db-new-a');
    expect(verdict('Application/docs')).toBe('healthy');
  });
});

describe('Helm', () => {
  const annotated = objects => [
    merge(objects[0], releases.ofHelmRelease('web')),
    ...objects.slice(1),
  ];

  it('is judged by its workloads where its records are not visible, and says so', async () => {
    const { report } = await judge(annotated(crashing()));
    expect(report('Helm/web')).toMatchObject({
      status: 'failing',
      notes: [expect.stringContaining('only its workloads are checked')],
    });
  });

  it('is not also a plain release where a HelmRelease manages it', async () => {
    const web = annotated(deployment('web'));
    const { fleet } = await judge([
      ...web,
      helmRecord('web', 1, 'deployed', web),
      ...helmRelease('web', web),
    ]);
    expect([...fleet.refs()]).toEqual(['c:HelmRelease/shop/web']);
  });

  it('is judged by its highest revision, compared as a number', async () => {
    const { verdict } = await judge([
      helmRecord('web', 9, 'deployed'),
      helmRecord('web', 10, 'pending-upgrade'),
    ]);
    expect(verdict('Helm/web')).toBe('failing StuckPending Helm/web');
  });

  it('may be pending for long while a hook runs', async () => {
    const hooks = [
      { kind: 'Job', name: 'migrate', events: ['pre-upgrade'], last_run: { phase: 'Running' } },
    ];
    const { verdict } = await judge([
      helmRecord('web', 2, 'pending-upgrade', [], { hooks }),
      ...job('migrate', [pod('migrate-a')]),
    ]);
    expect(verdict('Helm/web')).toBe('progressing JobRunning Job/migrate');
  });

  it('refuses a record that unpacks to too much, and still tells its status', async () => {
    const { report } = await judge([
      helmRecord('web', 1, 'failed', [], { padding: ' '.repeat(33 * 2 ** 20) }),
    ]);
    expect(report('Helm/web')).toMatchObject({
      status: 'failing',
      notes: [expect.stringContaining('more than 32 MiB')],
    });
  });
});
