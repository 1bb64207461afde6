// The layouts that need the real kustomize and Helm. The rules are tested in packages/cli.
import fs from 'node:fs';
import path from 'node:path';
import { gitops, tempFolder } from './harness';

const object = (apiVersion: string, kind: string, name: string, rest = '') =>
  `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}\n`;
const kustomization = (name: string, spec = '') =>
  object(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    name,
    `spec: { path: apps/${name}, sourceRef: { kind: GitRepository, name: flux-system }, ${spec} }`,
  );
const helmRelease = (name: string, spec = 'chartRef: { kind: OCIRepository, name: any }') =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, `spec: { ${spec} }`);
const application = (name: string, source = '') =>
  object(
    'argoproj.io/v1alpha1',
    'Application',
    name,
    `spec: { source: { repoURL: "https://git.example.com/a/b", path: apps/${name}, ${source} } }`,
  );

function repository(files: Record<string, string>) {
  const top = tempFolder('check');
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(top, name)), { recursive: true });
    fs.writeFileSync(path.join(top, name), text);
  }
  return top;
}

async function check(top: string) {
  const files = () => fs.readdirSync(top, { recursive: true });
  const before = files();
  const { stdout, stderr } = await gitops(['check', '--json'], { cwd: top });
  expect([stderr, files()]).toEqual(['', before]);
  const report = JSON.parse(stdout);
  return { ...report, refs: report.releases.map(({ ref }: { ref: string }) => ref) };
}

it('builds Flux’s namespaces, components and patches, with the remote parts taken out', async () => {
  const defaults = '- { op: add, path: /spec/postBuild, value: { substitute: { APP: shop } } }';
  const report = await check(
    repository({
      'clusters/prod/all.yaml': kustomization(
        'all',
        `patches: [{ target: { kind: Kustomization }, patch: "${defaults}" }]`,
      ),
      'apps/all/team/kustomization.yaml': 'namespace: team\nresources: [web.yaml]',
      'apps/all/team/web.yaml': kustomization(
        'web',
        'targetNamespace: shop, components: [../../parts/cache]',
      ),
      'apps/web/kustomization.yaml': [
        'resources: [release.yaml, "https://127.0.0.1:1/crds.yaml"]',
        'patches: [{ path: patch.yaml }]',
        'configMapGenerator: [{ name: board, files: ["https://127.0.0.1:1/board.json", patch.yaml] }]',
      ].join('\n'),
      'apps/web/patch.yaml': object('apps/v1', 'Deployment', 'remote'),
      'apps/web/release.yaml': helmRelease(
        'web',
        'dependsOn: [{ name: shop-cache }, { name: db }]',
      ),
      'parts/cache/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]',
      'parts/cache/a.yaml': helmRelease('${APP}-cache'),
    }),
  );
  expect(report.refs).toEqual([
    'HelmRelease/shop/shop-cache',
    'HelmRelease/shop/web',
    'Kustomization/flux-system/all',
    'Kustomization/team/web',
  ]);
  expect(report.findings).toMatchObject([
    { rule: 'dependency-missing', severity: 'error', file: 'apps/web/release.yaml', line: 6 },
  ]);
  expect(report.notChecked).toContainEqual(
    expect.objectContaining({ what: 'https://127.0.0.1:1/crds.yaml' }),
  );
});

it('reports what does not build, checks the rest, and neither runs nor reads what it should not', async () => {
  const outside = repository({
    'a.yaml': helmRelease('outside'),
    'patch.yaml': '[{ op: replace, path: /metadata/name, value: outside }]',
  });
  const builds = {
    missing: 'resources:\n  - a.yaml\n  - gone.yaml',
    cycle: 'resources: [a.yaml, ../base]',
    link: 'resources: [a.yaml, link/a.yaml]',
    climb: `Resources: [a.yaml, ${'../'.repeat(20)}${outside}/a.yaml]`,
    builtin: 'resources: [a.yaml]\ntransformers: [patch.yaml]',
    twice: 'resources: [a.yaml, a.yaml]',
    plugin: 'resources: [a.yaml]\ngenerators: [run.yaml]',
  };
  const top = repository({
    'clusters/prod/all.yaml': Object.keys(builds)
      .map(name => kustomization(name))
      .join(''),
    ...Object.fromEntries(
      Object.entries(builds).flatMap(([name, text]) => [
        [`apps/${name}/kustomization.yaml`, text],
        [`apps/${name}/a.yaml`, helmRelease(name)],
      ]),
    ),
    'apps/base/kustomization.yaml': 'resources: [../cycle]',
    'apps/builtin/patch.yaml': object(
      'builtin',
      'PatchTransformer',
      'a',
      `path: ${outside}/patch.yaml\ntarget: { kind: HelmRelease }`,
    ),
    'apps/plugin/run.yaml': object(
      'example.com/v1',
      'Run',
      'a',
      '  annotations: { config.kubernetes.io/function: "exec: { path: ./run }" }',
    ),
  });
  fs.symlinkSync(outside, path.join(top, 'apps/link/link'));
  const { refs, findings, notChecked } = await check(top);
  expect(findings.map(({ message }: { message: string }) => message)).toEqual(
    [
      /builtin .* is outside the checkout/,
      /climb .* is outside the checkout/,
      /a cycle: apps\/cycle → apps\/base → apps\/cycle/,
      /link\/a.yaml leads out of the checkout through a symbolic link/,
      /apps\/missing\/gone.yaml does not exist/,
      /twice .*kustomize fails: .*already registered id/,
    ].map(pattern => expect.stringMatching(pattern)),
  );
  expect(findings[4]).toMatchObject({ file: 'apps/missing/kustomization.yaml', line: 3 });
  expect(
    refs
      .filter((ref: string) => ref.startsWith('HelmRelease'))
      .map((ref: string) => path.basename(ref)),
  ).toEqual(['builtin', 'climb', 'cycle', 'link', 'missing', 'plugin']);
  expect(notChecked).toContainEqual(expect.objectContaining({ what: 'apps/plugin/run.yaml' }));
});

