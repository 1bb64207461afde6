import { helmRecord } from '../../__testUtils__/releases';
import { unpackRecord } from '../../extensions/helm/unpack';
import { pod, PODS, refuse } from '../__testUtils__/FakeApiServer';
import { eventually } from '../__testUtils__/helpers';
import { useWatching } from '../__testUtils__/watching';
import { settleWatch } from './watchCluster';

jest.mock('../../extensions/helm/unpack', () => ({
  ...jest.requireActual('../../extensions/helm/unpack'),
  unpackRecord: jest.fn(),
}));
jest.setTimeout(30_000);

const t = useWatching();
const SOURCES = 'source.toolkit.fluxcd.io';
const GIT = { apiVersion: `${SOURCES}/v1`, kind: 'GitRepository', plural: 'gitrepositories' };
const WIDGETS = { apiVersion: 'example.com/v1', kind: 'Widget', plural: 'widgets' };
const core = (kind: string, namespaced = true) => ({
  apiVersion: 'v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced,
});
const object = ({ apiVersion, kind }: typeof GIT, name: string, rest = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop' },
  ...rest,
});

describe('listing and watching', () => {
  it('reads every page, then follows changes', async () => {
    t.server.pageSize = 2;
    for (const name of 'abcde') t.server.put(pod(name));
    await t.watch();
    expect(t.sink.refs()).toHaveLength(5);
    expect(t.server.lists('pods')).toHaveLength(3);
    expect(t.sink).toMatchObject({ synced: true, connections: ['connecting', 'connected'] });

    t.server.put(pod('a', 'shop', 'Failed'));
    t.server.delete(pod('b'));
    await eventually(() => expect(t.sink.refs()).not.toContain('Pod/shop/b'));
    expect(t.sink.records.get('Pod/shop/a')?.data.phase).toBe('Failed');
  });

  it('keeps no environment value', async () => {
    const containers = [{ name: 'app', env: [{ name: 'KEY', value: 'planted' }] }];
    t.server.put({ ...pod('a'), spec: { containers } });
    await t.watch();
    expect(JSON.stringify([...t.sink.records])).toMatch(/"name":"app"/);
    expect(JSON.stringify([...t.sink.records])).not.toContain('planted');
  });

  it('renews a watch from its last bookmark, with no list and no change of state', async () => {
    await t.watch({ timing: { watchMs: 3000, graceMs: 10_000 } });
    await eventually(() => expect(t.server.watchesOf('pods')).not.toEqual([]));
    t.server.bookmark();
    await eventually(() =>
      expect(t.server.watchesOf('pods').at(-1)?.query.get('resourceVersion')).toBe('2'),
    );
    expect(t.server.lists('pods')).toHaveLength(1);
    expect(t.sink.states('Pod')).toEqual(['current']);
  });

  it('joins the watches of a kind that has two selectors', async () => {
    const EVENTS = core('Event');
    const about = { involvedObject: { kind: 'Job', name: 'hook' } };
    t.server.kinds.push(EVENTS);
    t.server.put(object(EVENTS, 'warned', { type: 'Warning', ...about }));
    t.server.put(object(EVENTS, 'done', { type: 'Normal', reason: 'Completed', ...about }));
    t.server.put(object(EVENTS, 'routine', { type: 'Normal', reason: 'Pulled', ...about }));
    await t.watch();
    t.server.put(object(EVENTS, 'done-too', { type: 'Normal', reason: 'Completed', ...about }));
    await eventually(() =>
      expect(t.sink.refs()).toEqual([
        'Event/shop/done',
        'Event/shop/done-too',
        'Event/shop/warned',
      ]),
    );
  });

  it('reports an object without a name, and reads the rest', async () => {
    t.server.put({ kind: 'Pod', metadata: { namespace: 'shop' } });
    t.server.put(pod('a'));
    await t.watch();
    expect(t.sink.refs()).toEqual(['Pod/shop/a']);
    expect(t.sink.skipped).toEqual([[expect.any(String), expect.stringContaining('name')]]);
  });

  it('opens no watch when asked only to list', async () => {
    t.server.put(pod('a'));
    const watch = await t.watch({ listOnly: true });
    await watch.stop();
    expect(t.sink.refs()).toEqual(['Pod/shop/a']);
    expect(t.server.watchesOf('pods')).toEqual([]);
  });
});

