import { judge } from '../../__testUtils__/judge';
import {
  fluxCondition,
  gitRepository,
  kustomization,
  notReady,
} from '../../__testUtils__/releases';
import { ago } from '../../__testUtils__/time';
import { deployment, merge, object, pod, states, warning } from '../../__testUtils__/workloads';
import { FakeCluster } from '../../actions/__testUtils__/FakeCluster';

const RECONCILE = 'fluxcd.controlplane.io/reconcile';
const SET = 'ResourceSet/apps';
const WEB = { status: { inventory: { entries: [{ id: 'shop_web_apps_Deployment' }] } } };
const DISABLED = { metadata: { annotations: { [RECONCILE]: 'Disabled' } } };
const RUNNING = { status: { conditions: [fluxCondition('Ready', 'Unknown', 'Progressing')] } };
const REFUSED =
  'reconciliation failed: Job/shop/db dry-run failed (Invalid): Job.batch "db" is invalid: spec.template: field is immutable';
const TIMEOUT =
  "reconciliation failed: timeout waiting for: [Deployment/shop/web status: 'InProgress']";

const resourceSet = (...rest) =>
  object(
    'fluxcd.controlplane.io/v1',
    'ResourceSet',
    'apps',
    merge(
      { metadata: { generation: 1 }, status: { conditions: [fluxCondition('Ready', 'True')] } },
      ...rest,
    ),
  );
const crashing = () => deployment('web', [pod('web-1', states.crashing())]);
const edited = since => ({
  metadata: { generation: 2, managedFields: [{ manager: 'kubectl', time: ago(since) }] },
});
const failedRun = {
  lastReconciledStatus: 'ReconciliationFailed',
  digest: 'sha256:b',
  firstReconciled: ago('1h'),
  lastReconciled: ago('5m'),
};