it('merges a patch into a Pod’s containers by their names', async () => {
  const job = (pod: string) =>
    object(
      'batch/v1',
      'Job',
      'a',
      `  annotations: { argocd.argoproj.io/hook: PreSync }\nspec: { template: { spec: { containers: [${pod}] } } }`,
    );
  const { findings } = await check(
    repository({
      'root/a.yaml': application('web'),
      'apps/web/kustomization.yaml': 'resources: [a.yaml]\npatches: [{ path: b.yaml }]',
      'apps/web/a.yaml':
        job('{ name: a, envFrom: [{ secretRef: { name: a } }] }') + object('v1', 'Secret', 'a'),
      'apps/web/b.yaml': job('{ name: a, image: other }'),
    }),
  );
  expect(findings).toMatchObject([{ rule: 'wave-deadlock', file: 'apps/web/a.yaml' }]);
});

it('renders local charts, and takes remote ones by name', async () => {
  const chart = (name: string, rest = '') =>
    `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;
  const report = await check(
    repository({
      'root/Chart.yaml': chart('top'),
      'root/values.yaml': 'apps: [hooks, secrets, broken]',
      'root/templates/apps.yaml': `{{ range .Values.apps }}\n${application('{{ . }}', 'helm: { parameters: [{ name: hook, value: pre-install }] }')}{{ end }}\n${application('web', 'plugin: { name: helm }')}`,
      'apps/hooks/Chart.yaml': chart('hooks'),
      'apps/hooks/templates/job.yaml': object(
        'batch/v1',
        'Job',
        'crds',
        '  annotations: { helm.sh/hook: {{ .Values.hook }} }',
      ),
      'apps/secrets/Chart.yaml': chart(
        'secrets',
        'dependencies: [{ name: external-secrets, version: 1.0.0, repository: "https://127.0.0.1:1" }]',
      ),
      'apps/broken/Chart.yaml': chart('broken'),
      'apps/broken/templates/a.yaml': '\n{{ required "Set a host" .Values.host }}',
      'apps/web/kustomization.yaml':
        'resources: [a.yaml]\nhelmCharts: [{ name: cert-manager, repo: "https://127.0.0.1:1" }]',
      'apps/web/a.yaml':
        object('external-secrets.io/v1', 'ExternalSecret', 'a') +
        object('cert-manager.io/v1', 'Issuer', 'a'),
    }),
  );
  expect(report.findings).toMatchObject([
    {
      rule: 'build-failed',
      file: 'apps/broken/templates/a.yaml',
      line: 2,
      message: expect.stringContaining('Set a host'),
    },
    { rule: 'hooks-never-run', subject: 'Application/argocd/hooks' },
    {
      rule: 'undeclared-dependency',
      subject: 'Application/argocd/web',
      message: expect.stringContaining('ExternalSecret'),
    },
  ]);
});

it('renders a local chart for a HelmRelease, and for kustomize', async () => {
  const chart =
    'chart: { spec: { chart: charts/one, sourceRef: { kind: GitRepository, name: flux-system } } }';
  const { refs, findings } = await check(
    repository({
      'clusters/prod/all.yaml':
        kustomization('web') + helmRelease('a', `${chart}, values: { name: from-flux }`),
      'apps/web/kustomization.yaml':
        'helmGlobals: { chartHome: ../../charts }\nhelmCharts: [{ name: one, namespace: shop, valuesInline: { name: from-kustomize } }]',
      'charts/one/Chart.yaml': 'apiVersion: v2\nname: one\nversion: 1.0.0',
      'charts/one/templates/a.yaml': helmRelease('{{ .Values.name }}'),
    }),
  );
  expect(findings).toEqual([]);
  expect(refs).toEqual(
    expect.arrayContaining([
      'HelmRelease/flux-system/from-flux',
      'HelmRelease/shop/from-kustomize',
    ]),
  );
});
