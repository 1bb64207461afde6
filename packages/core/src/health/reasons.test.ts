// The reasons that no other test gives.
import { judge, judgeApplied, newFleet, put, verdictOf } from '../__testUtils__/judge';
import { gitRepository, kustomization, notReady } from '../__testUtils__/releases';
import { ago, NOW } from '../__testUtils__/time';
import {
  clusterObject,
  condition,
  deployment,
  job,
  node,
  object,
  pod,
  states,
  warning,
} from '../__testUtils__/workloads';
import { toRecord } from '../kinds/toRecord';

const { waiting, ready } = states;
const web = (state, rest = {}) => deployment('web', [pod('web-new-a', state, rest)]);
const withConditions = (...conditions) => ({ status: { conditions } });
const setupFails = reason => [
  ...web(waiting('ContainerCreating')),
  warning(pod('web-new-a'), reason, 'it does not work', '10m', { count: 5 }),
];
const custom = (...conditions) => [
  object('example.com/v1', 'Queue', 'q', withConditions(...conditions)),
];
const balancer = object('v1', 'Service', 'web', { spec: { type: 'LoadBalancer' } });
const evicted = age =>
  pod(`web-new-${age}`, waiting(undefined), {
    age,
    status: { phase: 'Failed', reason: 'Evicted' },
  });
const lingering = pod('report-a', ready, {
  spec: { containers: [{ name: 'app' }, { name: 'proxy' }] },
  status: {
    containerStatuses: [
      { name: 'app', state: { terminated: { exitCode: 0, finishedAt: ago('2h') } } },
      { name: 'proxy', ...ready },
    ],
  },
});

describe('the reason', () => {
  it.each([
    ['progressing Starting', [pod('one', waiting('ContainerCreating'), { age: '5s' })]],
    ['progressing ResourceReconciling', custom(condition('Reconciling', 'True'))],
    ['failing ResourceStalled', custom(condition('Stalled', 'True'))],
    [
      'failing NotScheduled',
      web(waiting(undefined), {
        spec: { nodeName: undefined },
        status: { phase: 'Pending', conditions: [] },
      }),
    ],
    ['failing NodeNotReady', [...web(states.unready('1h')), node('node-a', 'False')]],
    ['failing ErrImageNeverPull', web(waiting('ErrImageNeverPull'))],
    [
      'failing SecretKeyMissing',
      web(waiting('CreateContainerConfigError', "couldn't find key url in Secret shop/db")),
    ],
    [
      'failing ConfigMapKeyMissing',
      web(waiting('CreateContainerConfigError', "couldn't find key url in ConfigMap shop/db")),
    ],
    ['failing PostStartHookError', web(waiting('PostStartHookError', 'exited with 1'))],
    ['failing FailedAttachVolume', setupFails('FailedAttachVolume')],
    ['failing FailedMapVolume', setupFails('FailedMapVolume')],
    ['failing FailedCreatePodSandBox', setupFails('FailedCreatePodSandBox')],
    [
      'failing ReadinessGateFailing',
      web(ready, withConditions(condition('Ready', 'False', 'ReadinessGatesNotReady'))),
    ],
    ['failing PodsKeepFailing', deployment('web', ['1m', '2m', '3m'].map(evicted))],
    ['suspended JobSuspended', job('report', [], { spec: { suspend: true } })],
    ['failing SidecarLingers', job('report', [lingering])],
    [
      'failing ClaimLost',
      [object('v1', 'PersistentVolumeClaim', 'data', { status: { phase: 'Lost' } })],
    ],
    [
      'failing LoadBalancerFailed',
      [balancer, warning(balancer, 'SyncLoadBalancerFailed', 'quota')],
    ],
    [
      'failing CrdNamesRefused',
      [
        clusterObject(
          'apiextensions.k8s.io/v1',
          'CustomResourceDefinition',
          'a.example.com',
          withConditions(condition('NamesAccepted', 'False')),
        ),
      ],
    ],
  ])('of an applied object is: %s', async (verdict, objects) => {
    const [applied, ...others] = objects;
    expect(verdictOf(await judgeApplied([applied], others))).toContain(`${verdict} `);
  });

  it.each([
    ['NamespaceMissing', 'namespaces "shop" not found'],
    ['NamespaceNotSet', 'namespace not specified'],
    ['AnnotationsTooLong', 'metadata.annotations: Too long: must have at most 262144 bytes'],
    ['NotPermitted', 'resource :Namespace is not permitted in project shop'],
    ['OwnershipConflict', 'Service "web" in namespace "shop" exists and cannot be imported'],
  ])('of a refused apply is %s', async (reason, error) => {
    const failed = notReady('ReconciliationFailed', `Queue/shop/q dry-run failed: ${error}`);
    const { report } = await judge([gitRepository(), kustomization('web', [], failed)]);
    expect(report('Kustomization/web').diagnosis).toMatchObject({
      reason,
      advice: expect.any(String),
    });
  });

  it('of a folder that is not in the source is PathNotFound', async () => {
    const failed = notReady(
      'ArtifactFailed',
      'kustomization path not found: stat /tmp/kustomization-1/web: no such file or directory',
    );
    const { verdict } = await judge([gitRepository(), kustomization('web', [], failed)]);
    expect(verdict('Kustomization/web')).toBe('failing PathNotFound Kustomization/web');
  });

  it('of a workload whose Pods are not in a dump is NotInDump', async () => {
    const [applied] = web(ready);
    const fleet = newFleet();
    const dump = fleet.addCluster({ name: 'dump', frozenAt: NOW });
    const objects = [gitRepository(), kustomization('apps', [applied]), applied];
    for (const raw of objects) dump.cover({ ...toRecord(dump, raw)!, state: 'current' });
    put(dump, objects);
    dump.markSynced();
    await fleet.settle();
    expect(fleet.report('dump:Kustomization/shop/apps')!.diagnosis!.reason).toBe('NotInDump');
  });
});
