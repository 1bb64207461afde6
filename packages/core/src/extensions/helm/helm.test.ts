import { addCluster, judge, newFleet, REGISTRY } from '../../__testUtils__/judge';
import { application, helmRecord, ofHelmRelease } from '../../__testUtils__/releases';
import { ago } from '../../__testUtils__/time';
import { deployment, merge, object, pod, states } from '../../__testUtils__/workloads';
import { toRecord } from '../../kinds/toRecord';
import { Fields } from '../../store/Fields';
import { HELM_RECORD } from './kinds';

const ready = deployment('web');
const crashing = deployment('web', [pod('web-new-a', states.crashing())]);
const record = (version, status, rest = {}) => helmRecord('web', version, status, ready, rest);

describe('the advised command', () => {
  const DELETE_RECORD = 'kubectl -n shop delete secret sh.helm.release.v1.web.v1';
  const HISTORY = 'helm history web -n shop';
  const hook = events => ({ hooks: [{ kind: 'Job', name: 'seed', events }] });
  const uninstalling = record(1, 'uninstalling', { info: { deleted: ago('1h') } });

  it.each([
    [
      'skips a revision that a failed rollback superseded',
      [record(1, 'deployed'), record(2, 'superseded'), record(3, 'pending-rollback'), ready],
      'helm rollback web 1 -n shop',
    ],
    [
      'names no revision where none is known to have worked',
      [record(1, 'superseded'), record(2, 'failed'), ready],
      HISTORY,
    ],
    [
      'keeps a killed install that serves',
      [record(1, 'pending-install'), ready],
      'helm rollback web 1 -n shop',
    ],
    [
      'does not skip its post-install hook',
      [record(1, 'pending-install', hook(['post-install'])), ready],
      DELETE_RECORD,
    ],
    [
      'does not mark a killed install that crashes as deployed',
      [record(1, 'pending-install'), crashing],
      DELETE_RECORD,
    ],
    [
      'does not mark one that applied nothing as deployed',
      [record(1, 'pending-install')],
      DELETE_RECORD,
    ],
    ['does not finish an uninstall whose workloads still serve', [uninstalling, ready], HISTORY],
    [
      'finishes an uninstall whose workloads are gone',
      [uninstalling],
      'helm uninstall web -n shop',
    ],
  ])('%s', async (_, objects, expected) => {
    const { diagnosis } = (await judge(objects.flat())).report('Helm/web');
    const commands = [diagnosis!, ...diagnosis!.others].map(({ command }) => command);
    expect(commands.filter(command => !command?.includes(' logs '))).toEqual([expected]);
  });
});

describe('after a deploy that Helm called a success, and whose Pods crash', () => {
  const broken = deployment('web', [pod('web-new-a', states.crashing())], {
    old: [pod('web-old-a')],
    set: { metadata: { creationTimestamp: ago('59m') } },
  }).map(each =>
    each.metadata.name === 'web-old' ? merge(each, { status: { availableReplicas: 1 } }) : each,
  );
  const earlier = [record(1, 'superseded', { age: '48h' }), record(2, 'deployed')];

  it.each([
    ['failed', { age: '5m', info: { description: 'Upgrade "web" failed: refused' } }],
    ['pending-upgrade', { age: '50m' }],
  ])('a %s revision does not advise going back to it', async (status, rest) => {
    const objects = [...earlier, record(3, status, rest), ...broken];
    const { diagnosis } = (await judge(objects)).report('Helm/web');
    expect(diagnosis!.change!.undo!.command).toBe('helm rollback web 1 -n shop');
    expect(diagnosis!.others).toHaveLength(1);
    expect(JSON.stringify(diagnosis)).not.toMatch(/(rollback web|back to revision) 2/);
  });
});

