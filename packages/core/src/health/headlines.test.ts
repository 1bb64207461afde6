import { judge, judgeApplied } from '../__testUtils__/judge';
import { gitRepository, helmRelease, kustomization, notReady } from '../__testUtils__/releases';
import { ago } from '../__testUtils__/time';
import {
  clusterObject,
  condition,
  deployment,
  merge,
  object,
  owner,
  pod,
  states,
  warning,
} from '../__testUtils__/workloads';
import { gist } from '../util/words';

const web = (state, rest = {}) => pod('web-new-a', state, rest);
const diagnose = async (one, others: any[] = []) =>
  (await judgeApplied(deployment('web', [one]), others)).diagnosis!;
const pending = (message?, spec = {}) =>
  web(states.waiting(undefined), {
    spec: { nodeName: undefined, ...spec },
    status: {
      phase: 'Pending',
      conditions: message ? [condition('PodScheduled', 'False', 'Unschedulable', message)] : [],
    },
  });
const node = (status, message?, spec = {}) =>
  clusterObject('v1', 'Node', 'node-a', {
    spec,
    status: { conditions: [condition('Ready', status, '', message)] },
  });
const quota = (resource, used, hard) =>
  object('v1', 'ResourceQuota', 'team', {
    status: { used: { [resource]: used }, hard: { [resource]: hard } },
  });

describe('a node', () => {
  it.each([
    [
      'Unknown',
      'Kubelet stopped posting node status.',
      'its kubelet has stopped posting',
      'kubelet',
    ],
    ['False', 'container runtime is down', 'its container runtime is not working', 'containerd'],
    [
      'False',
      'container runtime network not ready: cni plugin not initialized',
      'its network plugin',
      'CNI',
    ],
    ['False', 'node is shutting down', 'node is shutting down', 'kubelet'],
  ])('whose Ready is %s with "%s" is explained', async (status, message, said, advised) => {
    const { summary, advice } = await diagnose(web(states.unready('1h')), [node(status, message)]);
    expect(summary).toContain(said);
    expect(advice).toContain(advised);
  });

  const cordoned = node('True', '', { unschedulable: true });
  it.each([
    ['1 node(s) were unschedulable', [cordoned], 'because node node-a is cordoned', 'uncordon'],
    ['1 node(s) were unschedulable', [], 'because nodes are cordoned', 'uncordon'],
    [
      '1 Insufficient cpu, 1 node(s) were unschedulable',
      [cordoned],
      'enough cpu, and node node-a is cordoned',
      'requests',
    ],
    [
      '1 node(s) had untolerated taint {node.kubernetes.io/unreachable: }',
      [node('Unknown')],
      'node node-a is not ready since its kubelet',
      /^(?!.*toleration)/,
    ],
    [
      '1 node(s) had untolerated taint {gpu: true}',
      [cordoned],
      'it does not tolerate the taints',
      'toleration',
    ],
    ["2 node(s) didn't match pod anti-affinity rules", [], 'anti-affinity', 'Relax'],
  ])('is named where the scheduler says "%s"', async (message, nodes, said, advised) => {
    const { summary, advice } = await diagnose(pending(message), nodes);
    expect(summary).toContain(said);
    expect(advice).toMatch(advised);
  });
});

const MOUNTS = { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] };
const claim = (spec = {}) =>
  object('v1', 'PersistentVolumeClaim', 'data', {
    spec: {
      storageClassName: 'local',
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
      ...spec,
    },
    status: { phase: 'Pending' },
  });
const volume = (spec = {}, phase = 'Available', name = 'disk') =>
  clusterObject('v1', 'PersistentVolume', name, {
    spec: {
      storageClassName: 'local',
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '1024Mi' },
      ...spec,
    },
    status: { phase },
  });
const storageClass = provisioner =>
  clusterObject('storage.k8s.io/v1', 'StorageClass', 'local', { provisioner });

