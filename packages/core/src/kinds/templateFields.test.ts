import { judge } from '../__testUtils__/judge';
import { kustomization } from '../__testUtils__/releases';
import { deployment, merge } from '../__testUtils__/workloads';
import { Fields } from '../store/Fields';
import { changedFields, saveFields, templateFields } from './templateFields';

const template = (container = {}, rest = {}) =>
  merge({ spec: { containers: [{ name: 'app', image: 'web:1', ...container }] } }, rest);
const revision = value => ({
  fields: templateFields(new Fields(value), ['web:1']),
  images: ['web:1'],
});
const withEnv = (...values) => template({ env: values.map(([name, value]) => ({ name, value })) });

it('finds no change in another order of env vars, or in the hash that Kubernetes adds', () => {
  const labels = { metadata: { labels: { 'pod-template-hash': 'abc' } } };
  const [a, b] = [
    ['A', '1'],
    ['B', '2'],
  ];
  expect(changedFields(revision(withEnv(a, b)), revision(merge(withEnv(b, a), labels)))).toEqual(
    [],
  );
});

it.each([
  ['an env value', value => withEnv(['A', value])],
  ['an argument', value => template({ args: ['--url', `https://${value}`] })],
  [
    'a probe’s command',
    value => template({ livenessProbe: { exec: { command: ['sh', '-c', `PW=${value} check`] } } }),
  ],
  [
    'a probe’s header',
    value => template({ livenessProbe: { httpGet: { httpHeaders: [{ name: 'X-Key', value }] } } }),
  ],
  ['an annotation', value => template({}, { metadata: { annotations: { 'vault.path': value } } })],
])('notices a change of %s, and neither shows nor saves it', (_, make) => {
  const revisions = ['canary1x', 'canary2x'].map(value => revision(make(value)));
  const saved = revisions.map(({ fields }) => {
    const copy = {};
    saveFields(copy, fields);
    expect(JSON.stringify(copy)).not.toContain(/\t(\w{4,})$/m.exec(fields[1])![1]);
    return revision(copy);
  });
  for (const pair of [revisions, saved]) {
    expect(changedFields(...pair)).toHaveLength(1);
    expect(JSON.stringify([changedFields(...pair), saved])).not.toContain('canary');
  }
});

it.each([
  [
    { command: ['app', 'serve', '--log-level', 'debug', '--port=80'] },
    'app serve --log-level debug --port=80',
  ],
  [{ command: ['htpasswd', '-b', '/users', 'admin', 'swordfish'] }, 'htpasswd -b /users *** ***'],
  [{ args: ['--login', 'admin', 'swordfish'] }, '--login admin ***'],
  [{ args: ['admin', 'swordfish'] }, 'admin ***'],
  [{ args: ['-a', 'swordfish'] }, '-a ***'],
])('shows %j as %s', (container, shown) => {
  const [{ after }] = changedFields(revision(template()), revision(template(container)));
  expect(after).toBe(shown);
});

it('gives a hidden value another checksum in each process, so that it cannot be guessed', () => {
  const [ours, theirs] = [0, 1].map(() => {
    jest.resetModules();
    return require('./templateFields').templateFields(new Fields(withEnv(['A', '1'])), []);
  });
  expect(ours).not.toEqual(theirs);
});

it('leaves env values out of the fingerprint, which still changes with a new ReplicaSet', async () => {
  const fingerprintOf = async (value, { name = 'web-new', visible = true } = {}) => {
    const objects = deployment('web', [], {
      spec: { template: withEnv(['A', value]) },
      set: { metadata: { name } },
    });
    const { report } = await judge([
      kustomization('apps', objects),
      ...(visible ? objects : [objects[0]]),
    ]);
    return report('Kustomization/apps').fingerprint;
  };
  expect(await fingerprintOf('1')).toBe(await fingerprintOf('2'));
  expect(await fingerprintOf('1', { visible: false })).toBe(
    await fingerprintOf('2', { visible: false }),
  );
  expect(await fingerprintOf('1')).not.toBe(await fingerprintOf('2', { name: 'web-newer' }));
});
