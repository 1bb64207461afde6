import {
  check,
  configMap,
  dependsOn,
  externalSecret,
  helmRelease,
  kustomization,
  object,
  pods,
  URL,
} from '../__testUtils__/repository';

const ROOT = 'clusters/prod/all.yaml';
const gitRepository = (name, spec) =>
  object('source.toolkit.fluxcd.io/v1', 'GitRepository', `flux-system/${name}`, { spec });
const from = (name, kind = 'GitRepository') => ({ sourceRef: { kind, name } });
const plain = (...names) =>
  Object.fromEntries(names.map(name => [`apps/${name}/a.yaml`, configMap(`default/${name}`)]));

describe('rules', () => {
  it('gives the order, and the line of a dependency that is missing', async () => {
    const report = await check({
      [ROOT]: [
        kustomization('db'),
        kustomization('web', dependsOn('db', 'cahce')),
        kustomization('cache'),
      ],
      ...plain('db', 'web', 'cache'),
    });
    expect(report).toMatchObject({
      code: 1,
      found: ['error dependency-missing web'],
      findings: [{ file: ROOT, line: 26 }],
    });
    expect(report.order.at(-1)).toEqual(['Kustomization/flux-system/web']);
  });

  it('only warns of a dependency that another repository may bring', async () => {
    const report = await check({
      [ROOT]: [
        gitRepository('team', { url: 'https://git.example.com/team/other' }),
        kustomization('team', from('team')),
        kustomization('web', dependsOn('db')),
      ],
      ...plain('web'),
    });
    expect(report).toMatchObject({ code: 0, found: ['warning dependency-missing web'] });
    expect(report.notChecked[0].what).toContain('team/other');
  });

  it.each([
    [
      'error dependency-wrong-kind web',
      [kustomization('db'), kustomization('web', dependsOn('postgres'))],
    ],
    ['warning missing-wait db', [kustomization('db'), kustomization('web', dependsOn('db'))]],
    ['info needless-wait db', [kustomization('db', { wait: true })]],
    ['error build-failed gone', [kustomization('db'), kustomization('gone')]],
    [
      'warning unknown-rule db',
      [
        kustomization(
          'db',
          { wait: true },
          { 'gitops-health.dev/ignore': 'needless-wait, needles' },
        ),
      ],
    ],
  ])('raises %s', async (finding, root) => {
    const files = { [ROOT]: root, 'apps/db/a.yaml': helmRelease('postgres'), ...plain('web') };
    expect((await check(files)).found).toEqual([finding]);
  });

  it('sees the feature gate that makes a wait harmless in Helm values', async () => {
    const values = { patch: 'value: --feature-gates=CancelHealthCheckOnNewRevision=true' };
    const files = {
      [ROOT]: kustomization('flux', { wait: true }),
      'apps/flux/a.yaml': helmRelease('flux-instance', { values }),
    };
    expect((await check(files)).found).toEqual([]);
  });

  it('finds a cycle of a parent that waits for a child that depends on it', async () => {
    const files = wait => ({
      [ROOT]: kustomization('all', { wait }),
      'apps/all/a.yaml': kustomization('web', dependsOn('all')),
      ...plain('web'),
    });
    expect((await check(files(true))).found).toEqual([
      'error dependency-cycle all',
      'error dependency-cycle web',
    ]);
    expect((await check(files(false))).code).toBe(0);
  });

  it('finds the custom resource that goes in with its chart, unless the chart has no CRDs', async () => {
    const files = values => ({
      [ROOT]: kustomization('secrets'),
      'apps/secrets/chart.yaml': helmRelease('external-secrets', { values }),
      'apps/secrets/token.yaml': externalSecret('default/token'),
    });
    expect(await check(files({}))).toMatchObject({
      found: ['warning crd-after-use secrets'],
      findings: [
        {
          file: 'apps/secrets/token.yaml',
          message: expect.stringContaining('ExternalSecret default/token'),
        },
      ],
    });
    expect((await check(files({ installCRDs: false }))).found).toEqual([]);
  });

  it('takes the marks that Helm leaves on objects for no release', async () => {
    const annotations = {
      'meta.helm.sh/release-name': 'web',
      'meta.helm.sh/release-namespace': 'flux-system',
    };
    const manifests = [helmRelease('web'), pods('Deployment', 'flux-system/web')];
    manifests.forEach(each => (each.metadata.annotations = annotations));
    expect((await check({ [ROOT]: kustomization('a'), 'apps/a/a.yaml': manifests })).found).toEqual(
      [],
    );
  });

  it('knows a fork of a chart by the name of its release', async () => {
    const chartRef = { kind: 'OCIRepository', name: 'external-secrets-fork' };
    const manifests = [
      helmRelease('external-secrets', { chart: undefined, chartRef }),
      externalSecret('default/a'),
    ];
    expect((await check({ [ROOT]: kustomization('a'), 'apps/a/a.yaml': manifests })).found).toEqual(
      ['warning crd-after-use a'],
    );
  });

  const crd = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
    spec: { group: 'example.com', names: { kind: 'Widget' } },
  });
  it.each([
    ['the kind Widget', crd, object('example.com/v1', 'Widget', 'default/a'), {}],
    ['Namespace shop', object('v1', 'Namespace', 'shop'), configMap('shop/a'), {}],
    [
      'GitRepository flux-system/own',
      gitRepository('own', { url: URL }),
      configMap('default/a'),
      from('own'),
    ],
    [
      'Secret flux-system/vars',
      externalSecret('flux-system/vars'),
      configMap('default/a'),
      { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } },
    ],
  ])('wants an order, however indirect, for %s', async (words, brought, used, spec) => {
    const files = order => ({
      [ROOT]: [
        kustomization('base', { wait: true }),
        kustomization('middle', dependsOn('base')),
        kustomization('web', { ...spec, ...order }),
      ],
      'apps/base/a.yaml': brought,
      'apps/web/a.yaml': used,
      ...plain('middle'),
    });
    expect(await check(files({}))).toMatchObject({
      found: ['warning undeclared-dependency web'],
      findings: [
        { message: expect.stringContaining(words), fix: expect.stringContaining('name: base') },
      ],
    });
    expect((await check(files(dependsOn('middle')))).found).toEqual([]);
  });
});

