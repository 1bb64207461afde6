import { judgeApplied, verdictOf } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import * as build from '../__testUtils__/workloads';

const {
  condition,
  deployment,
  FAILED_JOB,
  job,
  merge,
  object,
  ownedBy,
  owner,
  pod,
  states,
  template,
  warning,
} = build;
const verdict = async (objects, others: any[] = []) =>
  verdictOf(await judgeApplied(objects, others));
const crashing = (name, rest = {}) => pod(name, states.crashing(), rest);
const oldPod = (state = states.ready) =>
  pod('web-old-a', state, { image: 'registry.example.com/web:1' });
const starting = name => pod(name, states.unready('5s'), { age: '5s' });

describe('a Deployment', () => {
  it('with forty crashing Pods has one cause, and is down', async () => {
    const pods = Array.from({ length: 40 }, (_, index) => crashing(`web-new-${index}`));
    const { diagnosis } = await judgeApplied(deployment('web', pods));
    expect(diagnosis).toMatchObject({
      affected: 40,
      others: [],
      impact: 'down',
      replicas: { ready: 0, wanted: 40 },
    });
  });

  it('whose old Pods serve hurts only the deploy, and names the change and the way back', async () => {
    const { diagnosis } = await judgeApplied(
      deployment('web', [crashing('web-new-a')], { old: [oldPod()] }),
    );

    expect(diagnosis).toMatchObject({
      impact: 'deploy-only',
      advice: expect.stringContaining('go back to registry.example.com/web:1'),
    });
    expect(diagnosis!.lastChange!.description).toContain(
      'from registry.example.com/web:1 to registry.example.com/web:2',
    );
  });

  it('does not advise going back to old Pods that are only between two crashes', async () => {
    const old = [oldPod(states.restarted(5, '5s', '30s'))];
    const { diagnosis } = await judgeApplied(deployment('web', [crashing('web-new-a')], { old }));
    expect(diagnosis!.advice).not.toContain('go back');
  });

  it('shows two independent faults, the worse first', async () => {
    const degraded = deployment('api', [pod('api-new-a'), crashing('api-new-b')]);
    const down = deployment('web', [pod('web-new-a', states.waiting('InvalidImageName'))]);
    const { diagnosis } = await judgeApplied([...degraded, ...down]);

    expect([diagnosis!, ...diagnosis!.others].map(cause => [cause.workload, cause.impact])).toEqual(
      [
        ['c:Deployment/shop/web', 'down'],
        ['c:Deployment/shop/api', 'degraded'],
      ],
    );
  });

  const refused = (since, pods: any[] = []) =>
    deployment('web', pods, {
      spec: { replicas: 2 },
      set: {
        status: {
          conditions: [
            condition(
              'ReplicaFailure',
              'True',
              'FailedCreate',
              'exceeded quota: cpu, requested: cpu=2',
              since,
            ),
          ],
        },
      },
    });
  const overdue = {
    status: { conditions: [condition('Progressing', 'False', 'ProgressDeadlineExceeded')] },
  };
  const stuckOld = merge(oldPod(), { metadata: { deletionTimestamp: ago('10m') } });

  it('does not say "1 of 1 ready" as the reason for not being done', async () => {
    const { diagnosis } = await judgeApplied(deployment('web', undefined, { old: [oldPod()] }));
    expect(diagnosis!.summary).toContain('all the new Pods that it wants, and is finishing');
  });

  it.each([
    ['scaled to zero', deployment('web', [], { spec: { replicas: 0 } }), 'healthy'],
    [
      'whose fix is starting beside the old crash',
      deployment('web', [starting('web-new-a')], { old: [oldPod(states.crashing())] }),
      'progressing RollingOut Deployment/web',
    ],
    [
      'whose fix its controller has not seen yet',
      deployment('web', [crashing('web-new-a')], { metadata: { generation: 2 } }),
      'progressing RollingOut Deployment/web',
    ],
    [
      'paused half way',
      deployment('web', [pod('web-new-a')], { old: [oldPod()], spec: { paused: true } }),
      'suspended RolloutPaused Deployment/web',
    ],
    [
      'past its deadline',
      deployment('web', [starting('web-new-a')], overdue),
      'failing ProgressDeadlineExceeded Deployment/web',
    ],
    [
      'refused every Pod for 20 seconds',
      refused('20s'),
      'progressing QuotaRefused ResourceQuota/cpu',
    ],
    ['refused every Pod for 40 seconds', refused('40s'), 'failing QuotaRefused ResourceQuota/cpu'],
    [
      'refused some Pods for 40 seconds',
      refused('40s', [pod('web-new-a')]),
      'progressing QuotaRefused ResourceQuota/cpu',
    ],
    [
      'that must recreate, behind a Pod that will not go',
      deployment('web', [], { old: [stuckOld], spec: { strategy: { type: 'Recreate' } } }),
      'failing PodStuckTerminating Pod/web-old-a',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await verdict(objects)).toBe(expected);
  });

  it('is followed to its Pods where the ReplicaSets are not there', async () => {
    const objects = deployment('web', [crashing('web-new-a')]).filter(
      ({ kind }) => kind !== 'ReplicaSet',
    );
    expect(await verdict(objects)).toBe('failing CrashLoopBackOff Pod/web-new-a');
  });
});

