import type { KubeObject } from '../../e2e/harness';
import { commitHash, hex, PLATFORM, type Service, SHARED, timestamp } from './services';
import { stored } from './stored';

type Verdict = [status: 'True' | 'False', reason: string, message: string];

export const NAMESPACE = 'flux-system';

function revisionAt(commit: number): string {
  return `main@sha1:${commitHash(commit)}`;
}

export function condition(type: string, [status, reason, message]: Verdict): KubeObject {
  return { type, status, reason, message, observedGeneration: 1, lastTransitionTime: timestamp() };
}

export function source(
  kind: string,
  name: string,
  spec: KubeObject,
  revision: string,
  status: KubeObject = {},
): KubeObject {
  const path = `${kind.toLowerCase()}/${NAMESPACE}/${name}/${hex(revision, 40)}.tar.gz`;
  const object = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind,
    metadata: { name, namespace: NAMESPACE },
    spec: { interval: '1m', ...spec },
    status: {
      ...status,
      observedGeneration: 1,
      conditions: [condition('Ready', ['True', 'Succeeded', `stored artifact for '${revision}'`])],
      artifact: {
        revision,
        digest: `sha256:${hex(revision, 64)}`,
        lastUpdateTime: timestamp(),
        path,
        url: `http://source-controller.${NAMESPACE}/${path}`,
      },
    },
  };
  return stored(object, 'flux', 'source-controller');
}

/** The monorepo from which every Kustomization is applied. */
export function gitRepository(commit: number): KubeObject {
  const spec = { url: 'https://git.example.com/fleet', ref: { branch: 'main' } };
  return source('GitRepository', 'fleet', spec, revisionAt(commit));
}

export function inventoryOf(services: Service[]): KubeObject {
  const ids = services.flatMap(({ namespace, name }) => [
    `${namespace}_${name}_apps_Deployment`,
    `${namespace}_${name}__Service`,
  ]);
  return { entries: ids.map(id => ({ id, v: 'v1' })) };
}

export function sharedRelease(workloads: Service[], commit: number): KubeObject {
  return kustomization({ name: SHARED, dependsOn: [], inventory: inventoryOf(workloads), commit });
}

export function kustomizationOf(service: Service, commit: number): KubeObject {
  const { name, namespace, fault, blockedBy, dependsOn } = service;
  const common = { name, dependsOn, inventory: inventoryOf([service]), commit };
  if (blockedBy) {
    const message = `dependency '${NAMESPACE}/${blockedBy}' is not ready`;
    return kustomization({ ...common, commit: 1, failure: ['DependencyNotReady', message] });
  }
  const waited = `timeout waiting for: [Deployment/${namespace}/${name} status: 'InProgress']`;
  return kustomization({ ...common, failure: fault && ['HealthCheckFailed', waited] });
}

/** The release that a fifth of all services wait for. */
export function platform(commit: number, { broken = false } = {}): KubeObject {
  return kustomization({
    name: PLATFORM,
    dependsOn: [],
    inventory: { entries: [{ id: `_${NAMESPACE}__Namespace`, v: 'v1' }] },
    commit,
    failure: broken ? ['BuildFailed', 'kustomize build failed: accumulating resources'] : undefined,
  });
}

function kustomization(options: {
  name: string;
  dependsOn: string[];
  inventory: KubeObject;
  commit: number;
  failure?: [reason: string, message: string];
}): KubeObject {
  const { name, dependsOn, inventory, commit, failure } = options;
  const revision = revisionAt(commit);
  const verdict: Verdict = failure
    ? ['False', ...failure]
    : ['True', 'ReconciliationSucceeded', `Applied revision: ${revision}`];
  const healthy = condition('Healthy', ['True', 'Succeeded', 'Health check passed in 31.2ms']);
  const object = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace: NAMESPACE, finalizers: ['finalizers.fluxcd.io'] },
    spec: {
      interval: '10m',
      timeout: '5m',
      path: `./apps/${name}`,
      prune: true,
      wait: true,
      force: false,
      sourceRef: { kind: 'GitRepository', name: 'fleet' },
      dependsOn: dependsOn.map(each => ({ name: each })),
    },
    status: {
      observedGeneration: 1,
      conditions: [condition('Ready', verdict), ...(failure ? [] : [healthy])],
      inventory,
      lastAppliedRevision: revisionAt(failure ? 0 : commit),
      lastAttemptedRevision: revision,
      history: [
        {
          digest: `sha256:${hex(name, 64)}`,
          firstReconciled: timestamp(),
          lastReconciled: timestamp(),
          lastReconciledDuration: '412ms',
          lastReconciledStatus: verdict[1],
          totalReconciliations: 144,
          metadata: { revision },
        },
      ],
    },
  };
  return stored(object, 'flux', 'kustomize-controller');
}