describe('layouts', () => {
  it('finds a root for each cluster, and passes over leftovers', async () => {
    const report = await check({
      'clusters/prod/apps/a.yaml': kustomization('web'),
      'clusters/test/a.yaml': kustomization('web'),
      'old/a.yaml': kustomization('gone', dependsOn('nothing')),
      ...plain('web'),
    });
    expect(report.releases.map(({ ref }) => ref)).toEqual([
      'clusters/prod:Kustomization/flux-system/web',
      'clusters/test:Kustomization/flux-system/web',
    ]);
    expect(report).toMatchObject({ found: [], notChecked: [{ what: 'old' }] });
  });

  it('takes a folder that has only HelmReleases', async () => {
    expect((await check({ 'a.yaml': helmRelease('web', dependsOn('db')) })).found).toEqual([
      'error dependency-missing web',
    ]);
  });

  it('lets a root that applies itself depend on a release beside it', async () => {
    const report = await check({
      'flux/config.yaml': [
        kustomization('cluster', { path: 'flux', ...dependsOn('shared') }),
        kustomization('shared', from('own')),
        gitRepository('own', { url: URL }),
      ],
      ...plain('shared'),
    });
    expect(report).toMatchObject({ roots: ['flux'], names: ['cluster', 'shared'], found: [] });
  });

  it('substitutes from a ConfigMap that is found later, and never from a Secret', async () => {
    const postBuild = {
      substitute: { APP: 'web' },
      substituteFrom: ['ConfigMap', 'Secret'].map(kind => ({ kind, name: 'vars', optional: true })),
    };
    const report = await check({
      [ROOT]: [kustomization('a', { path: 'apps/shared', postBuild }), kustomization('vars')],
      'apps/shared/a.yaml': ['${NAME:-${APP}}-${TIER}', '${TOKEN:-none}'].map(name =>
        helmRelease(name),
      ),
      'apps/vars/a.yaml': [
        configMap('flux-system/vars', { data: { TIER: 'gold' } }),
        object('v1', 'Secret', 'flux-system/vars', { stringData: { TOKEN: 'hunter2' } }),
      ],
    });
    expect(report.names).toEqual(['${TOKEN:-none}', 'a', 'vars', 'web-gold']);
  });

  it('takes no object whose name is unknown for shared', async () => {
    const files = name => ({
      [ROOT]: ['a', 'b'].map(each => kustomization(each, { path: 'apps/shared', postBuild: {} })),
      'apps/shared/a.yaml': pods('Deployment', `default/${name}`),
    });
    expect((await check(files('${APP}'))).found).toEqual([]);
    expect((await check(files('web'))).found).toEqual([
      'warning shared-object a',
      'warning shared-object b',
    ]);
  });

  const withArtifact = (copy, spec = {}) => ({
    [ROOT]: [
      kustomization('split', spec),
      kustomization('web', { ...from('part', 'ExternalArtifact'), path: 'web' }),
    ],
    'apps/split/a.yaml': object(
      'source.extensions.fluxcd.io/v1beta1',
      'ArtifactGenerator',
      'flux-system/split',
      {
        spec: {
          sources: [{ alias: 'repo', kind: 'GitRepository', name: 'flux-system' }],
          artifacts: [{ name: 'part', copy }],
        },
      },
    ),
    'apps/web/a.yaml': helmRelease('shop'),
  });

  it('follows an ArtifactGenerator back to its folder', async () => {
    expect(
      (await check(withArtifact([{ from: '@repo/apps/**', to: '@artifact/' }]))).names,
    ).toContain('shop');
  });

  it('finds a cycle through an artifact by its name alone', async () => {
    expect((await check(withArtifact(['malformed'], dependsOn('web')))).found).toEqual(
      expect.arrayContaining(['error dependency-cycle split', 'error dependency-cycle web']),
    );
  });

  it('does not take another repository for this one because of a path that both have', async () => {
    const sources = [
      gitRepository('flux-system', { url: URL }),
      gitRepository('team', { url: 'https://git.example.com/team/other' }),
    ];
    const root = [
      ...sources,
      kustomization('web'),
      kustomization('team', { ...from('team'), path: 'apps/web' }),
    ];
    expect((await check({ [ROOT]: root, ...plain('web') })).found).toEqual([]);
  });

  it('leaves another branch of this repository unchecked', async () => {
    const root = [
      gitRepository('team', { url: URL, ref: { branch: 'team' } }),
      kustomization('team', from('team')),
      kustomization('web'),
    ];
    expect(await check({ [ROOT]: root, ...plain('web') })).toMatchObject({
      found: [],
      notChecked: [{ release: 'Kustomization/flux-system/team' }],
    });
  });

  it('reads anchors, comments, CRLF and a byte order mark, and honours .sourceignore', async () => {
    const files = {
      [ROOT]: kustomization('web'),
      'apps/web/a.yaml':
        '\ufeffapiVersion: helm.toolkit.fluxcd.io/v2\r\nkind: &a HelmRelease\r\nx: &a shop\r\nmetadata: { name: *a }\r\n',
      'apps/web/empty.yaml': '# Nothing yet.\n',
      'apps/web/values.yaml': 'replicas: 2\n',
    };
    expect((await check(files)).findings).toMatchObject([
      { rule: 'build-failed', file: 'apps/web/values.yaml' },
    ]);
    const report = await check({
      ...files,
      '.sourceignore': '/*\n!/apps/web\n!/clusters\nvalues.yaml\n',
    });
    expect(report).toMatchObject({ names: ['shop', 'web'], found: [] });
  });
});
