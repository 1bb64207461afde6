// What the browser tests look at where they need no live cluster.
import fs from 'node:fs';
import path from 'node:path';
import { load, loadAll } from 'js-yaml';
import type { KubeObject } from './KubeApi';
import { tempFolder } from './lifetime';
import type { CatalogEntity, PortalOptions } from './portal';

const ROOT = path.resolve(__dirname, '../..');
const read = (file: string): string => fs.readFileSync(path.join(ROOT, file), 'utf8');

/** The clusters and the catalog of `npm start`. */
export function demoPortal(): PortalOptions {
  const { app, gitopsHealth } = load(read('app-config.yaml')) as Record<string, KubeObject>;
  for (const { dump } of gitopsHealth.clusters) {
    dump.path = path.resolve(ROOT, 'packages/backend', dump.path);
  }
  const entities = fs
    .readdirSync(path.join(ROOT, 'demo/catalog'))
    .flatMap(name => loadAll(read(`demo/catalog/${name}`)) as CatalogEntity[]);
  const config = { app: { extensions: app.extensions } };
  return { gitopsHealth, config, entities, plugins: ['app', 'signals', 'notifications'] };
}

const TIME = '2026-01-01T10:00:00Z';
const REVISION = `main@sha1:${'5a'.repeat(20)}`;

function fluxObject(kind: string, name: string, spec: object, status: object): KubeObject {
  const group = kind === 'Kustomization' ? 'kustomize' : 'source';
  return {
    apiVersion: `${group}.toolkit.fluxcd.io/v1`,
    kind,
    metadata: { name, namespace: 'flux-system', generation: 1, creationTimestamp: TIME },
    spec: { interval: '10m', ...spec },
    status: { observedGeneration: 1, ...status },
  };
}

function ready(reason: string, message = ''): object[] {
  const status = reason === 'Succeeded' ? 'True' : 'False';
  return [{ type: 'Ready', status, reason, message, lastTransitionTime: TIME }];
}

function kustomization(name: string, after: string[], conditions: object[]): KubeObject {
  const spec = {
    path: `./${name}`,
    sourceRef: { kind: 'GitRepository', name: 'fleet' },
    dependsOn: after.map(dependency => ({ name: dependency })),
  };
  const status = { conditions, lastAppliedRevision: REVISION, lastAttemptedRevision: REVISION };
  return fluxObject('Kustomization', name, spec, status);
}

/**
 * A dump of 500 Kustomizations: `base`, 19 platforms that depend on it, and 480 apps that depend
 * on both. `platform-7` fails to build, and blocks its apps, `app-7` among them.
 */
export function crowdedDump(): string {
  const waiting = ready('DependencyNotReady', "dependency 'flux-system/platform-7' is not ready");
  const broken = ready('BuildFailed', 'kustomize build failed: deployment.yaml: no such file');
  const well = ready('Succeeded');
  const items = [
    fluxObject(
      'GitRepository',
      'fleet',
      { url: 'https://git.example.com/fleet' },
      { conditions: well, artifact: { revision: REVISION, lastUpdateTime: TIME } },
    ),
    kustomization('base', [], well),
    ...Array.from({ length: 19 }, (_, n) =>
      kustomization(`platform-${n}`, ['base'], n === 7 ? broken : well),
    ),
    ...Array.from({ length: 480 }, (_, n) =>
      kustomization(`app-${n}`, ['base', `platform-${n % 19}`], n % 19 === 7 ? waiting : well),
    ),
  ];
  const folder = tempFolder('crowded');
  const list = { apiVersion: 'v1', kind: 'List', items };
  fs.writeFileSync(path.join(folder, 'cluster.json'), JSON.stringify(list));
  return folder;
}
