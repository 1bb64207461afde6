import { judge, put } from '../__testUtils__/judge';
import {
  application,
  gitRepository,
  helmRecord,
  helmRelease,
  kustomization,
} from '../__testUtils__/releases';
import { deployment, object, pod, states } from '../__testUtils__/workloads';

const settings = object('v1', 'ConfigMap', 'settings');
const token = object('v1', 'Secret', 'token');
const web = (container, volumes: any[] = [], pods?) =>
  deployment('web', pods, {
    spec: {
      template: { spec: { containers: [{ name: 'app', image: 'web:1', ...container }], volumes } },
    },
  });
const needsSettings = { envFrom: [{ configMapRef: { name: 'settings' } }] };
const user = web(needsSettings);

async function findingsAfter(before, after) {
  const { fleet, sink, findings } = await judge([gitRepository(), ...before]);
  expect(findings('config-removed')).toEqual([]);
  put(sink, after);
  await fleet.settle();
  return findings('config-removed').map(({ message }) => message);
}

const remove = (objects, after: any[] = [], rest = {}) =>
  findingsAfter(
    [kustomization('web', [...objects, settings, token], rest), ...objects],
    [kustomization('web', objects, rest), ...after],
  );

it.each<[string, (objects, revision) => any[]]>([
  ['a Kustomization', objects => [kustomization('web', objects)]],
  ['a HelmRelease', objects => helmRelease('web', objects)],
  ['an Application', objects => [application('web', objects)]],
  [
    'a Helm release',
    (objects, revision) => [
      helmRecord('web', revision, 'deployed', objects),
      ...(revision > 1 ? [helmRecord('web', 1, 'superseded')] : []),
    ],
  ],
])('finds a needed ConfigMap that leaves %s, until it is back', async (_, release) => {
  const before = [...release([...user, settings], 1), ...user];
  expect(await findingsAfter(before, release(user, 2))).toEqual([
    expect.stringMatching(
      /^ConfigMap shop\/settings was removed .* Deployment shop\/web still need it/,
    ),
  ]);
  expect(
    await findingsAfter(before, [...release(user, 2), ...release([...user, settings], 3)]),
  ).toEqual([]);
});

it.each([
  ['a variable', web({ env: [{ valueFrom: { secretKeyRef: { name: 'token' } } }] })],
  ['a volume', web({}, [{ secret: { secretName: 'token' } }])],
  ['a projected volume', web({}, [{ projected: { sources: [{ secret: { name: 'token' } }] } }])],
])('finds a Secret in %s', async (_, objects) => {
  expect(await remove(objects)).toEqual([expect.stringContaining('Secret shop/token')]);
});

it.each<[string, any[], any[]?, object?]>([
  ['is optional', web({ envFrom: [{ configMapRef: { name: 'settings', optional: true } }] })],
  ['is no longer in the template', user, web({})],
  ['has moved to another release', user, [kustomization('config', [settings])]],
  ['is not pruned', user, [], { spec: { prune: false } }],
  [
    'was there for a Pod that started later',
    user,
    web(needsSettings, [], [pod('web-new-b', states.ready, { age: '1m' })]),
  ],
  [
    'is now written by an ExternalSecret',
    web({}, [{ secret: { secretName: 'token' } }]),
    [object('external-secrets.io/v1', 'ExternalSecret', 'token')],
  ],
])('stays quiet where the object %s', async (_, objects, after = [], rest = {}) => {
  expect(await remove(objects, after, rest)).toEqual([]);
});