describe('a ResourceSet', () => {
  it.each([
    ['is Ready', {}, 'healthy'],
    ['is running', RUNNING, 'progressing ResourceReconciling'],
    ['has a new spec', edited('5s'), 'progressing ResourceReconciling'],
    [
      'has a new spec after a failure',
      merge(edited('5s'), notReady('BuildFailed', 'x')),
      'progressing ResourceReconciling',
    ],
    ['has an old spec that nobody picked up', edited('1h'), 'outdated ReconcileUnanswered'],
    ['is disabled', DISABLED, 'suspended Suspended'],
    [
      'does not build',
      notReady('BuildFailed', 'build failed: bad template'),
      'failing RenderFailed',
    ],
    ['is refused', notReady('ReconciliationFailed', REFUSED), 'failing ImmutableField'],
    ['timed out', notReady('ReconciliationFailed', TIMEOUT), 'failing ResourceNotReady'],
    ['has lost an object', WEB, 'failing ObjectMissing'],
  ])('that %s', async (_, rest, expected) => {
    const { verdict } = await judge([resourceSet(rest)]);
    expect(verdict(SET).split(' ').slice(0, 2).join(' ')).toBe(expected);
  });

  it.each([
    ['Ready', {}],
    ['timed out', merge({ spec: { wait: true } }, notReady('ReconciliationFailed', TIMEOUT))],
  ])('that is %s blames the Pod, as does its parent, for one cause', async (_, rest) => {
    const set = resourceSet(WEB, rest);
    const { verdict, report } = await judge([
      set,
      ...crashing(),
      gitRepository(),
      kustomization('root', [set]),
    ]);
    expect(verdict(SET)).toBe('failing CrashLoopBackOff Pod/web-1');
    expect(report('Kustomization/root').diagnosis!.id).toBe(report(SET).diagnosis!.id);
  });

  it('stays failing during a retry, until its spec changes', async () => {
    const verdictWith = async (managedFields: object[]) => {
      const set = resourceSet(RUNNING, {
        metadata: { managedFields },
        status: { history: [failedRun] },
      });
      const { report } = await judge([set, warning(set, 'ReconciliationFailed', REFUSED)]);
      return report(SET).status;
    };
    expect(await verdictWith([])).toBe('failing');
    expect(await verdictWith([{ manager: 'kubectl', time: ago('5s') }])).toBe('progressing');
  });

  it('is blocked by a release in dependsOn, and comes after it', async () => {
    const dependency = {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      namespace: 'shop',
      name: 'db',
      ready: true,
    };
    const message = `dependency ${dependency.apiVersion}/Kustomization/shop/db not ready: status InProgress`;
    const { verdict, fleet } = await judge([
      resourceSet({ spec: { dependsOn: [dependency] } }, notReady('DependencyNotReady', message)),
      gitRepository(),
      kustomization('db', [], notReady('BuildFailed', 'bad YAML')),
    ]);
    expect(verdict(SET)).toBe('blocked BuildFailed Kustomization/db');
    expect(fleet.stages().order).toEqual([
      ['c:Kustomization/shop/db'],
      ['c:ResourceSet/shop/apps'],
    ]);
  });

  it.each([
    ['1h', 'blocked DependencyNotReady CustomResourceDefinition/a.example.com'],
    ['2s', 'progressing DependencyNotReady CustomResourceDefinition/a.example.com'],
  ])('that has lacked a CRD for %s', async (since, expected) => {
    const dependency = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      name: 'a.example.com',
    };
    const message = `dependency ${dependency.apiVersion}/${dependency.kind}/${dependency.name} not found`;
    const { verdict } = await judge([
      resourceSet(
        { spec: { dependsOn: [dependency] } },
        notReady('DependencyNotReady', message, since),
      ),
    ]);
    expect(verdict(SET)).toBe(expected);
  });

  it.each([
    [true, 'blocked BuildFailed Kustomization/db'],
    [false, 'healthy'],
  ])('with wait %s over a failing child release', async (wait, expected) => {
    const entries = [{ id: 'shop_db_kustomize.toolkit.fluxcd.io_Kustomization' }];
    const { verdict } = await judge([
      resourceSet(
        { spec: { wait }, status: { inventory: { entries } } },
        wait ? notReady('ReconciliationFailed', TIMEOUT) : {},
      ),
      gitRepository(),
      kustomization('db', [], notReady('BuildFailed', 'bad YAML')),
    ]);
    expect(verdict(SET)).toBe(expected);
  });

  it('has the operator’s history', async () => {
    const { fleet } = await judge([resourceSet({ status: { history: [failedRun] } })]);
    expect(fleet.toolHistory('c:ResourceSet/shop/apps')).toMatchObject([
      { revision: 'sha256:b', outcome: 'failed' },
    ]);
  });
});

describe('actions on a ResourceSet', () => {
  const REF = 'ResourceSet/shop/apps';
  const requested = { 'reconcile.fluxcd.io/requestedAt': expect.any(String) };

  it.each([
    ['reconcile', {}, requested],
    ['suspend', {}, { [RECONCILE]: 'disabled' }],
    ['resume', DISABLED, { [RECONCILE]: null, ...requested }],
  ])('%s writes annotations', async (action: any, rest, annotations) => {
    const fake = new FakeCluster(resourceSet(rest));
    expect(await fake.run(action, REF)).toMatchObject({ outcome: 'started' });
    expect(fake.patches).toMatchObject([{ patch: { metadata: { annotations } } }]);
  });

  const fieldsV1 = { 'f:metadata': { 'f:annotations': { [`f:${RECONCILE}`]: {} } } };
  const managedFields = [{ manager: 'kustomize-controller', operation: 'Apply', fieldsV1 }];
  it.each([
    ['reconcile', DISABLED, /Resume it first/],
    ['resume', {}, /not suspended/],
    ['resume', merge(DISABLED, { metadata: { managedFields } }), /Change it in Git/],
  ])('%s is refused where it would do nothing', async (action: any, rest, why) => {
    expect((await new FakeCluster(resourceSet(rest)).plan(action, REF)).refusal).toMatch(why);
  });
});
