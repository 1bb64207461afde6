import { judge } from '../../__testUtils__/judge';
import {
  dependsOn,
  fluxCondition,
  fluxStatus,
  gitRepository,
  helmRecord,
  helmRelease,
  kustomization,
  NEW,
  notReady,
} from '../../__testUtils__/releases';
import { ago } from '../../__testUtils__/time';
import { deployment, object } from '../../__testUtils__/workloads';

const web = deployment('web');
const fleet = gitRepository();
const values = object('v1', 'ConfigMap', 'values');
const valuesUser = helmRelease('web', [], {
  metadata: { managedFields: [{ manager: 'kustomize-controller', time: ago('1h') }] },
  spec: { interval: '1h', valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] },
});
const run = (digest, at) => ({
  digest,
  firstReconciled: ago(at),
  lastReconciled: ago(at),
  lastReconciledStatus: 'ReconciliationSucceeded',
});

it.each([
  [
    'progressing',
    'Fetching',
    [kustomization('web'), gitRepository(NEW, { status: { artifact: undefined } })],
  ],
  [
    'progressing',
    'HealthChecking',
    [
      kustomization(
        'web',
        [],
        { status: { lastAttemptedRevision: NEW } },
        fluxStatus(
          fluxCondition('Healthy', 'Unknown', 'Progressing', 'Running health checks', '5s'),
        ),
      ),
      gitRepository(NEW),
    ],
  ],
  [
    'progressing',
    'HealthCheckFailed',
    [
      kustomization(
        'web',
        web,
        notReady(
          'HealthCheckFailed',
          "timeout waiting for: [Deployment/shop/web status: 'InProgress']",
        ),
      ),
      fleet,
      ...web,
    ],
  ],
  [
    'progressing',
    'ValuesPending',
    [
      ...valuesUser,
      kustomization('apps', [values, valuesUser[0]], {
        status: { history: [run('b', '1m'), run('a', '5m')] },
      }),
      fleet,
    ],
  ],
  ['blocked', 'SourceMissing', [kustomization('web')]],
  ['blocked', 'DependencyMissing', [kustomization('web', [], dependsOn('db')), fleet]],
  [
    'blocked',
    'DependencyWrongKind',
    [kustomization('web', [], dependsOn('db')), fleet, ...helmRelease('db')],
  ],
  [
    'blocked',
    'ReadyExprFalse',
    [
      kustomization(
        'web',
        [],
        { spec: { dependsOn: [{ name: 'db', readyExpr: 'false' }] } },
        notReady(
          'DependencyNotReady',
          "dependency 'shop/db' is not ready according to readyExpr eval",
        ),
      ),
      kustomization('db'),
      fleet,
    ],
  ],
  [
    'failing',
    'StateError',
    helmRelease('web', [], notReady('StateError', 'Could not determine release state')),
  ],
  [
    'failing',
    'AccessDenied',
    helmRelease('web', [], notReady('AccessDenied', 'cross-namespace references are not allowed')),
  ],
  [
    'failing',
    'ReleaseFailed',
    helmRelease(
      'web',
      [],
      notReady('UpgradeFailed', 'Helm upgrade failed: etcdserver: leader changed'),
    ),
  ],
  ['outdated', 'ChangedOutsideFlux', [...helmRelease('web'), helmRecord('web', 2, 'deployed')]],
])('%s because of %s', async (status, reason, objects) => {
  const { report } = await judge(objects);
  expect(report(`${objects[0].kind}/web`)).toMatchObject({ status, diagnosis: { reason } });
});

it('failing because of UninstallStuck', async () => {
  const { verdict } = await judge([
    helmRecord('web', 1, 'uninstalling', [], { info: { deleted: ago('1h') } }),
  ]);
  expect(verdict('Helm/web')).toBe('failing UninstallStuck Helm/web');
});

it('StaleError is a note on a healthy release', async () => {
  const { report } = await judge(
    helmRelease('web', [], notReady('UpgradeFailed', 'refused'), {
      metadata: { generation: 3 },
      status: { observedGeneration: 3, lastAttemptedGeneration: 2 },
    }),
  );
  expect(report('HelmRelease/web')).toMatchObject({
    status: 'healthy',
    notes: [expect.stringContaining('still shows the error')],
  });
});
