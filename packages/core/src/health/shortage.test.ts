import { judgeApplied, verdictOf } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import {
  condition,
  deployment,
  job,
  merge,
  owner,
  pod,
  states,
  warning,
} from '../__testUtils__/workloads';

const written = since => ({ metadata: { managedFields: [{ manager: 'm', time: ago(since) }] } });
const managed = (...entries) => ({
  metadata: {
    managedFields: entries.map(([subresource, since]) => ({
      manager: 'm',
      subresource,
      time: since && ago(since),
    })),
  },
});
const statefulSet = (pods, ...rest) =>
  owner('apps/v1', 'StatefulSet', 'db', pods, merge({ spec: { replicas: 3 } }, ...rest));
const rollout = rest =>
  deployment('web', [], { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout', ...rest }).slice(
    0,
    1,
  );
const changed = (...rest) =>
  deployment('web', undefined, merge({ metadata: { generation: 2 } }, ...rest));
const NEVER_OBSERVED = { status: { observedGeneration: undefined } };
const QUOTA = 'is forbidden: exceeded quota: objects, requested: count/replicasets.apps=1';

describe('with no event to say why', () => {
  it.each([
    ['StatefulSet/db', statefulSet([])],
    [
      'DaemonSet/logs',
      owner('apps/v1', 'DaemonSet', 'logs', [], { status: { desiredNumberScheduled: 2 } }),
    ],
    ['ReplicaSet/web', owner('apps/v1', 'ReplicaSet', 'web', [], { spec: { replicas: 1 } })],
    ['Deployment/web', deployment('web', [])],
    ['Rollout/web', rollout({ status: undefined })],
    ['Job/migrate', job('migrate', [])],
  ])('%s that has no Pod is failing', async (ref, objects) => {
    expect(verdictOf(await judgeApplied(objects))).toBe(`failing PodsNotMade ${ref}`);
  });

  it.each(
    [
      ['no Pod', [], '20s', 'progressing'],
      ['no Pod', [], '40s', 'failing'],
      ['one of three', [pod('db-0')], '1m', 'progressing'],
      ['one of three', [pod('db-0')], '3m', 'failing'],
    ].map(([has, pods, since, status]) => [has, since, status, pods]),
  )('an old StatefulSet that has had %s for %s is %s', async (_, since, status, pods) => {
    expect((await judgeApplied(statefulSet(pods, written(since)))).status).toBe(status);
  });

  it.each([
    ['a StatefulSet whose first Pod is starting', statefulSet([pod('db-0', states.unready('5s'))])],
    [
      'a StatefulSet that waits out minReadySeconds',
      statefulSet([pod('db-0')], { status: { availableReplicas: 0 } }),
    ],
    [
      'a StatefulSet whose Pod is being replaced',
      statefulSet([pod('db-0', states.ready, { metadata: { deletionTimestamp: ago('1s') } })]),
    ],
    [
      'a StatefulSet that still counts a Pod that has just gone',
      statefulSet([], { status: { replicas: 1 } }),
    ],
    ['a Job that has just been resumed', job('migrate', [], { status: { startTime: ago('5s') } })],
    [
      'a Job whose controller has yet to see it resumed',
      job('migrate', [], { status: { conditions: [condition('Suspended', 'True')] } }),
    ],
    [
      'a Deployment that has just gone back to an old ReplicaSet',
      deployment('web', [], { ...written('40s'), set: written('1s') }),
    ],
    ['a Job between two tries', job('migrate', [], { status: { failed: 1 } })],
    [
      'a Job that another manager runs',
      job('migrate', [], { spec: { managedBy: 'example.com/queue' } }),
    ],
  ])('%s is under way', async (_, objects) => {
    expect((await judgeApplied(objects)).status).toBe('progressing');
  });

  it.each([
    ['suspended RolloutPaused Deployment/web', deployment('web', [], { spec: { paused: true } })],
    ['failing RolloutDegraded Rollout/web', rollout({ status: { phase: 'Degraded' } })],
  ])('a workload’s own reason comes first: %s', async (expected, objects) => {
    expect(verdictOf(await judgeApplied(objects))).toBe(expected);
  });
});

describe('a spec that is not observed', () => {
  const refusedSet = condition('Progressing', 'False', 'ReplicaSetCreateError', QUOTA);

  it.each([
    ['for a minute', changed(written('1m')), 'progressing RollingOut Deployment/web'],
    ['for ten', changed(written('10m')), 'failing ChangeNotObserved Deployment/web'],
    [
      'after an autoscaler’s write, which bears no time',
      changed(managed(['', '1h'], ['status', '2h'], ['scale'])),
      'progressing RollingOut Deployment/web',
    ],
    [
      'after an edit that renewed no time',
      changed(managed(['', '2h'], ['status', '1h'])),
      'progressing RollingOut Deployment/web',
    ],
    ['ever', statefulSet([], NEVER_OBSERVED), 'failing ChangeNotObserved StatefulSet/db'],
    [
      'since its ReplicaSet is refused',
      changed({ status: { conditions: [refusedSet] } }),
      'failing QuotaRefused ResourceQuota/objects',
    ],
  ])('%s', async (_, objects, expected) => {
    expect(verdictOf(await judgeApplied(objects))).toBe(expected);
  });

  it('since its first Pod is refused', async () => {
    const objects = statefulSet([], NEVER_OBSERVED);
    const event = warning(objects[0], 'FailedCreate', 'serviceaccount "db" not found');
    expect(verdictOf(await judgeApplied(objects, [event]))).toBe(
      'failing ServiceAccountMissing ServiceAccount/db',
    );
  });
});