describe('a Pod with no scheduling event', () => {
  it.each([
    [{}, [], 'kube-scheduler is probably not running'],
    [{ schedulerName: 'batch' }, [], 'its schedulerName batch'],
    [MOUNTS, [claim(), storageClass('ebs.csi.aws.com')], 'kube-scheduler is probably not running'],
  ])('points to the scheduler, with %j', async (spec, others, said) => {
    expect(await diagnose(pending(undefined, spec), others)).toMatchObject({
      reason: 'NotScheduled',
      summary: expect.stringContaining(said),
    });
  });

  it.each([
    ['10s', 'RollingOut'],
    ['1m', 'NotScheduled'],
  ])('is progressing after %s, as %s', async (age, reason) => {
    const one = merge(pending(), { metadata: { creationTimestamp: ago(age) } });
    expect(await diagnose(one)).toMatchObject({ status: 'progressing', reason });
  });
});

it.each([
  ["2 node(s) didn't match pod anti-affinity rules", 'because Pod anti-affinity'],
  [
    "1 node(s) had untolerated taint {a: b}, 2 node(s) didn't match Pod's node affinity/selector",
    'matches its nodeSelector',
  ],
])('says which rule keeps a Pod from its nodes: %s', async (message, said) => {
  expect((await diagnose(pending(message))).summary).toContain(said);
});

describe('a memory limit that is too low to start', () => {
  const error =
    'runc create failed: container init was OOM-killed (memory limit too low?): unknown';
  const spec = { containers: [{ name: 'app', resources: { limits: { memory: '1Mi' } } }] };
  const creating = web(states.waiting('ContainerCreating'), { spec });
  const state = merge(states.crashing(4, 128, 'StartError'), {
    lastState: { terminated: { message: error } },
  });
  it.each([
    ['the container', web(state, { spec }), []],
    ['the sandbox', creating, [warning(creating, 'FailedCreatePodSandBox', error, '5m')]],
  ])('%s is not blamed on the command or the node', async (_, one, events) => {
    const { summary, advice, shared } = await diagnose(one, events);
    expect([summary, advice, shared]).toEqual([
      expect.stringContaining('1Mi'),
      expect.stringMatching(/^Raise the memory limit/),
      undefined,
    ]);
  });
});

describe('a Pending claim', () => {
  const claimRef = { namespace: 'shop', name: 'old' };
  const taken = volume({ claimRef }, 'Bound');
  const unbound = pending('pod has unbound immediate PersistentVolumeClaims', MOUNTS);
  it.each([
    ['disk, which is already bound to another claim, shop/old', [claim(), taken]],
    [
      'disk, which is already bound',
      [claim({ volumeName: 'disk' }), taken, volume({}, 'Available', 'free'), storageClass('nfs')],
    ],
    ['reserved for the deleted claim shop/old', [claim(), volume({ claimRef }, 'Released')]],
    [
      'small, which has a capacity of 1G, less than the requested 1Gi',
      [claim(), taken, volume({ capacity: { storage: '1G' } }, 'Available', 'small')],
    ],
    ['lacks the access mode ReadWriteMany', [claim({ accessModes: ['ReadWriteMany'] }), volume()]],
    [
      'lacks the label tier=fast',
      [claim({ selector: { matchLabels: { tier: 'fast' } } }), volume()],
    ],
    ['has no volume yet (it asks for 1Gi', [claim(), taken, storageClass('nfs')]],
    [
      'has no volume yet',
      [
        claim(),
        taken,
        volume({}, 'Available', 'free'),
        storageClass('kubernetes.io/no-provisioner'),
      ],
    ],
    [
      'does not exist; the quota team leaves no room for another PersistentVolumeClaim (requests.storage: 0 of 1Mi used)',
      [quota('requests.storage', '0', '1Mi')],
    ],
    ['data does not exist.', [quota('requests.storage', '1Gi', '1Ti')]],
  ])('is explained by: %s', async (said, others) => {
    expect((await diagnose(unbound, others)).summary).toContain(said);
  });

  it.each([
    [{}, 'already bound to another claim'],
    [{ 'volume.kubernetes.io/storage-provisioner': 'nfs' }, 'has no volume yet'],
  ])('with the annotations %j and no visible storage classes: %s', async (annotations, said) => {
    const objects = deployment('web', [unbound]);
    const { fleet, sink, report } = await judge([
      gitRepository(),
      kustomization('apps', objects),
      ...objects,
      taken,
      merge(claim(), { metadata: { annotations } }),
    ]);
    sink.cover({ group: 'storage.k8s.io', kind: 'StorageClass', state: 'forbidden' });
    await fleet.settle();
    expect(report('Kustomization/apps').diagnosis?.summary).toContain(said);
  });
});

