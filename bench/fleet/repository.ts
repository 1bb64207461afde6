// A Flux repository in the most common layout: a Kustomization and a HelmRelease for each app.
import fs from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';

const APPS_IN_NAMESPACE = 6;
const SOURCE = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

const object = (apiVersion: string, kind: string, name: string, spec?: object): object => ({
  apiVersion,
  kind,
  metadata: { name },
  spec,
});
const kustomization = (name: string, spec: object): object =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    interval: '1h',
    prune: true,
    sourceRef: SOURCE,
    ...spec,
  });

/** Gives the folders that are built. There are `2 * apps + 1` releases. */
export function writeRepository(top: string, apps: number): string[] {
  const write = (file: string, ...documents: object[]): void => {
    fs.mkdirSync(path.dirname(path.join(top, file)), { recursive: true });
    fs.writeFileSync(path.join(top, file), documents.map(each => dump(each)).join('---\n'));
  };
  const defaults = dump([{ op: 'add', path: '/spec/timeout', value: '5m' }]);
  const patches = [{ patch: defaults, target: { kind: 'Kustomization' } }];
  write('clusters/main/apps.yaml', kustomization('apps', { path: 'apps', patches }));
  write('components/secret/kustomization.yaml', {
    apiVersion: 'kustomize.config.k8s.io/v1alpha1',
    kind: 'Component',
    resources: ['secret.yaml'],
  });
  write(
    'components/secret/secret.yaml',
    object('external-secrets.io/v1', 'ExternalSecret', '${APP}', {
      dataFrom: [{ extract: { key: '${APP}' } }],
    }),
  );

  const folders = ['apps'];
  const names = Array.from({ length: apps }, (_, at) =>
    at === 0 ? 'external-secrets' : `app-${at}`,
  );
  for (let first = 0; first < apps; first += APPS_IN_NAMESPACE) {
    const namespace = `team-${first / APPS_IN_NAMESPACE}`;
    const own = names.slice(first, first + APPS_IN_NAMESPACE);
    write(`apps/${namespace}/namespace.yaml`, object('v1', 'Namespace', namespace));
    write(`apps/${namespace}/kustomization.yaml`, {
      namespace,
      resources: ['namespace.yaml', ...own.map(name => `${name}/ks.yaml`)],
    });
    for (const [at, name] of own.entries()) {
      const folder = `apps/${namespace}/${name}/app`;
      const env = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`SETTING_${n}`, name]));
      folders.push(folder);
      write(
        `apps/${namespace}/${name}/ks.yaml`,
        kustomization(name, {
          path: folder,
          targetNamespace: namespace,
          components: ['../../../../components/secret'],
          dependsOn: own.slice(0, Math.min(at, 1)).map(other => ({ name: other })),
          postBuild: { substitute: { APP: name } },
          wait: at === 0,
        }),
      );
      write(`${folder}/kustomization.yaml`, { resources: ['source.yaml', 'release.yaml'] });
      write(
        `${folder}/source.yaml`,
        object('source.toolkit.fluxcd.io/v1', 'OCIRepository', name, {
          url: `oci://registry.example.com/${name}`,
        }),
      );
      write(
        `${folder}/release.yaml`,
        object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, {
          chartRef: { kind: 'OCIRepository', name },
          values: { env },
        }),
      );
    }
  }
  // `kustomize build` needs this, though Flux does not.
  write('apps/kustomization.yaml', { resources: fs.readdirSync(path.join(top, 'apps')) });
  return folders;
}