describe('a StatefulSet', () => {
  const at = (one, hash) =>
    merge(one, { metadata: { labels: { 'controller-revision-hash': hash } } });
  const set = (pods, rest = {}) =>
    owner('apps/v1', 'StatefulSet', 'db', pods, merge({ status: { updateRevision: 'new' } }, rest));

  it('whose fix cannot replace a broken Pod advises deleting that Pod', async () => {
    const { diagnosis } = await judgeApplied(
      set([at(crashing('db-0'), 'old')], { status: { updatedReplicas: 0 } }),
    );
    expect(diagnosis).toMatchObject({
      status: 'failing',
      command: 'kubectl -n shop delete pod db-0',
    });
  });

  it('does not advise moving a Pod to a template that crashes', async () => {
    const { diagnosis } = await judgeApplied(
      set(
        [at(pod('db-0', states.waiting('InvalidImageName')), 'old'), at(crashing('db-1'), 'new')],
        { status: { updatedReplicas: 1 } },
      ),
    );
    expect(JSON.stringify(diagnosis)).not.toContain('delete pod');
  });

  it('is done once the Pods above its partition are', async () => {
    const partitioned = {
      spec: { updateStrategy: { rollingUpdate: { partition: 1 } } },
      status: { updatedReplicas: 1 },
    };
    expect(await verdict(set([at(pod('db-0'), 'old'), at(pod('db-1'), 'new')], partitioned))).toBe(
      'healthy',
    );
  });

  it('learns from its events that its Pods are refused', async () => {
    const objects = set([], { spec: { replicas: 1 } });
    const event = warning(
      objects[0],
      'FailedCreate',
      'pods "db-0" is forbidden: violates PodSecurity "restricted:latest": runAsNonRoot',
    );
    expect(await verdict(objects, [event])).toBe('failing PodSecurityDenied StatefulSet/db');
  });
});

