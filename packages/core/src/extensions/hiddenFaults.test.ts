// Faults that the tool's own summary hides, and states that look like faults and are none.
import { judge } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { ago, NOW } from '../__testUtils__/time';
import {
  condition,
  deployment,
  job,
  object,
  pod,
  states,
  warning,
} from '../__testUtils__/workloads';

const { application, fluxCondition, fluxStatus, gitRepository, helmRecord, helmRelease } = releases;
const { kustomization, notReady, OLD, resource, syncing } = releases;
const verdict = async (name, ...objects) => (await judge(objects.flat())).verdict(name);

describe('Flux', () => {
  it('keeps a rollback failing while Ready speaks of a dependency', async () => {
    const status = fluxStatus(
      fluxCondition('Ready', 'False', 'DependencyNotReady'),
      fluxCondition('Released', 'False', 'UpgradeFailed', 'context deadline exceeded'),
      fluxCondition('Remediated', 'True', 'RollbackSucceeded'),
    );
    const { report } = await judge(
      helmRelease('web', [], status, { status: { upgradeFailures: 2 } }),
    );
    expect(report('HelmRelease/web')).toMatchObject({
      status: 'failing',
      attempt: { phase: 'rolled-back' },
    });
  });

  it.each([
    ['one back-off', ['1m', '16m', '28m', '34m', '37m'], 'outdated'],
    ['two blips', ['60s', '63s', '65s', '12m', '12m3s'], 'healthy'],
  ])('dates a source whose message keeps changing by its events: %s', async (_, times, status) => {
    const source = gitRepository(OLD, {
      ...notReady('GitOperationFailed', 'connection reset', '1m'),
      spec: { interval: '10m' },
    });
    const events = times.map(time => warning(source, 'GitOperationFailed', `port ${time}`, time));
    expect(
      (await judge([source, kustomization('apps'), ...events])).report('Kustomization/apps').status,
    ).toBe(status);
  });

  it.each([
    ['20s', 'progressing'],
    ['3h', 'outdated'],
  ])('an artifact that has not downloaded for %s is %s', async (since, status) => {
    const apps = kustomization(
      'apps',
      [],
      notReady('ArtifactFailed', 'failed to download archive: file not found', since),
    );
    expect(await verdict('Kustomization/apps', gitRepository(), apps)).toBe(
      `${status} DownloadFailed Kustomization/apps`,
    );
  });

  it.each([
    [`${NOW / 1000 - 5}`, 'healthy'],
    [`${NOW / 1000 - 5 * 3600}`, 'outdated'],
    ['2026-06-10 09:00:00.123 +0200 CEST', 'outdated'],
    ['please', 'healthy'],
  ])('an open request to reconcile of "%s" is %s', async (requestedAt, status) => {
    const source = gitRepository(OLD, {
      metadata: { annotations: { 'reconcile.fluxcd.io/requestedAt': requestedAt } },
    });
    expect((await judge([source, kustomization('apps')])).report('Kustomization/apps').status).toBe(
      status,
    );
  });

  it('forgives a health check whose object has turned Ready since', async () => {
    const database = object('db.example.com/v1', 'Database', 'orders', {
      status: { conditions: [condition('Ready', 'True', '', '', '1m')] },
    });
    const failed = notReady(
      'HealthCheckFailed',
      "timeout waiting for: [Database/shop/orders status: 'InProgress']",
      '5m',
    );
    expect(
      await verdict(
        'Kustomization/db',
        gitRepository(),
        database,
        kustomization('db', [database], failed),
      ),
    ).toMatch(/^progressing/);
  });

  it('keeps a source stale while it tries again to verify a signature', async () => {
    const source = gitRepository(
      OLD,
      fluxStatus(
        fluxCondition('Ready', 'Unknown', 'Progressing', '', '1s'),
        fluxCondition('SourceVerified', 'False', 'InvalidCommitSignature', 'unknown key'),
      ),
    );
    expect(await verdict('Kustomization/apps', source, kustomization('apps'))).toBe(
      'outdated StaleArtifact GitRepository/fleet',
    );
  });

  it.each([
    'pre-upgrade hooks failed: 1 error occurred: * timed out waiting for the condition',
    'failed post-install: context deadline exceeded',
  ])('blames a hook, and not the workloads, for: %s', async error => {
    const release = helmRelease('web', [], notReady('UpgradeFailed', error));
    expect(await verdict('HelmRelease/web', release)).toBe('failing HookTimedOut HelmRelease/web');
  });

  it('names the ConfigMap that a build lacks', async () => {
    const failed = notReady('BuildFailed', 'post build failed: configmaps "vars" not found');
    expect(
      await verdict('Kustomization/apps', gitRepository(), kustomization('apps', [], failed)),
    ).toBe('failing ConfigMapMissing ConfigMap/vars');
  });
});

