import { judge } from '../../__testUtils__/judge';
import { application, OUT_OF_SYNC } from '../../__testUtils__/releases';
import { object } from '../../__testUtils__/workloads';
import { matchesGlob } from './glob';

// It is noon UTC, on a Wednesday.
const DENY = { kind: 'deny', schedule: '0 11 * * *', duration: '2h', applications: ['*'] };
const project = (name, syncWindows, labels = {}) =>
  object('argoproj.io/v1alpha1', 'AppProject', name, {
    metadata: { labels },
    spec: { syncWindows },
  });
const reasonWith = async (...objects) =>
  (await judge([application('web', [], OUT_OF_SYNC), ...objects])).report('Application/web')
    .diagnosis?.reason;

it.each([
  [{ schedule: '0 11 ? * WED' }, 'SyncWindowClosed'],
  [{ schedule: '0 1/10 * * *' }, 'SyncWindowClosed'],
  [{ schedule: 'CRON_TZ=Asia/Tokyo 0 20 * * *' }, 'SyncWindowClosed'],
  [{ timeZone: 'Asia/Tokio' }, 'SyncWindowClosed'],
  [{ timeZone: 'asia/tokyo' }, 'SyncWindowClosed'],
  [{ timeZone: 'Asia/Tokyo' }, 'Syncing'],
  [{ schedule: 'at noon' }, 'SyncWindowInvalid'],
  [{ schedule: '@daily' }, 'SyncWindowInvalid'],
  [{ schedule: '0 0 3 * * *' }, 'SyncWindowInvalid'],
  [{ schedule: '0 3 * * 6-7' }, 'SyncWindowInvalid'],
  [{ duration: '1d' }, 'SyncWindowInvalid'],
  [{ duration: '1d', applications: ['api'] }, 'Syncing'],
])('a deny window with %j gives %s', async (change, reason) => {
  expect(await reasonWith(project('default', [{ ...DENY, ...change }]))).toBe(reason);
});

it.each([
  [{ key: 'stage', operator: 'In', values: ['live', 'test'] }, 'SyncWindowClosed'],
  [{ key: 'stage', operator: 'NotIn', values: ['live'] }, 'Syncing'],
  [{ key: 'stage', operator: 'Exists' }, 'SyncWindowClosed'],
  [{ key: 'constructor', operator: 'DoesNotExist' }, 'SyncWindowClosed'],
  [{ key: 'stage', operator: 'constructor' }, 'Syncing'],
])('a global project that selects %j gives %s', async (expression, reason) => {
  const globalProjects = JSON.stringify([
    { projectName: 'freeze', labelSelector: { matchExpressions: [expression] } },
  ]);
  const config = object('v1', 'ConfigMap', 'argocd-cm', { data: { globalProjects } });
  expect(
    await reasonWith(config, project('default', [], { stage: 'live' }), project('freeze', [DENY])),
  ).toBe(reason);
});

it.each([
  ['*', '', true],
  ['https://*', 'https://k8s.example.com/a', true],
  ['{cart,s{earch,hop}-*}', 'shop-eu', true],
  ['{cart,search}', 'cart,search', false],
  ['a,b*', 'a', false],
  ['web-[0-9]', 'web-3', true],
  ['web-[!abc]', 'web-a', false],
  ['web-[a-z0-9]', 'web-a', false],
  ['web-[', 'web-[', false],
  ['a\\*', 'a*', true],
  ['a.(b)*', 'ax(b)', false],
  [`${'*a'.repeat(200)}b`, 'a'.repeat(250), false],
  [`${'{a,a}'.repeat(200)}b`, 'a'.repeat(200), false],
])('pattern %# matches as in Argo CD', (pattern, text, matches) => {
  expect(matchesGlob(pattern, text)).toBe(matches);
});
