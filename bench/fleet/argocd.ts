import type { KubeObject } from '../../e2e/harness';
import { commitHash, DEPLOYED_AT, type Service, timestamp } from './services';
import { stored } from './stored';

const SYNCS_KEPT = 10;

/** It was last synced at commit 1. Later commits change nothing in it, so it is only compared. */
export function applicationOf({ name, namespace, fault }: Service, commit: number): KubeObject {
  const source = {
    repoURL: 'https://git.example.com/fleet',
    path: `apps/${name}`,
    targetRevision: 'main',
  };
  const destination = { server: 'https://kubernetes.default.svc', namespace };
  const resources = [
    { version: 'v1', kind: 'Service', namespace, name, status: 'Synced' },
    { group: 'apps', version: 'v1', kind: 'Deployment', namespace, name, status: 'Synced' },
  ];
  const synced = commitHash(1);
  const initiatedBy = { automated: true };
  const object = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd', finalizers: ['resources-finalizer.argocd.argoproj.io'] },
    spec: {
      project: 'default',
      source,
      destination,
      syncPolicy: { automated: { prune: true, selfHeal: true } },
    },
    status: {
      controllerNamespace: 'argocd',
      sourceType: 'Kustomize',
      reconciledAt: timestamp(),
      health: { status: fault ? 'Degraded' : 'Healthy', lastTransitionTime: DEPLOYED_AT },
      sync: { status: 'Synced', revision: commitHash(commit), comparedTo: { source, destination } },
      resources,
      history: Array.from({ length: SYNCS_KEPT }, (_, id) => ({
        id,
        revision: id === SYNCS_KEPT - 1 ? synced : commitHash(-id),
        source,
        initiatedBy,
        deployStartedAt: DEPLOYED_AT,
        deployedAt: DEPLOYED_AT,
      })),
      operationState: {
        phase: 'Succeeded',
        message: 'successfully synced (all tasks run)',
        startedAt: DEPLOYED_AT,
        finishedAt: DEPLOYED_AT,
        operation: { initiatedBy, retry: { limit: 5 }, sync: { prune: true, revision: synced } },
        syncResult: {
          revision: synced,
          source,
          resources: resources.map(resource => ({
            ...resource,
            hookPhase: 'Running',
            syncPhase: 'Sync',
            message: `${resource.kind.toLowerCase()}/${name} configured`,
          })),
        },
      },
    },
  };
  return stored(object, 'argocd-application-controller');
}
