import type { Entity } from '@backstage/catalog-model';

/** The annotations by which a catalog entity claims releases. @public */
export const ANNOTATIONS = {
  releases: 'gitops-health.dev/releases',
  argoAppName: 'argocd/app-name',
  argoAppSelector: 'argocd/app-selector',
  argoProjectName: 'argocd/project-name',
  argoAppNamespace: 'argocd/app-namespace',
  argoInstanceName: 'argocd/instance-name',
  argoProxyUrl: 'argocd/proxy-url',
  kubernetesId: 'backstage.io/kubernetes-id',
  kubernetesLabelSelector: 'backstage.io/kubernetes-label-selector',
  kubernetesNamespace: 'backstage.io/kubernetes-namespace',
  kubernetesCluster: 'backstage.io/kubernetes-cluster',
} as const;

/** The annotations that select releases. The others only narrow what these select. @public */
export const SELECTING_ANNOTATIONS: readonly string[] = [
  ANNOTATIONS.releases,
  ANNOTATIONS.argoAppName,
  ANNOTATIONS.argoAppSelector,
  ANNOTATIONS.argoProjectName,
  ANNOTATIONS.kubernetesId,
  ANNOTATIONS.kubernetesLabelSelector,
];

/** Whether an entity can hold releases: by an annotation, or as a System or Group through its parts. @public */
export function isGitOpsAvailable(entity: Entity): boolean {
  return (
    ['system', 'group'].includes(entity.kind.toLocaleLowerCase('en-US')) ||
    SELECTING_ANNOTATIONS.some(annotation => Boolean(entity.metadata.annotations?.[annotation]))
  );
}
