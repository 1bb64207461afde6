import { judgeApplied, verdictOf } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import {
  clusterObject,
  condition,
  deployment,
  merge,
  node,
  object,
  pod,
  states,
  warning,
} from '../__testUtils__/workloads';

const { crashing, restarted, unready, waiting } = states;
const web = (state, rest = {}) => pod('web-new-a', state, rest);
const judgePod = (one, others: any[] = [], rest = {}) =>
  judgeApplied(deployment('web', [one], rest), others);

const pulling = (why, age) => web(waiting('ErrImagePull', `failed to pull: ${why}`), { age });
const lacking = (message, age = '1h') =>
  web(waiting('CreateContainerConfigError', message), { age });
const unschedulable = (message, since, rest = {}) =>
  web(waiting(undefined), {
    spec: { nodeName: undefined, ...rest },
    status: {
      phase: 'Pending',
      conditions: [condition('PodScheduled', 'False', 'Unschedulable', message, since)],
    },
  });
const withInit = (spec, state) =>
  web(waiting('PodInitializing'), {
    spec: { initContainers: [{ name: 'first', image: 'first:1', ...spec }] },
    status: { initContainerStatuses: [{ name: 'first', ...state }] },
  });

describe('a Pod', () => {
  it.each([
    ['in a crash loop', web(crashing(2)), 'failing CrashLoopBackOff'],
    ['after its first restart', web(crashing(1)), 'progressing Restarting'],
    ['out of memory', web(crashing(2, 137, 'OOMKilled')), 'failing OOMKilled'],
    [
      'running for a minute between short runs',
      web(restarted(3, '1m', '2m')),
      'failing CrashLoopBackOff',
    ],
    ['with a crashing init container', withInit({}, crashing()), 'failing CrashLoopBackOff'],
    [
      'with a crashing sidecar',
      withInit({ restartPolicy: 'Always' }, crashing()),
      'failing CrashLoopBackOff',
    ],
    [
      'with an invalid image name',
      web(waiting('InvalidImageName'), { age: '1s' }),
      'failing InvalidImageName',
    ],
    ['whose image does not exist', pulling('manifest unknown', '1s'), 'failing ImageNotFound'],
    [
      'rate-limited for a minute',
      pulling('429 Too Many Requests', '1m'),
      'progressing RegistryUnavailable',
    ],
    [
      'rate-limited for three',
      pulling('429 Too Many Requests', '3m'),
      'failing RegistryUnavailable',
    ],
    [
      'that may lack a pull secret',
      pulling('repository does not exist or may require authorization', '1m'),
      'progressing ImagePullDenied',
    ],
    [
      'unready just past its probe’s window',
      web(unready('1m'), { age: '1m' }),
      'progressing ReadinessProbeFailing',
    ],
    ['unready long past it', web(unready('3m'), { age: '3m' }), 'failing ReadinessProbeFailing'],
    [
      'unschedulable for four minutes',
      unschedulable('1 Insufficient memory.', '4m'),
      'progressing Unschedulable',
    ],
    [
      'unschedulable for six',
      unschedulable('1 Insufficient memory.', '6m'),
      'failing Unschedulable',
    ],
    [
      'whose init container has run for five minutes',
      withInit({}, unready('5m')),
      'progressing InitNotFinishing',
    ],
    [
      'whose init container has run for an hour',
      withInit({}, unready('1h')),
      'failing InitNotFinishing',
    ],
    [
      'whose command does not exist',
      web({ ...crashing(3, 128, 'StartError'), ...waiting('RunContainerError') }, { age: '1m' }),
      'failing CrashLoopBackOff',
    ],
    [
      'with a crashing sidecar, though the Pod itself never restarts',
      merge(withInit({ restartPolicy: 'Always' }, crashing()), {
        spec: { restartPolicy: 'Never' },
      }),
      'failing CrashLoopBackOff',
    ],
    [
      'whose image is not signed',
      web(waiting('SignatureValidationFailed', 'rejected')),
      'failing ImagePullBackOff',
    ],
    [
      'whose hook cannot run',
      web(waiting('PreStartHookError', 'no device')),
      'failing PreStartHookError',
    ],
    [
      'whose first pull fails after a long wait for a node',
      merge(pulling('i/o timeout', '10m'), {
        status: { conditions: [condition('PodScheduled', 'True', '', '', '20s')] },
      }),
      'progressing RegistryUnavailable',
    ],
    [
      'that starts nothing after its init container',
      withInit({}, { state: { terminated: { exitCode: 0, finishedAt: ago('50m') } } }),
      'failing PodNeverStarted',
    ],
    [
      'marked not ready over ready containers, with its node unseen',
      web(states.ready, { status: { conditions: [condition('Ready', 'False')] } }),
      'failing PodMarkedUnready',
    ],
    [
      'that never starts, with no event',
      web(waiting('ContainerCreating')),
      'failing PodNeverStarted',
    ],
  ])('%s is the root cause', async (_, one, verdict) => {
    expect(verdictOf(await judgePod(one))).toBe(`${verdict} Pod/web-new-a`);
  });

  it.each([
    ['has settled after restarts', web(restarted(4, '3m', '4m')), 'healthy'],
    ['restarted after a long run', web(restarted(9, '10s', '5h')), 'healthy'],
    [
      'runs again after the kubelet lost track of it',
      web({
        ...restarted(3, '10s', '1m'),
        lastState: { terminated: { exitCode: 137, reason: 'ContainerStatusUnknown' } },
      }),
      'healthy',
    ],
    [
      'runs its init container again after its node restarted',
      withInit({}, { ...unready('5s'), restartCount: 2, lastState: states.exited(0).state }),
      'progressing RollingOut Deployment/web',
    ],
    [
      'is within its probe’s window',
      web(unready('20s'), { age: '20s' }),
      'progressing RollingOut Deployment/web',
    ],
    [
      'is past an init container that took retries',
      withInit({}, { ...states.exited(0), restartCount: 3 }),
      'progressing RollingOut Deployment/web',
    ],
  ])('that %s is no fault', async (_, one, verdict) => {
    expect(verdictOf(await judgePod(one))).toBe(verdict);
  });

  it('within a grace period shows the warning, and when it will count', async () => {
    const { status, diagnosis } = await judgePod(lacking('configmap "settings" not found', '30s'));

    expect([status, diagnosis!.chain.at(-1)]).toEqual(['progressing', 'c:ConfigMap/shop/settings']);
    expect(diagnosis).toMatchObject({ countsAt: '2026-06-10T12:01:30Z', grace: 'startup' });
  });

  it.each([
    ['10m', 'progressing'],
    ['crashLoop=10m', 'progressing'],
    ['startup=10m', 'failing'],
    ['soon', 'failing'],
  ])('crashing for five minutes under the grace annotation "%s" is %s', async (grace, status) => {
    const annotated = { metadata: { annotations: { 'gitops-health.dev/grace': grace } } };
    expect((await judgePod(web(crashing(), { age: '5m' }), [], annotated)).status).toBe(status);
  });

  it('names the log of the container that crashes, from its previous run', async () => {
    const { diagnosis } = await judgePod(withInit({}, crashing(3, 2)));

    expect(diagnosis).toMatchObject({
      summary: expect.stringMatching(
        /^Init container first of Pod shop\/web-new-a keeps crashing with exit code 2/,
      ),
      exitCode: 2,
      logs: [{ pod: 'c:Pod/shop/web-new-a', container: 'first', previous: true }],
    });
  });

  it('is followed through its claim to a storage class that does not exist', async () => {
    const volumes = [{ persistentVolumeClaim: { claimName: 'data' } }];
    const claim = object('v1', 'PersistentVolumeClaim', 'data', {
      spec: { storageClassName: 'fast' },
      status: { phase: 'Pending' },
    });
    const one = unschedulable('pod has unbound immediate PersistentVolumeClaims', '1h', {
      volumes,
    });

    expect(verdictOf(await judgePod(one, [claim]))).toBe(
      'failing StorageClassMissing StorageClass/fast',
    );
    expect(verdictOf(await judgePod(one))).toBe('failing ClaimMissing PersistentVolumeClaim/data');
  });

  it('that the scheduler holds while its volume is not made is followed to the claim', async () => {
    const one = unschedulable('', '1h', {
      volumes: [{ persistentVolumeClaim: { claimName: 'data' } }],
    });
    const held = merge(one, { status: { conditions: [] } });
    const claim = object('v1', 'PersistentVolumeClaim', 'data', {
      metadata: { annotations: { 'volume.kubernetes.io/selected-node': 'node-a' } },
      status: { phase: 'Pending' },
    });

    expect(verdictOf(await judgePod(held, [claim]))).toBe(
      'failing ClaimUnbound PersistentVolumeClaim/data',
    );
  });

  it.each([
    'had volume node affinity conflict',
    "didn't match PersistentVolume's node affinity",
    'had no available volume zone',
  ])('needs a node in the zone of its volume when the nodes %s', async why => {
    const { diagnosis } = await judgePod(
      unschedulable(`0/3 nodes are available: 3 node(s) ${why}.`, '1h'),
    );
    expect(diagnosis!.advice).toContain('Add a node in that zone');
  });

  it.each(['Multi-Attach error', 'Waiting for detach'])(
    'names the Pod that has its volume after "%s"',
    async prefix => {
      const one = web(waiting('ContainerCreating'), { age: '1h' });
      const message = `${prefix} for volume "pvc-1" Volume is already used by pod(s) web-1, web-2`;
      const { diagnosis } = await judgePod(one, [
        warning(one, 'FailedAttachVolume', message, '1h'),
      ]);
      expect(diagnosis!.summary).toContain('which Pod web-1 is still using');
    },
  );

  it('whose containers the kubelet has just lost is starting', async () => {
    const one = merge(
      withInit({}, { state: { terminated: { exitCode: 0, finishedAt: ago('50m') } } }),
      { status: { conditions: [condition('Ready', 'False', '', '', '10s')] } },
    );
    expect((await judgePod(one)).status).toBe('progressing');
  });

  it('on a new node whose network has come is starting', async () => {
    const one = web(waiting('ContainerCreating'), { age: '5m' });
    const event = warning(one, 'NetworkNotReady', 'network is not ready', '4m', { count: 9 });
    const ready = { status: { conditions: [condition('Ready', 'True', '', '', '3m')] } };
    const host = clusterObject('v1', 'Node', 'node-a', ready);
    expect((await judgePod(one, [event, host])).status).toBe('progressing');
  });

  it('on a node with no network is traced to the node', async () => {
    const one = web(waiting('ContainerCreating'), { age: '5m' });
    const event = warning(one, 'NetworkNotReady', 'network is not ready', '4m', { count: 9 });
    expect((await judgePod(one, [event])).diagnosis).toMatchObject({
      status: 'failing',
      shared: { type: 'node' },
    });
  });

  it.each([
    ['1m', 'failing SecretMissing Secret/env'],
    ['10m', 'failing ChangeNotObserved ExternalSecret/env'],
  ])('whose ExternalSecret has had no status for %s is %s', async (age, expected) => {
    const writer = object('external-secrets.io/v1', 'ExternalSecret', 'env', {
      metadata: { creationTimestamp: ago(age) },
    });
    expect(verdictOf(await judgePod(lacking('secret "env" not found'), [writer]))).toBe(expected);
  });

  it('is followed through a Secret that does not mount to the issuer of its Certificate', async () => {
    const one = web(waiting('ContainerCreating'));
    const notReady = {
      status: { conditions: [condition('Ready', 'False', 'Failed', 'no account')] },
    };
    const { diagnosis } = await judgePod(one, [
      warning(
        one,
        'FailedMount',
        'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found',
        '10m',
        { count: 5 },
      ),
      object('cert-manager.io/v1', 'Certificate', 'web', {
        ...notReady,
        spec: { secretName: 'web-tls', issuerRef: { kind: 'ClusterIssuer', name: 'acme' } },
      }),
      clusterObject('cert-manager.io/v1', 'ClusterIssuer', 'acme', notReady),
    ]);

    expect(diagnosis!.chain.slice(-3)).toEqual([
      'c:Secret/shop/web-tls',
      'c:Certificate/shop/web',
      'c:ClusterIssuer/acme',
    ]);
  });

  it('that mounted after a warning, and now pulls its image, is only starting', async () => {
    const conditions = [
      condition('Ready', 'False'),
      condition('PodReadyToStartContainers', 'True'),
    ];
    const one = web(waiting('ContainerCreating'), { age: '10m', status: { conditions } });
    expect(
      (await judgePod(one, [warning(one, 'FailedMount', 'timed out', '9m')])).diagnosis!.reason,
    ).toBe('RollingOut');
  });

  it('on a dead node is traced to the node', async () => {
    const stranded = web(states.ready, { status: { conditions: [condition('Ready', 'False')] } });
    const { diagnosis } = await judgePod(stranded, [node('node-a', 'Unknown')]);
    expect(diagnosis).toMatchObject({
      status: 'failing',
      shared: { type: 'node', name: 'node-a' },
      since: ago('1h').replace('.000', ''),
    });
  });
});
