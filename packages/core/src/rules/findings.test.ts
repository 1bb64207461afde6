import fs from 'node:fs';
import path from 'node:path';
import { judge, REGISTRY } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { clusterObject, deployment, merge, object } from '../__testUtils__/workloads';
import { KUSTOMIZATION } from '../extensions/flux/kinds';

const { application, dependsOn, gitRepository, helmRelease, inWave, kustomization } = releases;
const subjects = async (rule, objects) =>
  (await judge([gitRepository(), ...objects])).findings(rule).map(({ subject }) => subject);

it('each rule has an entry in the docs', () => {
  const docs = fs.readFileSync(path.resolve(__dirname, '../../../../docs/rules.md'), 'utf8');
  expect([...docs.matchAll(/^### (\S+)$/gm)].map(([, name]) => name).sort()).toEqual(
    REGISTRY.rules.map(({ name }) => name).sort(),
  );
});

describe('needless-wait', () => {
  const chart = helmRelease('web');
  const waiting = (...rest) => [
    kustomization('apps', [chart[0]], { spec: { wait: true } }, ...rest),
    ...chart,
  ];
  const ignoring = rules => ({ metadata: { annotations: { 'gitops-health.dev/ignore': rules } } });

  it('is silenced by an annotation that names it', async () => {
    expect(await subjects('needless-wait', waiting(ignoring('missing-wait')))).toEqual([
      'c:Kustomization/shop/apps',
    ]);
    expect(
      await subjects('needless-wait', waiting(ignoring('missing-wait, needless-wait'))),
    ).toEqual([]);
  });

  it('is not raised where the controller cancels a check on a new revision', async () => {
    const controller = deployment('kustomize-controller', undefined, {
      metadata: { labels: { 'app.kubernetes.io/component': 'kustomize-controller' } },
      spec: {
        template: {
          spec: {
            containers: [{ args: ['--feature-gates=A=false,CancelHealthCheckOnNewRevision=true'] }],
          },
        },
      },
    });
    expect(await subjects('needless-wait', [...waiting(), ...controller])).toEqual([]);
  });
});

it('dependency-missing points to a namesake in another namespace', async () => {
  const elsewhere = kustomization('db', [], { metadata: { namespace: 'data' } });
  const { findings } = await judge([
    gitRepository(),
    elsewhere,
    kustomization('web', [], dependsOn('db')),
  ]);
  expect(findings('dependency-missing')[0].fix).toContain('namespace: data');
});

it('dependency-cycle warns of a ring whose members are all still Ready', async () => {
  const { findings, verdict } = await judge([
    gitRepository(),
    kustomization('a', [], dependsOn('b')),
    kustomization('b', [], dependsOn('a')),
  ]);
  expect(verdict('Kustomization/a')).toBe('healthy');
  expect(findings('dependency-cycle').map(({ severity }) => severity)).toEqual([
    'warning',
    'warning',
  ]);
});

it('shared-object is raised on each release that applies the object, across tools', async () => {
  const settings = object('v1', 'ConfigMap', 'settings');
  const objects = [
    kustomization('a', [settings]),
    application('b', [settings]),
    kustomization('c', [object('v1', 'ConfigMap', 'other')]),
  ];
  expect(await subjects('shared-object', objects)).toEqual([
    'c:Application/shop/b',
    'c:Kustomization/shop/a',
  ]);
});

it('shared-object does the same work for each release, however many share the object', async () => {
  const namespace = clusterObject('v1', 'Namespace', 'shop');
  const { fleet, sink, findings } = await judge(
    Array.from({ length: 200 }, (_, at) => kustomization(`k${at}`, [namespace])),
  );
  const lookUp = jest.spyOn(fleet.judge.releases.index, 'get');

  const all = findings('shared-object');

  expect(lookUp.mock.results.flatMap(({ value }) => value).length).toBeLessThan(2 * 200);
  expect(all).toHaveLength(200);
  expect(all[0].message).toContain('and 196 more apply the same Namespace shop');
  expect(all[0].related).toHaveLength(11);

  sink.remove({ ...KUSTOMIZATION, namespace: 'shop', name: 'k7' });
  await fleet.settle();
  expect(findings('shared-object')[0].message).toContain('and 195 more');
});

it('hooks-never-run is a mere note for a folder that nothing points to', async () => {
  const { findings, verdict } = await judge([
    application('empty', [], { status: { history: [] } }),
  ]);
  expect([verdict('Application/empty'), findings('hooks-never-run')[0].severity]).toEqual([
    'unknown HooksNeverRun Application/empty',
    'info',
  ]);
});

it('waves-not-gated is not raised where the children are synced by hand', async () => {
  const family = rest => {
    const children = [0, 1].map(wave => application(`wave${wave}`, [], inWave(wave), rest));
    return [application('root', children), ...children, releases.argoConfig(false)];
  };
  expect(await subjects('waves-not-gated', family({}))).toEqual(['c:Application/shop/root']);
  expect(
    await subjects('waves-not-gated', family({ spec: { syncPolicy: { automated: null } } })),
  ).toEqual([]);
});

describe('teardown-hazard', () => {
  const operator = deployment('db-operator');
  const database = (rest = {}) =>
    object(
      'db.example.com/v1',
      'Database',
      'orders',
      merge(
        {
          metadata: {
            finalizers: ['db.example.com/backup'],
            managedFields: [{ manager: 'db-operator' }],
          },
        },
        rest,
      ),
    );
  const family = ({ operatorWave = 0, dataWave = 0, one = database(), dataApp = {} }) => {
    const children = [
      application('operator', operator, inWave(operatorWave)),
      application('data', [one], inWave(dataWave), dataApp),
    ];
    return [application('root', children), ...children, ...operator, one];
  };

  it('names its evidence and the mending wave, and tears down safely against the waves', async () => {
    const { findings, fleet } = await judge(family({ operatorWave: 2, dataWave: 1 }));

    expect(findings('teardown-hazard')).toEqual([
      expect.objectContaining({
        subject: 'c:Application/shop/data',
        message: expect.stringContaining('the field manager db-operator'),
        fix: expect.stringContaining('sync-wave: "3"'),
      }),
    ]);
    const { order, teardown } = fleet.stages();
    expect(order.flat()).toEqual(
      ['root', 'data', 'operator'].map(name => `c:Application/shop/${name}`),
    );
    expect(teardown.flat()).toEqual(
      ['data', 'operator', 'root'].map(name => `c:Application/shop/${name}`),
    );
  });

  it.each([
    ['the objects are in a later wave', { dataWave: 1 }],
    ['their Application does not cascade', { dataApp: { metadata: { finalizers: [] } } }],
    [
      'they are spared',
      {
        one: database({
          metadata: { annotations: { 'argocd.argoproj.io/sync-options': 'Delete=false' } },
        }),
      },
    ],
    [
      'the finalizer is one of Kubernetes',
      { one: database({ metadata: { finalizers: ['foregroundDeletion'] } }) },
    ],
  ])('is not raised where %s', async (_, setUp) => {
    expect(await subjects('teardown-hazard', family(setUp))).toEqual([]);
  });

  it('is raised under Flux in spite of dependsOn, from who brings the CRD', async () => {
    const crd = clusterObject(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      'databases.db.example.com',
      {
        spec: { group: 'db.example.com', names: { kind: 'Database', plural: 'databases' } },
      },
    );
    const one = database({ metadata: { managedFields: [] } });
    const children = [
      kustomization('operator', [crd, ...operator]),
      kustomization('data', [one], dependsOn('operator')),
    ];
    expect(
      await subjects('teardown-hazard', [
        kustomization('root', children),
        ...children,
        crd,
        ...operator,
        one,
      ]),
    ).toEqual(['c:Kustomization/shop/data']);
  });
});

it('dependency-missing points to a similar name', async () => {
  const { findings } = await judge([
    gitRepository(),
    kustomization('orders-db'),
    kustomization('web', [], dependsOn('order-db')),
  ]);
  expect(findings('dependency-missing')[0].fix).toContain('if it means orders-db');
});
