import { judge } from '../__testUtils__/judge';
import {
  application,
  gitRepository,
  helmRelease,
  inWave,
  kustomization,
} from '../__testUtils__/releases';
import { ago } from '../__testUtils__/time';
import { deployment, merge, object } from '../__testUtils__/workloads';

const FLUX = 'finalizers.fluxcd.io';
const ARGO = 'resources-finalizer.argocd.argoproj.io';
const deleted = (since, ...finalizers) => ({
  metadata: { deletionTimestamp: ago(since), finalizers },
});
const queue = (...rest) => merge(object('example.com/v1', 'Queue', 'mail'), ...rest);
const settings = object('v1', 'ConfigMap', 'settings');
const web = deployment('web');

const commandsFor = async objects =>
  (await judge(objects.flat())).findings('stuck-finalizer').map(({ command }) => command);

it('the command removes one finalizer, and only if it is still in its place', async () => {
  const stuck = queue(deleted('1h', 'orphan', 'example.com/backup', 'example.com/dns'));
  const path = '/metadata/finalizers/1';
  const patch = [
    { op: 'test', path, value: 'example.com/backup' },
    { op: 'remove', path },
  ];
  expect(await commandsFor([stuck])).toEqual([
    `kubectl -n shop patch queue.example.com mail --type=json -p '${JSON.stringify(patch)}'`,
  ]);
});

it.each([
  [
    'a claim that is in use',
    object(
      'v1',
      'PersistentVolumeClaim',
      'data',
      deleted('1h', 'kubernetes.io/pvc-protection', 'example.com/backup'),
    ),
  ],
  ['an owner that waits for its Pods', merge(web[0], deleted('1h', 'foregroundDeletion'))],
  [
    'a Service with a load balancer',
    object('v1', 'Service', 'web', deleted('1h', 'service.kubernetes.io/load-balancer-cleanup')),
  ],
  ['a Kustomization', kustomization('apps', [], deleted('1h', FLUX))],
  ['an Application', application('apps', [], deleted('1h', ARGO))],
])('no finalizer of %s is offered for removal', async (_, stuck) => {
  expect(await commandsFor([stuck])).toEqual([expect.stringContaining(' describe ')]);
});

describe('a release that is being deleted', () => {
  const apps = objects => [
    gitRepository(),
    kustomization('apps', objects, deleted('1h', FLUX, 'example.com/audit')),
  ];
  const [child] = helmRelease('child', [], deleted('1m', FLUX));
  const inOrder = [merge(web[0], inWave(0)), merge(settings, inWave(1))];

  it.each([
    [
      'an object that is not read',
      [apps([settings, web[0]])],
      'Kustomization',
      'ConfigMap/settings',
      'probably ConfigMap shop/settings',
    ],
    [
      'one of several that are not read',
      [apps([settings, object('v1', 'Secret', 'key')])],
      'Kustomization',
      'Kustomization/apps',
      'settings and Secret shop/key',
    ],
    [
      'an object that has only just been deleted',
      [apps([queue()]), queue(deleted('1m', 'example.com/backup'))],
      'Kustomization',
      'Queue/mail',
      'waits for Queue shop/mail',
    ],
    [
      'a child release',
      [apps([child]), child],
      'Kustomization',
      'HelmRelease/child',
      'waits for HelmRelease shop/child',
    ],
    [
      'a workload that nobody has deleted',
      [apps([settings, web[0]]), web],
      'Kustomization',
      'Kustomization/apps',
      'until Deployment shop/web has been deleted',
    ],
    [
      'a later wave',
      [application('apps', inOrder, deleted('1h', ARGO)), web],
      'Application',
      'ConfigMap/settings',
      'probably ConfigMap shop/settings',
    ],
  ])('is followed to %s', async (_, objects, kind, root, said) => {
    const { verdict, report, findings } = await judge(objects.flat());
    expect(verdict(`${kind}/apps`)).toBe(`failing StuckFinalizer ${root}`);
    expect(report(`${kind}/apps`).diagnosis).toMatchObject({
      summary: expect.stringContaining(said),
      advice: expect.stringContaining('Do not remove'),
    });
    expect(findings('stuck-finalizer').filter(({ command }) => command!.includes('patch'))).toEqual(
      [],
    );
  });

  it('leaves the finding to the object that is stuck', async () => {
    const objects = [apps([queue()]), queue(deleted('1h', 'example.com/backup'))];
    expect(await commandsFor(objects)).toEqual([
      expect.stringContaining('patch queue.example.com mail'),
    ]);
  });
});