describe('discovery', () => {
  it('finds a kind that only an older version of its group serves', async () => {
    const OCI = {
      apiVersion: `${SOURCES}/v1beta2`,
      kind: 'OCIRepository',
      plural: 'ocirepositories',
    };
    t.server.kinds.push(GIT, OCI);
    t.server.put(object(OCI, 'charts'));
    await t.watch();
    expect(t.sink.refs()).toEqual(['OCIRepository/shop/charts']);
    expect(t.sink.state('Bucket')).toBe('not-served');
  });

  it('follows a CRD that is installed, removed and installed again', async () => {
    await t.watch();
    expect(t.sink.state('GitRepository')).toBe('not-served');

    t.server.kinds = [PODS, GIT];
    t.server.put(object(GIT, 'apps'));
    await eventually(() => expect(t.sink.refs()).toEqual(['GitRepository/shop/apps']));

    t.server.kinds = [PODS];
    t.server.dropConnections();
    await eventually(() => expect(t.sink.state('GitRepository')).toBe('not-served'));
    expect(t.sink.refs()).toEqual([]);

    t.server.kinds = [PODS, GIT];
    await eventually(() => expect(t.sink.state('GitRepository')).toBe('current'));
  });

  it('looks for a kind as soon as its CRD is seen', async () => {
    const CRDS = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      plural: 'customresourcedefinitions',
      namespaced: false,
    };
    t.server.kinds.push(CRDS);
    await t.watch({ timing: { slowRetryMs: 600_000 } });
    t.server.kinds.push(GIT);
    t.server.put({ ...CRDS, metadata: { name: `gitrepositories.${SOURCES}` } });
    await eventually(() => expect(t.sink.state('GitRepository')).toBe('current'));
  });

  it('reads the custom kinds that judging asks for, round after round', async () => {
    t.server.kinds.push(WIDGETS);
    t.server.put(object(WIDGETS, 'one'));
    const watch = await t.watch({ listOnly: true });
    const wanted = ['Widget', 'Gadget'].map(kind => ({ group: 'example.com', kind }));
    const settle = async () => wanted.splice(0, 1).forEach(kind => t.sink.want(kind));
    await settleWatch({ settle }, [watch]);
    expect(t.sink.refs()).toEqual(['Widget/shop/one']);
    expect(t.sink.states('Widget')).toEqual(['pending', 'current']);
    expect(t.sink.states('Gadget')).toEqual(['pending', 'not-served']);
  });

  it('reads the kinds that own a long-running Pod before it is synced, and no owner of a run', async () => {
    const [sets, tasks] = ['Set', 'Task'].map(kind => ({
      ...core(kind),
      apiVersion: 'example.com/v1',
    }));
    const owned = (kind, name, { apiVersion, kind: owner }, spec = {}) =>
      object(kind, name, {
        metadata: { name, namespace: 'shop', ownerReferences: [{ apiVersion, kind: owner, name }] },
        spec,
      });
    t.server.kinds.push(WIDGETS, sets, tasks);
    t.server.put(owned(core('Pod'), 'a', sets));
    t.server.put(owned(sets, 'a', WIDGETS));
    t.server.put(object(WIDGETS, 'a'));
    t.server.put(owned(core('Pod'), 'b', tasks, { restartPolicy: 'Never' }));
    await t.watch();
    expect(t.sink.refs().sort()).toEqual([
      'Pod/shop/a',
      'Pod/shop/b',
      'Set/shop/a',
      'Widget/shop/a',
    ]);
    expect(t.server.lists('tasks')).toEqual([]);
  });

  it('asks for no path that an object made up', async () => {
    const watch = await t.watch();
    t.sink.want({ group: '../api/v1/secrets?x=.com', kind: 'Secret' });
    await watch.idle();
    expect(t.server.requests.filter(({ path }) => path.includes('/secrets'))).toEqual([]);
  });
});

