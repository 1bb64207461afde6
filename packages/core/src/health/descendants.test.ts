import { addCluster, judge, judgeApplied, newFleet, verdictOf } from '../__testUtils__/judge';
import { application } from '../__testUtils__/releases';
import {
  clusterObject,
  condition,
  deployment,
  FAILED_JOB,
  job,
  merge,
  object,
  ownedBy,
  pod,
  states,
} from '../__testUtils__/workloads';
import { Registry } from '../fleet/Registry';

const API = 'example.com/v1';
const status = (...conditions) => ({ status: { conditions } });
const READY = status(condition('Ready', 'True'));
const notReady = (since = '1h', message = 'it broke') =>
  status(condition('Ready', 'False', 'Failed', message, since));
const custom = (kind, ...rest) => object(API, kind, 'x', merge({}, ...rest));
const below = (parent, [top, ...rest]: any[]) => [merge(top, ownedBy(parent)), ...rest];
const crashing = name => pod(name, states.crashing());
const ref = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, name: metadata.name });

async function outcome(top, others: any[] = []) {
  const report = await judgeApplied([top], others);
  return [verdictOf(report), report.diagnosis?.impact].filter(Boolean).join(' ');
}

describe('owner references', () => {
  const top = custom('Top', READY);

  it('lead to a Pod at any depth', async () => {
    const chain = [top];
    for (const kind of 'ABCDEFGH') chain.push(custom(kind, READY, ownedBy(chain.at(-1))));
    const workload = below(chain.at(-1), deployment('web', [crashing('web-a')]));
    expect(await outcome(top, [...chain.slice(1), ...workload])).toBe(
      'failing CrashLoopBackOff Pod/web-a down',
    );
  });

  it('show in the tree of resources, down to the Pod', async () => {
    const middle = custom('Middle', ownedBy(top));
    const last = custom('Last', ownedBy(middle));
    const { fleet } = await judge([
      application('a', [top]),
      top,
      middle,
      last,
      ...below(last, deployment('web')),
    ]);
    expect(JSON.stringify(fleet.resources('c:Application/shop/a'))).toContain('Pod/shop/web-new-a');
  });

  it('lead from a cluster-scoped owner into a namespace', async () => {
    const policy = clusterObject(API, 'Policy', 'x', READY);
    expect(await outcome(policy, below(policy, deployment('web', [crashing('web-a')])))).toMatch(
      /^failing/,
    );
  });

  it('may form a cycle', async () => {
    const other = custom('Other', READY, ownedBy(top));
    const looped = merge(top, ownedBy(other));
    const { verdict } = await judge([application('a', [top]), looped, other]);
    expect(verdict('Application/a')).toBe('healthy');
  });

  it.each([
    ['one bare Pod of two', [pod('a'), crashing('b')], 'failing CrashLoopBackOff Pod/b degraded'],
    ['every bare Pod', [crashing('b')], 'failing CrashLoopBackOff Pod/b down'],
    [
      'a Pod that runs once',
      [pod('b', states.waiting('ErrImagePull'), { spec: { restartPolicy: 'Never' } })],
      'healthy',
    ],
    ['an earlier Job', job('b', [], FAILED_JOB), 'healthy'],
    ['an earlier backup', [custom('Backup', notReady())], 'healthy'],
  ])('under a Ready resource, with a fault in %s', async (_, owned, expected) => {
    expect(
      await outcome(
        top,
        owned.map(each => merge(each, ownedBy(top))),
      ),
    ).toBe(expected);
  });

  it('count the Pods of all workloads for the impact', async () => {
    const others = [
      ...below(top, deployment('db')),
      ...below(top, deployment('exporter', [crashing('e')])),
    ];
    expect(await outcome(top, others)).toBe('failing CrashLoopBackOff Pod/e degraded');
  });

  it.each([
    ['61m', 'Part/x'],
    ['48h', 'Top/x'],
  ])('blame a child that failed %s ago for a failure of an hour: %s', async (since, root) => {
    const part = custom('Part', notReady(since), ownedBy(top));
    expect(await outcome(custom('Top', notReady()), [part])).toBe(
      `failing ResourceNotReady ${root} degraded`,
    );
  });
});

