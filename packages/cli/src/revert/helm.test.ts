import {
  ago,
  cliOn,
  containers,
  helmRecord,
  merge,
  object,
  ofHelmRelease,
  rolledOut,
} from '../__testUtils__/brokenRelease';

const chart = version => ({ chart: { metadata: { name: 'web', version } } });

it('rolls back past a revision that Helm took for a success', async () => {
  const objects = rolledOut({ tag: '3' }, ofHelmRelease('web'));
  const [, current] = objects;
  const revision = number => ({ 'deployment.kubernetes.io/revision': number });
  const between = merge(current, {
    metadata: { name: 'web-between', creationTimestamp: ago('2h'), annotations: revision('2') },
    spec: { replicas: 0, template: containers({ tag: '2' }) },
    status: { replicas: 0 },
  });
  current.metadata.annotations = objects[0].metadata.annotations = {
    ...objects[0].metadata.annotations,
    ...revision('3'),
  };
  const cli = cliOn([
    ...objects,
    between,
    helmRecord('web', 1, 'superseded', objects, { age: '48h' }),
    helmRecord('web', 2, 'superseded', objects, { age: '2h3m' }),
    helmRecord('web', 3, 'deployed', objects, { age: '10m' }),
  ]);
  expect((await cli.change()).fields).toMatchObject([
    { before: 'registry.example.com/web:v1.0', after: 'registry.example.com/web:v3.0' },
  ]);
  expect(await cli.json('revert', 'web')).toMatchObject({
    code: 0,
    command: 'helm rollback web 1 -n shop',
  });
  expect(await cli.where('v2.0')).toBe('not-affected');
});

it('shows the chart version, the objects added and removed, and no secret of a command', async () => {
  const args = ['serve', '--workers=8', '--password', 'swordfish', 'Zx81canary'];
  const objects = rolledOut(
    { args, resources: { limits: { memory: '64Mi' } } },
    ofHelmRelease('web'),
  );
  const [removed, added] = ['old', 'new'].map(name => object('v1', 'ConfigMap', name));
  const cli = cliOn([
    ...objects,
    helmRecord('web', 1, 'deployed', [...objects, removed], { age: '48h', ...chart('1.0.0') }),
    helmRecord('web', 2, 'failed', [...objects, added], { age: '10m', ...chart('2.0.0') }),
  ]);
  expect(await cli.change()).toMatchObject({
    fields: [
      { field: 'containers[app].args', after: 'serve --workers=8 --password *** ***' },
      { field: 'containers[app].resources.limits.memory', after: '64Mi' },
      { field: 'chart.version', before: '1.0.0', after: '2.0.0' },
      { object: 'ConfigMap/shop/new', after: 'added' },
      { object: 'ConfigMap/shop/old', after: 'removed' },
    ],
    undo: { command: 'helm rollback web 1 -n shop' },
  });
});

it('refuses to roll back a first install', async () => {
  const objects = rolledOut(undefined, { serving: null, ...ofHelmRelease('web') }).filter(
    ({ metadata }) => metadata.name !== 'web-old',
  );
  const cli = cliOn([...objects, helmRecord('web', 1, 'deployed', objects, { age: '10m' })]);
  expect(await cli.json('revert', 'web')).toMatchObject({
    code: 1,
    refusal: 'No earlier revision is known to be good.',
  });
  expect(await cli.text('revert', 'wbe')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean Helm/shop/web'),
  });
});