describe('the other workloads', () => {
  const daemonSet = {
    status: { desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 1 },
  };
  const failedRun = name => pod(name, states.exited(1));
  const cronJob = (runs, rest = {}) => {
    const top = object(
      'batch/v1',
      'CronJob',
      'report',
      merge({ spec: { jobTemplate: { spec: { template: template() } } } }, rest),
    );
    return [top, ...runs.flatMap(([first, ...pods]) => [merge(first, ownedBy(top)), ...pods])];
  };
  const failed = job('report-1', [failedRun('report-1-a')], FAILED_JOB);
  const later = job('report-2', [pod('report-2-a')], {
    metadata: { creationTimestamp: ago('10s') },
  });
  const rollout = (status, pods = [pod('web-new-a')]) =>
    deployment('web', pods, {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Rollout',
      old: [oldPod()],
      status,
    });

  it.each([
    [
      'a DaemonSet with a crashing Pod',
      owner('apps/v1', 'DaemonSet', 'logs', [pod('logs-a'), crashing('logs-b')], daemonSet),
      'failing CrashLoopBackOff Pod/logs-b',
    ],
    [
      'a ReplicationController',
      owner('v1', 'ReplicationController', 'web', [crashing('web-a')]),
      'failing CrashLoopBackOff Pod/web-a',
    ],
    ['a bare Pod that failed', [failedRun('once')], 'failing RunFailed Pod/once'],
    [
      'a Job that failed',
      job('migrate', [failedRun('migrate-a')], FAILED_JOB),
      'failing JobFailed Pod/migrate-a',
    ],
    [
      'a Job with retries left',
      job('migrate', [failedRun('migrate-a')]),
      'progressing RunFailed Pod/migrate-a',
    ],
    [
      'a Job whose container has just succeeded at its third try',
      job('migrate', [
        pod(
          'migrate-a',
          { ...states.exited(0), restartCount: 2 },
          { spec: { restartPolicy: 'OnFailure' }, status: { phase: 'Running' } },
        ),
      ]),
      'progressing JobRunning Job/migrate',
    ],
    ['a CronJob whose last run failed', cronJob([failed]), 'failing JobFailed Pod/report-1-a'],
    [
      'a CronJob whose runs pile up',
      cronJob([job('report-0', [pod('report-0-a', states.waiting('InvalidImageName'))]), later]),
      'failing InvalidImageName Pod/report-0-a',
    ],
    ['a CronJob that runs again', cronJob([failed, later]), 'healthy'],
    [
      'a CronJob whose image has been changed since',
      cronJob([failed], { spec: { jobTemplate: { spec: { template: template('web:3') } } } }),
      'healthy',
    ],
    [
      'a canary that awaits promotion',
      rollout({ phase: 'Paused', pauseConditions: [{ startTime: ago('1h') }] }),
      'suspended RolloutPaused Rollout/web',
    ],
    [
      'a paused canary that crashes',
      rollout({ phase: 'Paused' }, [crashing('web-new-a')]),
      'failing CrashLoopBackOff Pod/web-new-a',
    ],
    [
      'an aborted Rollout',
      rollout({ phase: 'Degraded', abort: true }),
      'failing RolloutAborted Rollout/web',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(await verdict(objects)).toBe(expected);
  });

  it('an operator’s resource is followed to the Pod that it owns', async () => {
    const database = object('db.example.com/v1', 'Database', 'orders', {
      status: { phase: 'Failed' },
    });
    expect(
      await verdict([
        database,
        ...owner('apps/v1', 'StatefulSet', 'db', [crashing('db-0')], ownedBy(database)),
      ]),
    ).toBe('failing CrashLoopBackOff Pod/db-0');
  });

  it('an operator’s Ready is belied by a workload that it owns, but not by a run', async () => {
    const database = object('db.example.com/v1', 'Database', 'orders', {
      status: { conditions: [condition('Ready', 'True')] },
    });
    const set = owner('apps/v1', 'StatefulSet', 'db', [crashing('db-0')], ownedBy(database));
    const backup = job('backup', [failedRun('backup-a')], merge(FAILED_JOB, ownedBy(database)));

    expect(await verdict([database, ...set])).toBe('failing CrashLoopBackOff Pod/db-0');
    expect(
      await verdict([
        database,
        ...backup,
        crashing('task', { ...ownedBy(database), spec: { restartPolicy: 'OnFailure' } }),
      ]),
    ).toBe('healthy');
  });

  it('a webhook that refuses Pods is followed to its own', async () => {
    const labels = { app: 'policy' };
    const objects = owner('apps/v1', 'StatefulSet', 'db', [], { spec: { replicas: 1 } });
    const others = [
      warning(
        objects[0],
        'FailedCreate',
        'failed calling webhook "check": Post "https://policy.shop.svc:443/": connection refused',
      ),
      object('v1', 'Service', 'policy', { spec: { selector: labels } }),
      ...deployment('policy', [crashing('policy-new-a')], {
        metadata: { labels },
        spec: { template: { metadata: { labels } } },
      }),
    ];
    expect(await verdict(objects, others)).toBe('failing WebhookUnavailable Pod/policy-new-a');
  });

  it('a timed pause of a canary says until when', async () => {
    const paused = {
      phase: 'Paused',
      currentStepIndex: 0,
      pauseConditions: [{ startTime: ago('10m') }],
    };
    const [top, ...rest] = rollout(paused);
    const steps = { spec: { strategy: { canary: { steps: [{ pause: { duration: '1h' } }] } } } };
    expect((await judgeApplied([merge(top, steps), ...rest])).diagnosis!.until).toBe(
      '2026-06-10T12:50:00Z',
    );
  });
});

describe('a custom resource', () => {
  const is = (...args: Parameters<typeof condition>) => ({ conditions: [condition(...args)] });

  it.each([
    ['that tells nothing', undefined, 'healthy'],
    ['with a status of an odd shape', { conditions: 'fine', phase: ['x'] }, 'healthy'],
    ['that is Ready', is('Ready', 'True'), 'healthy'],
    ['that is running', { phase: 'RUNNING' }, 'healthy'],
    ['that is failing over', { phase: 'Failing over' }, 'healthy'],
    [
      'with a failure in its history',
      { history: [is('Accepted', 'False')], lastState: 'Failed' },
      'healthy',
    ],
    ['that is not Ready since it is paused', is('Ready', 'False', 'Paused'), 'healthy'],
    ['that is behind its spec', { observedGeneration: 1, ...is('Ready', 'True') }, 'progressing'],
    ['that is being created', is('Ready', 'False', 'Creating', '', '20m'), 'progressing'],
    [
      'that has just turned not Ready',
      is('Ready', 'False', 'Unavailable', '', '1m'),
      'progressing',
    ],
    ['that has been created for hours', is('Ready', 'False', 'Creating', '', '5h'), 'failing'],
    ['that has stayed not Ready', is('Ready', 'False', 'Unavailable'), 'failing'],
    ['that has just stalled', is('Stalled', 'True', 'Invalid', '', '1s'), 'failing'],
    ['that is Degraded', is('Degraded', 'True'), 'failing'],
    ['with a step that failed', is('Installed', 'False', 'InstallFailed'), 'failing'],
    ['in the phase Failed', { phase: 'Failed' }, 'failing'],
    [
      'that a parent does not accept',
      { parents: [is('Accepted', 'False', 'NotAllowed')] },
      'failing',
    ],
  ])('%s is %j, so %s', async (_, status, expected) => {
    const custom = object('db.example.com/v1', 'Database', 'orders', {
      metadata: { generation: 2 },
      status,
    });
    expect((await judgeApplied([custom])).status).toBe(expected);
  });
});