describe('Argo CD', () => {
  const error = (message, since = '1h') => ({
    status: {
      sync: { status: 'Unknown' },
      conditions: [{ type: 'ComparisonError', message, lastTransitionTime: ago(since) }],
    },
  });
  const failedHook = {
    phase: 'Failed',
    syncResult: {
      revision: 'c'.repeat(40),
      resources: [
        {
          group: 'batch',
          kind: 'Job',
          namespace: 'shop',
          name: 'smoke',
          hookType: 'PostSync',
          hookPhase: 'Failed',
        },
      ],
    },
  };

  it.each([
    [
      'Degraded in a cluster that is not watched',
      { spec: { destination: { name: 'edge' } }, status: { health: { status: 'Degraded' } } },
      'failing ReportedDegraded Application/web',
    ],
    [
      'Degraded over workloads that are seen to be well',
      { status: { health: { status: 'Degraded' } } },
      'healthy',
    ],
    [
      'unable to diff',
      error('Failed to compare desired state to live state: field not declared in schema'),
      'failing ComparisonError Application/web',
    ],
    ['slow to render, for a moment', error('rpc error: code = DeadlineExceeded', '20s'), 'healthy'],
    [
      'Synced at a later commit than its failed PostSync hook',
      { status: { operationState: failedHook } },
      'failing HookFailed Job/smoke',
    ],
    [
      'waiting for a prune to be confirmed',
      syncing('waiting for pruning confirmation of /Service/old', []),
      'suspended AwaitingConfirmation Application/web',
    ],
  ])('an Application that is %s', async (_, rest, expected) => {
    const web = deployment('web');
    expect(await verdict('Application/web', web, application('web', web, rest))).toBe(expected);
  });

  it('finds a parent that waits for a child whose Ingress gets no address', async () => {
    const ingress = object('networking.k8s.io/v1', 'Ingress', 'web');
    const child = application('web', [ingress], { status: { health: { status: 'Progressing' } } });
    const waiting = syncing('waiting for healthy state of argoproj.io/Application/web', [
      resource(child, { hookPhase: 'Running' }),
    ]);
    expect(
      await verdict('Application/root', ingress, child, application('root', [child], waiting)),
    ).toBe('failing SyncStuck Ingress/web');
  });

  it('is suspended while a window holds a sync that has begun', async () => {
    const held = syncing('Sync operation blocked by sync window', [], '5h');
    const { verdict: of, findings } = await judge([application('web', [], held)]);
    expect([of('Application/web'), findings('stuck-sync')]).toEqual([
      'suspended SyncWindowClosed Application/web',
      [],
    ]);
  });

  it.each([
    ['Pod', pod('migrate')],
    [
      'Workflow',
      object('flows.example.com/v1', 'Workflow', 'migrate', { status: { phase: 'Running' } }),
    ],
  ])('waits for as long as a hook %s runs', async (kind, hook) => {
    const result = resource(hook, { hookType: 'PreSync', hookPhase: 'Running' });
    const waiting = syncing(`waiting for completion of hook ${result.group}/${kind}/migrate`, [
      result,
    ]);
    expect(await verdict('Application/web', hook, application('web', [], waiting))).toMatch(
      /^progressing/,
    );
  });

  it.each([
    ['5s', 'progressing Syncing Application/web'],
    ['20m', 'failing SyncStuck Deployment/web'],
  ])('a sync that still waits %s after a long rollout has ended is %s', async (age, expected) => {
    const web = deployment('web', [pod('web-new-a', states.ready, { age })]);
    const waiting = syncing('waiting for healthy state of apps/Deployment/web', [
      resource(web[0], { hookPhase: 'Running' }),
    ]);
    expect(await verdict('Application/web', web, application('web', web, waiting))).toBe(expected);
  });

  it.each([
    [true, 'outdated PruneNeeded Application/web'],
    [false, 'progressing Syncing Application/web'],
  ])(
    'with pruning on, a leftover that a sync (prune: %s) spared is %s',
    async (prune, expected) => {
      const old = object('v1', 'ConfigMap', 'old');
      const app = application('web', [], {
        spec: { syncPolicy: { automated: { prune: true, selfHeal: true } } },
        status: {
          sync: { status: 'OutOfSync' },
          resources: [resource(old, { status: 'OutOfSync', requiresPruning: true })],
          operationState: {
            phase: 'Succeeded',
            finishedAt: ago('1m'),
            operation: { sync: { prune } },
            syncResult: { resources: [resource(old, { status: 'PruneSkipped' })] },
          },
        },
      });
      expect(await verdict('Application/web', app)).toBe(expected);
    },
  );

  it('fails the parent of an ApplicationSet that generates nothing', async () => {
    const set = object('argoproj.io/v1alpha1', 'ApplicationSet', 'teams', {
      status: { conditions: [condition('ErrorOccurred', 'True')] },
    });
    expect(await verdict('Application/root', set, application('root', [set]))).toBe(
      'failing ResourceNotReady ApplicationSet/teams',
    );
  });
});

it.each([
  ['superseded', 'healthy'],
  ['uninstalling', 'progressing HelmRunning Helm/web'],
])('a Helm record that says %s holds no lock', async (status, expected) => {
  expect(
    await verdict('Helm/web', helmRecord('web', 3, status, [], { info: { deleted: ago('10s') } })),
  ).toBe(expected);
});

describe('a Helm upgrade that began two hours ago', () => {
  const hooks = [
    { kind: 'Job', name: 'migrate', events: ['pre-upgrade'], last_run: { phase: 'Running' } },
  ];
  const pending = helmRecord('web', 2, 'pending-upgrade', [], { age: '2h', hooks });
  const done = since =>
    job('migrate', [], { status: { conditions: [condition('Complete', 'True', '', '', since)] } });
  const completed = warning(done('1m')[0], 'Completed', 'Job completed', '1m', { type: 'Normal' });

  it.each([
    ['has just ended', 'progressing', done('1m')],
    ['has just ended and is deleted', 'progressing', [completed]],
    ['is between two tries', 'progressing', job('migrate', [pod('migrate-a', states.exited(1))])],
    ['ended an hour ago', 'failing', done('1h')],
  ])('and whose hook %s is %s', async (_, status, objects) => {
    expect((await judge([pending, ...objects])).report('Helm/web').status).toBe(status);
  });
});
