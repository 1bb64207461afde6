import {
  application,
  check,
  configMap,
  externalSecret,
  object,
  pods,
  URL,
  wave,
} from '../__testUtils__/repository';

const ROOT = 'root/apps.yaml';
const GATED = {
  'values.yaml': 'resource.customizations.health.argoproj.io_Application: |\n  return {}\n',
};
const plain = (...names) =>
  Object.fromEntries(names.map(name => [`apps/${name}/a.yaml`, configMap(name.replace('/', '-'))]));
const applicationSet = (generators, name, path, { annotations, ...spec }: any = {}) =>
  object('argoproj.io/v1alpha1', 'ApplicationSet', 'argocd/set', {
    annotations,
    spec: {
      generators,
      template: { metadata: { name }, spec: application('any', {}, { path }).spec },
      ...spec,
    },
  });
const folders = (...directories) => ({ git: { repoURL: URL, directories } });
const inWeb = (...manifests) => ({ [ROOT]: application('web'), 'apps/web/a.yaml': manifests });
const secretsChart = marks =>
  application('secrets', marks, {
    repoURL: 'https://charts.example.com',
    chart: 'external-secrets',
    path: undefined,
  });

describe('wave-deadlock', () => {
  const claim = (marks, spec?) => object('v1', 'PersistentVolumeClaim', 'data', { ...marks, spec });
  const mounting = { volumes: [{ persistentVolumeClaim: { claimName: 'data' } }] };
  const reading = (optional?) => ({
    containers: [{ envFrom: [{ secretRef: { name: 'token', optional } }] }],
  });
  const lazy = object('storage.k8s.io/v1', 'StorageClass', 'lazy', {
    ...wave(-5),
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  const helmHook = { annotations: { 'helm.sh/hook': 'pre-install' } };

  it.each([
    ['a hook before its claim', [pods('Job', 'fill', mounting, wave(-1, 'Sync')), claim({})]],
    [
      'a PreSync hook and an ordinary Secret of any wave',
      [pods('Job', 'migrate', reading(), wave(0, 'PreSync')), externalSecret('token', wave(-9))],
    ],
    [
      'a Helm hook and its ServiceAccount',
      [
        pods('Job', 'migrate', { serviceAccountName: 'own' }, helmHook),
        object('v1', 'ServiceAccount', 'own'),
      ],
    ],
    [
      'a claim before the Pod that binds it',
      [lazy, claim(wave(-1), { storageClassName: 'lazy' }), pods('Deployment', 'web', mounting)],
    ],
  ])('is raised for %s', async (_, manifests) => {
    expect(await check(inWeb(...manifests))).toMatchObject({
      code: 1,
      found: ['error wave-deadlock web'],
      findings: [{ file: 'apps/web/a.yaml' }],
    });
  });

  it.each([
    ['one wave', [pods('Job', 'fill', mounting, wave(0, 'Sync')), claim({})]],
    ['a PostSync hook', [pods('Job', 'fill', mounting, wave(-1, 'PostSync')), claim(wave(3))]],
    [
      'an optional Secret',
      [pods('Deployment', 'web', reading(true)), externalSecret('token', wave(1))],
    ],
    ['a CronJob', [pods('CronJob', 'nightly', mounting), claim(wave(1))]],
    [
      'a Namespace, which Argo CD moves ahead',
      [configMap('a', wave(-1)), object('v1', 'Namespace', 'shop')],
    ],
  ])('is not raised for %s', async (_, manifests) => {
    expect((await check(inWeb(...manifests))).found).toEqual([]);
  });

  it('is a warning for a route whose Service an operator makes later', async () => {
    const route = object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'a', {
      spec: { rules: [{ backendRefs: [{ name: 'otel-collector' }] }] },
    });
    const collector = object('opentelemetry.io/v1beta1', 'OpenTelemetryCollector', 'otel', wave(1));
    expect((await check(inWeb(route, collector))).found).toEqual(['warning wave-deadlock web']);
  });

  it('is raised between Applications only where waves wait', async () => {
    const files = {
      [ROOT]: [application('web', wave(1)), application('keys', wave(2))],
      'apps/web/a.yaml': pods('Deployment', 'web', reading()),
      'apps/keys/a.yaml': object('v1', 'Secret', 'token'),
    };
    expect((await check({ ...files, ...GATED })).found).toEqual(['error wave-deadlock web']);
    expect((await check({ ...files, 'install.yaml': 'chart: argo-cd\n' })).found).toEqual([
      'info waves-not-gated root-folder',
    ]);
  });
});

it('is certain that hooks alone never run', async () => {
  const hook = pods('Job', 'crds', {}, wave(0, 'PreSync'));
  expect((await check(inWeb(hook))).found).toEqual(['error hooks-never-run web']);
  expect((await check(inWeb(hook, configMap('version')))).found).toEqual([]);
});

it.each([
  [-1, []],
  [0, ['warning undeclared-dependency web']],
  [1, ['warning crd-after-use web']],
])('with the CRD’s chart in wave %i, what a set of wave 0 makes gets %j', async (number, found) => {
  const set = applicationSet([folders({ path: 'apps/*' })], '{{path.basename}}', '{{path}}');
  const files = {
    [ROOT]: [secretsChart(wave(number)), set],
    'apps/web/a.yaml': externalSecret('token'),
    ...GATED,
  };
  expect((await check(files)).found).toEqual(found);
});

it('finds an Application that a file and a set both make', async () => {
  const set = applicationSet(
    [folders({ path: 'apps/*' })],
    '{{ path.basename }}',
    '{{ path }}',
    wave(2),
  );
  const files = { [ROOT]: [application('web', wave(1)), set], ...plain('web'), ...GATED };
  expect((await check(files)).found).toEqual(['warning shared-object web']);
});

describe('ApplicationSets', () => {
  const go = { goTemplate: true };
  const list = { list: { elements: [{ env: 'prod' }, { env: 'test' }] } };

  it.each([
    ['a list', applicationSet([list], 'web-{{env}}', 'apps/web/{{env}}'), ['web-prod', 'web-test']],
    [
      'folders, where an exclusion wins',
      applicationSet(
        [folders({ path: 'apps/web/test', exclude: true }, { path: 'apps/*/*' })],
        '{{path[1]}}-{{path.basename}}',
        '{{path}}',
      ),
      ['api-prod', 'web-prod'],
    ],
    [
      'a matrix whose second part uses the first',
      applicationSet(
        [{ matrix: { generators: [list, folders({ path: 'apps/*/{{ .env }}' })] } }],
        '{{ index .path.segments 1 }}-{{ .env | trunc 1 }}',
        '{{ .path.path }}',
        go,
      ),
      ['api-p', 'web-p', 'web-t'],
    ],
    [
      'files',
      applicationSet(
        [{ git: { repoURL: URL, files: [{ path: 'apps/**/app.json' }] } }],
        '{{ if .own }}{{ .own.name | lower }}{{- else -}} none {{- end }}',
        '{{ .path.path }}',
        go,
      ),
      ['none', 'shop'],
    ],
  ])('follows %s', async (_, set, names) => {
    const files = {
      ...plain('web/prod', 'web/test', 'api/prod'),
      'apps/web/prod/app.json': '{"own":{"name":"Shop"}}',
      'apps/api/prod/app.json': '{}',
    };
    expect(await check({ [ROOT]: set, ...files })).toMatchObject({ names, found: [] });
  });

  it.each([
    ['a generator', applicationSet([{ clusters: {} }], '{{name}}', 'apps/web')],
    ['a function', applicationSet([list], '{{ sha1sum .env }}', 'apps/web', go)],
  ])('leaves %s that it cannot follow unchecked', async (_, set) => {
    expect(await check({ [ROOT]: set, ...plain('web') })).toMatchObject({
      code: 0,
      names: [],
      notChecked: [{ what: 'ApplicationSet argocd/set' }],
    });
  });
});

it('starts from the Application that was applied by hand', async () => {
  const files = {
    'bootstrap/root.yaml': application('top', {}, { path: 'root' }),
    [ROOT]: application('web'),
    ...plain('web'),
  };
  expect(await check(files)).toMatchObject({ roots: ['root'], names: ['top', 'web'] });
});

it('keeps the objects of two destinations apart', async () => {
  const [here, there] = [
    application('a', {}, { path: 'apps/web' }),
    application('b', {}, { path: 'apps/web' }),
  ];
  expect((await check({ [ROOT]: [here, there], ...plain('web') })).found).toHaveLength(2);
  there.spec.destination.name = 'edge';
  expect((await check({ [ROOT]: [here, there], ...plain('web') })).found).toEqual([]);
});

it('does not take another repository for this one because of a path that both have', async () => {
  const other = application(
    'team',
    {},
    { repoURL: 'https://git.example.com/team/other', path: 'apps/web' },
  );
  const files = { [ROOT]: [application('web'), application('db'), other], ...plain('web', 'db') };
  expect(await check(files)).toMatchObject({
    found: [],
    notChecked: [{ release: 'Application/argocd/team' }],
  });
});