describe('a Helm release whose workload has a tracking id', () => {
  const writtenBy = (writes: Record<string, string>) => [
    merge(ready[0], ofHelmRelease('web'), {
      metadata: {
        annotations: { 'argocd.argoproj.io/tracking-id': 'forum:apps/Deployment:shop/web' },
        managedFields: Object.entries(writes).map(([manager, age]) => ({
          manager,
          time: ago(age),
        })),
      },
    }),
    ...ready.slice(1),
  ];
  const byArgo = writtenBy({ helm: '48h', 'argocd-controller': '1h' });
  const byHelm = writtenBy({ helm: '5m', 'argocd-controller': '1h' });
  const installed = age => record(1, 'deployed', { age });

  it.each([
    ['stays if its Application is gone', [writtenBy({})], true],
    ['stays if Helm has written to it since', [byHelm], true],
    ['stays if Helm has run since, and left it as it was', [byArgo, installed('5m')], true],
    [
      'stays beside an Application that has not synced since',
      [byHelm, application('forum', ready)],
      true,
    ],
    ['is taken over from a hub that is not watched', [byArgo, installed('48h')], false],
    [
      'is taken over in a dump without managedFields',
      [writtenBy({}), application('forum', ready)],
      false,
    ],
  ])('%s', async (_, objects, stays) => {
    const { fleet } = await judge(objects.flat());
    expect([...fleet.refs()].includes('c:Helm/shop/web')).toBe(stays);
  });
});

describe('a Helm release whose workload an Application lists', () => {
  const labelled = labels => [
    merge(ready[0], ofHelmRelease('web'), { metadata: { labels } }),
    ...ready.slice(1),
  ];
  const web = labelled({ 'example.com/app': 'forum' });
  const app = (...rest) => application('forum', web, ...rest);
  const installed = age => helmRecord('web', 1, 'deployed', web, { age });

  it.each([
    ['is taken over once that has synced', [app(), web, installed('48h')], false],
    [
      'is taken over by one in a team’s namespace',
      [app(), labelled({ instance: 'shop_forum' })],
      false,
    ],
    ['stays if Helm has run since', [app(), web, installed('5m')], true],
    ['stays if that has never synced', [app({ status: { history: [] } }), web], true],
    ['stays if no label names that', [app(), labelled({})], true],
    [
      'stays if that deploys to another cluster',
      [app({ spec: { destination: { name: 'other' } } }), web],
      true,
    ],
  ])('%s', async (_, objects, stays) => {
    const { fleet } = await judge(objects.flat());
    expect([...fleet.refs()].includes('c:Helm/shop/web')).toBe(stays);
  });

  it('is taken over from a hub that is read later', async () => {
    const fleet = newFleet();
    addCluster(fleet, 'spoke', web);
    await fleet.settle();
    expect([...fleet.refs()]).toEqual(['spoke:Helm/shop/web']);
    addCluster(fleet, 'hub', [app({ spec: { destination: { name: 'spoke' } } })]);
    await fleet.settle();
    expect([...fleet.refs()]).toEqual(['hub:Application/shop/forum']);
  });
});

describe('unpacking a record', () => {
  const DOCUMENT = '---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n';
  const prepared = async secret => {
    await HELM_RECORD.prepare!(new Fields(secret));
    // What was prepared is all that is used.
    secret.data.release = '';
    return toRecord({ name: 'c', kinds: REGISTRY.kinds }, secret)!.data;
  };

  it.each([
    ['a million values', { config: Array(600_000).fill({}) }],
    ['10000 YAML documents', { manifest: DOCUMENT.repeat(10_001) }],
    ['10000 YAML documents', { hooks: Array(10_001).fill({}) }],
    [
      'over 4 MiB',
      { manifest: JSON.stringify({ kind: 'ConfigMap', data: 'a'.repeat(5 * 2 ** 20) }) },
    ],
    ['more than 32 MiB', { config: ' '.repeat(33 * 2 ** 20) }],
  ])('stops at %s', async (limit, rest) => {
    const secret = record(1, 'failed', rest);
    const refused = { status: 'failed', unpackError: expect.stringContaining(limit) };
    expect(toRecord({ name: 'c', kinds: REGISTRY.kinds }, secret)!.data).toMatchObject(refused);
    expect(await prepared(secret)).toMatchObject(refused);
  });

  it('gives the same ahead of time, and lets the event loop run', async () => {
    const hooks = [
      { manifest: JSON.stringify(object('batch/v1', 'Job', 'seed')), events: ['post-install'] },
    ];
    const secret = record(1, 'deployed', { hooks });
    const atOnce = toRecord({ name: 'c', kinds: REGISTRY.kinds }, secret)!.data;
    const otherWork = jest.fn();
    setImmediate(otherWork);
    expect(await prepared(secret)).toEqual(atOnce);
    expect(otherWork).toHaveBeenCalled();
  });
});