describe('rights', () => {
  it('loses only a forbidden kind, says so once, and reads it when the right is given', async () => {
    const problems: string[] = [];
    t.server.kinds.push(GIT);
    t.server.put(pod('a'));
    t.server.intercept = ({ path }, response) =>
      path.endsWith('/pods') && refuse(response, 403, 'pods is forbidden');
    await t.watch({ onProblem: problem => problems.push(problem) });
    expect([t.sink.state('Pod'), t.sink.state('GitRepository')]).toEqual(['forbidden', 'current']);
    await eventually(() => expect(t.server.lists('pods').length).toBeGreaterThan(2));

    t.server.intercept = undefined;
    await eventually(() => expect(t.sink.state('Pod')).toBe('current'));
    expect(t.sink.refs()).toEqual(['Pod/shop/a']);
    expect(problems.filter(problem => problem.startsWith('Pod is forb'))).toEqual([
      'Pod is forbidden: pods is forbidden',
    ]);
  });

  it('stays forbidden, without flapping, where it may list but not watch', async () => {
    t.server.intercept = ({ query }, response) => query.has('watch') && refuse(response, 403, 'no');
    await t.watch();
    await eventually(() => expect(t.server.watchesOf('pods').length).toBeGreaterThan(30));
    await eventually(() => expect(t.sink.state('Pod')).toBe('forbidden'));
    expect(t.sink.states('Pod').lastIndexOf('current')).toBe(0);
  });

  it('falls back to namespaces, and leaves them when the whole cluster is granted', async () => {
    for (const namespace of ['shop', 'home', 'other']) t.server.put(pod('a', namespace));
    t.server.intercept = ({ path }, response) =>
      /^\/api\/v1\/(namespaces\/closed\/)?pods$/.test(path) && refuse(response, 403, 'no');
    await t.watch({ fallbackNamespaces: ['shop', 'closed'] }, { namespace: 'home' });
    expect(t.sink.refs()).toEqual(['Pod/home/a', 'Pod/shop/a']);
    expect([undefined, 'shop', 'closed'].map(namespace => t.sink.state('Pod', namespace))).toEqual([
      'forbidden',
      'current',
      undefined,
    ]);

    t.server.intercept = undefined;
    await eventually(() => expect(t.sink.refs()).toHaveLength(3));
    t.server.intercept = ({ path }, response) =>
      path.endsWith('/pods') && refuse(response, 500, 'x');
    t.server.dropConnections();
    await eventually(() => expect(t.sink.state('Pod', 'shop')).toBe('stale'));
  });

  it('reads only the namespaces that it is given, and what has none', async () => {
    t.server.kinds.push(core('Node', false));
    t.server.put({ kind: 'Node', metadata: { name: 'n1' } });
    for (const namespace of ['shop', 'other']) t.server.put(pod('a', namespace));
    await t.watch({ namespaces: ['shop'] });
    expect(t.sink.refs()).toEqual(['Node/n1', 'Pod/shop/a']);
    expect([t.sink.state('Pod'), t.sink.state('Pod', 'shop')]).toEqual(['not-read', 'current']);
    expect(t.server.lists('pods').map(({ path }) => path)).toEqual([
      '/api/v1/namespaces/shop/pods',
    ]);
  });

  it.each([
    [undefined, [], 'not-read'],
    [true, ['/api/v1/secrets'], 'current'],
    [['shop'], ['/api/v1/namespaces/shop/secrets'], 'not-read'],
  ])('with helmRecords %j lists %j', async (helmRecords, paths, state) => {
    t.server.kinds.push(core('Secret'));
    await t.watch({ helmRecords });
    const lists = t.server.lists('secrets');
    expect(lists.map(({ path }) => path)).toEqual(paths);
    expect(lists.every(({ query }) => query.get('labelSelector') === 'owner=helm')).toBe(true);
    expect(t.sink.state('Secret')).toBe(state);
  });

  it('unpacks Helm records off the event loop, whether listed or watched', async () => {
    t.server.kinds.push(core('Secret'));
    t.server.put(helmRecord('listed', 1, 'deployed'));
    await t.watch({ helmRecords: true });
    t.server.put(helmRecord('watched', 1, 'deployed'));
    await eventually(() => expect(t.sink.refs()).toHaveLength(2));
    for (const { data } of t.sink.records.values()) expect(data.content.objects).toEqual([]);
    expect(unpackRecord).not.toHaveBeenCalled();
  });

  it('asks for one ConfigMap by name', async () => {
    t.server.kinds.push(core('ConfigMap'));
    await t.watch();
    const [{ query }] = t.server.lists('configmaps');
    expect(query.get('fieldSelector')).toBe('metadata.name=argocd-cm');
  });
});