describe('references', () => {
  const unsynced = custom(
    'Bucket',
    status(condition('Ready', 'True'), condition('Synced', 'False', 'ReconcileError')),
  );
  const inventory = custom('Instance', READY, {
    status: { inventory: { entries: [{ id: 'shop_web_apps_Deployment' }] } },
  });

  it('lead from a Crossplane claim through its composite', async () => {
    const bucket = clusterObject(API, 'Bucket', 'b', notReady());
    const composite = clusterObject(API, 'XStore', 'x', { spec: { resourceRefs: [ref(bucket)] } });
    const claim = custom('Store', status(condition('Ready', 'False', 'Waiting')), {
      spec: { resourceRef: ref(composite) },
    });
    const { diagnosis } = await judgeApplied([claim], [composite, bucket]);
    expect(diagnosis?.chain.slice(1)).toEqual(['c:Store/shop/x', 'c:XStore/x', 'c:Bucket/b']);
  });

  it('lead from a namespaced composite that says Ready', async () => {
    const composite = custom('Store', READY, {
      spec: { crossplane: { resourceRefs: [ref(unsynced)] } },
    });
    expect(await outcome(composite, [unsynced])).toBe(
      'failing ResourceNotReady Bucket/x deploy-only',
    );
  });

  it.each([
    [deployment('web'), 'healthy'],
    [deployment('web', [crashing('a')]), 'failing CrashLoopBackOff Pod/a down'],
    [[], 'failing ObjectMissing Deployment/web down'],
  ])('lead through an inventory (%#)', async (objects, expected) => {
    expect(await outcome(inventory, objects)).toBe(expected);
  });

  it.each([
    ['shop', 1],
    ['bank', 0],
  ])('into namespace %s give %d logs', async (namespace, count) => {
    const objects = deployment('web', [crashing('a')]).map(each =>
      merge(each, { metadata: { namespace } }),
    );
    const [container] = objects.find(({ kind }) => kind === 'Pod').status.containerStatuses;
    container.lastState.terminated.message = 'its last output';
    const top = custom('Store', READY, {
      spec: { resourceRefs: [{ ...ref(objects[0]), namespace }] },
    });
    const { diagnosis } = await judgeApplied([top], objects);
    expect([diagnosis?.reason, diagnosis?.logs.length]).toEqual(['CrashLoopBackOff', count]);
    expect(JSON.stringify(diagnosis).includes('its last output')).toBe(count > 0);
  });

  it('ask for the kind, wait for its first list, and list it as not checked if it is forbidden', async () => {
    const composite = custom('Store', READY, { spec: { resourceRefs: [ref(unsynced)] } });
    const fleet = newFleet();
    const sink = addCluster(fleet, 'c', [application('a', [composite]), composite]);
    const report = () => fleet.report('c:Application/shop/a');
    await fleet.settle();
    const wanted: string[] = [];
    sink.onKindWanted(({ kind }) => wanted.push(kind));
    expect([wanted, report()?.status]).toEqual([['Store', 'Bucket'], 'unknown']);
    sink.cover({ group: 'example.com', kind: 'Bucket', state: 'forbidden' });
    await fleet.settle();
    expect(report()).toMatchObject({ status: 'healthy', notChecked: ['Bucket'] });
  });

  it.each([
    [{ resourceRef: 'x', resourceRefs: [1, null, { kind: 2 }], crossplane: [] }],
    [{ resourceRefs: {} }],
  ])('of any other shape are ignored', async spec => {
    expect(await outcome(custom('Top', READY, { spec, status: { inventory: 'none' } }))).toBe(
      'healthy',
    );
  });
});

