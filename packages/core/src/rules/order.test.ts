// The rules of `gitops check` that a cluster shows enough for.
import { judge } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import {
  clusterObject,
  deployment,
  merge,
  object,
  ownedBy,
  pod,
  states,
} from '../__testUtils__/workloads';

const { application, dependsOn, gitRepository, helmRelease, inWave, kustomization, source } =
  releases;
const found = async (rule, objects) =>
  (await judge([gitRepository(), ...objects]))
    .findings(rule)
    .map(({ severity, subject }) => `${severity} ${subject.split('/').at(-1)}`);

const widget = object('example.com/v1', 'Widget', 'a');
const crd = clusterObject(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'widgets.example.com',
  {
    spec: { group: 'example.com', names: { kind: 'Widget', plural: 'widgets' } },
  },
);
const own = source('GitRepository', 'own', releases.OLD);
const fromOwn = { spec: { sourceRef: { name: 'own' } } };

it.each([
  ['a CRD', crd, [widget], {}],
  ['a source', own, [], fromOwn],
  [
    'a namespace',
    clusterObject('v1', 'Namespace', 'team'),
    [object('v1', 'ConfigMap', 'a', { metadata: { namespace: 'team' } })],
    {},
  ],
  [
    'variables',
    object('v1', 'Secret', 'vars'),
    [],
    { spec: { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } } },
  ],
])('undeclared-dependency wants an order for %s', async (_, brought, used, spec) => {
  const cluster = (order = {}) => [
    brought,
    ...used,
    kustomization('base', [brought]),
    kustomization('web', used, spec, order),
  ];
  expect(await found('undeclared-dependency', cluster())).toEqual(['warning web']);
  expect(await found('undeclared-dependency', cluster(dependsOn('base')))).toEqual([]);
});

it('crd-after-use is raised for a chart beside its own objects, and not for a CRD beside them', async () => {
  const chart = helmRelease('widgets', [crd]);
  expect(
    await found('crd-after-use', [crd, widget, ...chart, kustomization('all', [chart[0], widget])]),
  ).toEqual(['warning all']);
  expect(await found('crd-after-use', [crd, widget, kustomization('all', [crd, widget])])).toEqual(
    [],
  );
});

it('dependency-cycle sees a source, unless its release comes from it too', async () => {
  const cluster = spec => [
    own,
    kustomization('sources', [own], dependsOn('web'), spec),
    kustomization('web', [], fromOwn),
  ];
  expect(await found('dependency-cycle', cluster({}))).toEqual(['warning sources', 'warning web']);
  expect(await found('dependency-cycle', cluster(fromOwn))).toEqual([]);
});

it('shared-object sees an Application that a set makes and a parent applies', async () => {
  const web = application(
    'web',
    [],
    ownedBy(object('argoproj.io/v1alpha1', 'ApplicationSet', 'set')),
  );
  expect(await found('shared-object', [web, application('root', [application('web')])])).toEqual([
    'warning web',
  ]);
  expect(await found('shared-object', [web])).toEqual([]);
});

it('wave-deadlock is raised once a Pod lacks an object of a later wave', async () => {
  const cluster = wave => {
    const workload = deployment('web', [
      pod(
        'web-new-a',
        states.waiting('CreateContainerConfigError', 'configmap "settings" not found'),
      ),
    ]);
    const settings = merge(object('v1', 'ConfigMap', 'settings'), inWave(wave));
    const waiting = releases.syncing('waiting for healthy state of apps/Deployment/web', []);
    return [
      ...workload,
      application('shop', [workload[0], settings], releases.OUT_OF_SYNC, waiting),
    ];
  };
  expect(await found('wave-deadlock', cluster(1))).toEqual(['error shop']);
  expect(await found('wave-deadlock', cluster(0))).toEqual([]);
});

it('unknown-rule names the rule that was meant', async () => {
  const annotations = { 'gitops-health.dev/ignore': 'missing-wait, needles-wait' };
  const { findings } = await judge([
    gitRepository(),
    kustomization('web', [], { metadata: { annotations } }),
  ]);
  expect(findings('unknown-rule')).toMatchObject([
    { fix: expect.stringContaining('needless-wait') },
  ]);
});
