// Small GitOps repositories. None that a unit test writes may need kustomize or Helm.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { dump } from 'js-yaml';
import { runCli } from './runCli';

export const URL = 'https://git.example.com/shop/deploy.git';

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-repository-')));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** Each file is text, an object or a list of them. `null` removes it. */
export function write(top: string, files: Record<string, any>) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(top, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file);
    else
      fs.writeFileSync(
        file,
        typeof content === 'string'
          ? content
          : [content]
              .flat()
              .map(each => dump(each))
              .join('---\n'),
      );
  }
  return top;
}

export const repository = (files: Record<string, any>) =>
  write(fs.mkdtempSync(path.join(scratch, 'r')), files);

export const git = (top: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd: top,
    encoding: 'utf8',
    stdio: 'pipe',
  });

export function committed(files: Record<string, any>) {
  const top = repository(files);
  git(top, 'init', '--initial-branch=main');
  git(top, 'add', '.');
  git(top, 'commit', '--message=First');
  return top;
}

export async function check(repo: string | Record<string, any>, ...args: string[]) {
  const { code, stdout, stderr } = await runCli(
    'check',
    typeof repo === 'string' ? repo : repository(repo),
    '--json',
    ...args,
  );
  expect(stderr).toBe('');
  const report = JSON.parse(stdout);
  const nameOf = (ref: string) => ref.split('/').at(-1);
  return {
    ...report,
    code,
    names: report.releases.map(({ ref }: any) => nameOf(ref)).sort(),
    found: report.findings.map(
      ({ severity, rule, subject }: any) => `${severity} ${rule} ${nameOf(subject)}`,
    ),
  };
}

/** `name` may be `namespace/name`. */
export function object(
  apiVersion: string,
  kind: string,
  name: string,
  { annotations, ...rest }: any = {},
) {
  const [own, namespace] = name.split('/').reverse();
  return { apiVersion, kind, metadata: { name: own, namespace, annotations }, ...rest };
}

export const kustomization = (name: string, spec = {}, annotations?: object) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', `flux-system/${name}`, {
    annotations,
    spec: {
      path: `./apps/${name}`,
      prune: true,
      sourceRef: { kind: 'GitRepository', name: 'flux-system' },
      ...spec,
    },
  });

export const dependsOn = (...names: string[]) => ({ dependsOn: names.map(name => ({ name })) });

export const helmRelease = (name: string, spec = {}) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', `flux-system/${name}`, {
    spec: {
      chart: { spec: { chart: name, sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
      ...spec,
    },
  });

export const wave = (number: number, hook?: string) => ({
  annotations: { 'argocd.argoproj.io/sync-wave': String(number), 'argocd.argoproj.io/hook': hook },
});

export const application = (name: string, marks = {}, source = {}) =>
  object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {
    ...marks,
    spec: {
      source: { repoURL: URL, path: `apps/${name}`, ...source },
      destination: { name: 'in-cluster', namespace: 'shop' },
      syncPolicy: { automated: { prune: true } },
    },
  });

export const configMap = (name: string, rest = {}) => object('v1', 'ConfigMap', name, rest);

export const pods = (kind: 'Job' | 'CronJob' | 'Deployment', name: string, pod = {}, marks = {}) =>
  object(kind === 'Deployment' ? 'apps/v1' : 'batch/v1', kind, name, {
    ...marks,
    spec: { template: { spec: pod } },
  });

export const externalSecret = (name: string, marks = {}) =>
  object('external-secrets.io/v1', 'ExternalSecret', name, marks);