describe('a quota', () => {
  const service = object('v1', 'Service', 'web');
  it.each([
    [quota('services', '5', '5'), true],
    [quota('services', '4', '5'), false],
    [quota('pods', '5', '5'), false],
  ])(
    'is named for a missing Service only if it is used up for Services: %#',
    async (limit, isNamed) => {
      const { report } = await judge([
        gitRepository(),
        ...[helmRelease('web', [service])].flat(),
        limit,
      ]);
      const { reason, summary } = report('HelmRelease/web').diagnosis!;
      expect([reason, summary.includes('quota team')]).toEqual(['ObjectMissing', isNamed]);
    },
  );

  it('that refuses a Service of a chart is the cause', async () => {
    const error =
      'Helm install failed: services "web" is forbidden: exceeded quota: team, requested: services=1, used: services=5, limited: services=5';
    const { verdict } = await judge([
      gitRepository(),
      ...[helmRelease('web', [], notReady('InstallFailed', error))].flat(),
    ]);
    expect(verdict('HelmRelease/web')).toBe('failing QuotaRefused ResourceQuota/team');
  });

  it('that refuses the claim of a StatefulSet is the cause', async () => {
    const [set] = owner('apps/v1', 'StatefulSet', 'db', [], { spec: { replicas: 1 } });
    const error =
      'create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: persistentvolumeclaims "data-db-0" is forbidden: exceeded quota: team, requested: requests.storage=8Gi';
    const { diagnosis } = await judgeApplied([set], [warning(set, 'FailedCreate', error)]);
    expect(diagnosis).toMatchObject({
      reason: 'QuotaRefused',
      summary: expect.stringContaining('requests.storage=8Gi'),
    });
  });

  it('is named for Pods that are not created, once the events have expired', async () => {
    const { diagnosis } = await judgeApplied(deployment('web', []), [quota('pods', '9', '9')]);
    expect(diagnosis!.summary).toContain('pods: 9 of 9 used');
  });
});

describe('the advice', () => {
  const pulling = (error, image?) => web(states.waiting('ErrImagePull', error), { image });
  it.each([
    [pulling('pull access denied', 'auto'), /^Check that istiod.*delete the Pod/],
    [pulling('pull access denied', 'shop/auto:1'), /imagePullSecret/],
    [pulling('lookup registry.example.com: no such host'), /spelling/],
    [pulling('x509: certificate has expired'), /Renew the certificate/],
    [pulling('429 Too Many Requests'), /rate limit/],
    [pulling('no match for platform in manifest: not found'), /architecture/],
    [
      web(
        states.waiting(
          'CreateContainerConfigError',
          'container has runAsNonRoot and image will run as root',
        ),
      ),
      /runAsUser/,
    ],
  ])('fits the cause: %#', async (one, advised) => {
    expect((await diagnose(one)).advice).toMatch(advised);
  });

  it('names a pull secret that does not exist', async () => {
    const one = pulling('401 Unauthorized');
    const event = warning(
      one,
      'FailedToRetrieveImagePullSecret',
      'Unable to retrieve some image pull secrets (regcred); attempting to pull the image may not succeed.',
    );
    expect((await diagnose(one, [event])).summary).toContain(
      'imagePullSecret regcred does not exist',
    );
  });
});

describe('a long message', () => {
  const wrapped = 'failed to do the next step of the work: '.repeat(8);
  it('keeps its start, the name in its middle and its final cause', () => {
    const cut = gist(
      `build failed: ${wrapped}reading 'db.yaml': ${wrapped}no key matched\n\n${'General help. '.repeat(20)}`,
    );
    expect(cut).toMatch(/^build failed: … reading 'db.yaml': … failed .*: no key matched$/);
    expect(cut.length).toBeLessThan(240);
  });
});