describe('the impact of a resource’s own status', () => {
  it.each([
    [status(condition('Available', 'False')), false, 'down'],
    [status(condition('Available', 'False')), true, 'degraded'],
    [notReady(), false, 'degraded'],
    [notReady(), true, 'deploy-only'],
    [status(condition('Ready', 'True'), condition('Degraded', 'True')), true, 'degraded'],
  ])('%j, with ready Pods: %s, is %s', async (state, hasPods, impact) => {
    const top = custom('Top', state);
    const report = await judgeApplied([top], hasPods ? below(top, deployment('web')) : []);
    expect(report.diagnosis?.impact).toBe(impact);
  });
});

describe('the table of conditions', () => {
  const database = (...args: Parameters<typeof condition>) =>
    object(
      'postgresql.cnpg.io/v1',
      'Cluster',
      'db',
      status(condition('Ready', 'True'), condition(...args)),
    );

  it.each([
    [
      database('LastBackupSucceeded', 'False', 'LastBackupFailed'),
      'failing ConditionFailing Cluster/db none',
    ],
    [database('LastBackupSucceeded', 'False', 'BackupStarted'), 'healthy'],
    [
      database('ContinuousArchiving', 'False', 'ContinuousArchivingFailing', 'exit 1', '10s'),
      'progressing ConditionFailing Cluster/db',
    ],
    [
      database('ConsistentSystemID', 'False', 'Mismatch'),
      'failing ConditionFailing Cluster/db degraded',
    ],
    [database('ConsistentSystemID', 'False', 'NotFound'), 'healthy'],
    [
      merge(database('LastBackupSucceeded', 'False', 'LastBackupFailed'), { apiVersion: API }),
      'healthy',
    ],
  ])('judges a database (%#)', async (cluster, expected) => {
    expect(await outcome(cluster)).toBe(expected);
  });

  it('puts a crashing instance before a failed backup', async () => {
    const cluster = database('LastBackupSucceeded', 'False', 'LastBackupFailed');
    const { diagnosis } = await judgeApplied([cluster], below(cluster, [crashing('db-1')]));
    expect([diagnosis?.reason, diagnosis?.others[0].reason]).toEqual([
      'CrashLoopBackOff',
      'ConditionFailing',
    ]);
  });

  it('knows that a failed Knative Revision takes no traffic', async () => {
    const failed = type => condition(type, 'False', 'RevisionFailed', 'Revision "web-2" failed');
    const service = object(
      'serving.knative.dev/v1',
      'Service',
      'web',
      status(failed('ConfigurationsReady'), failed('Ready')),
    );
    const revisions = [
      ...below(service, deployment('web-1')),
      ...below(service, deployment('web-2', [crashing('a')])),
    ];
    expect(await outcome(service, revisions)).toBe('failing CrashLoopBackOff Pod/a deploy-only');
  });

  it('takes an administrator’s row first', async () => {
    const row = {
      group: 'postgresql.cnpg.io',
      kind: 'Cluster',
      type: 'LastBackupSucceeded',
      status: 'False',
      advice: 'Call the DBA.',
    } as const;
    const cluster = database('LastBackupSucceeded', 'False', 'LastBackupFailed');
    const registry = new Registry([{ name: 'ours', conditions: [row] }]);
    const { report } = await judge([application('a', [cluster]), cluster], { registry });
    expect(report('Application/a').diagnosis).toMatchObject({
      advice: 'Call the DBA.',
      impact: 'degraded',
    });
  });

  it.each([
    ['apps', 'Deployment'],
    ['', 'Typo'],
    ['cert-manager.io', 'Certificate'],
  ])('refuses a row for %s/%s, which would never match', (group, kind) => {
    const conditions = [{ group, kind, type: 'Ready', status: 'False' } as const];
    expect(() => new Registry([{ name: 'ours', conditions }])).toThrow(
      'apply only to custom resources',
    );
  });
});
