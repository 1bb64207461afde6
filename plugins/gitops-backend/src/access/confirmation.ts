// Whoever edits a catalog file can name any release. These say whether the cluster agrees.
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import type { ReleaseIdentity } from '@gitops-health/core';
import { ANNOTATIONS } from '@gitops-health/plugin-gitops-common';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import { splitList } from '../claims/rules';

export const ENTITIES_ANNOTATION = 'gitops-health.dev/entities';
export const OWNERS_ANNOTATION = 'gitops-health.dev/owners';

/** Whether the release or its namespace names the entity, or an owner of it. */
export function confirmsClaim(release: ReleaseIdentity, entity: ClaimingEntity): boolean {
  return [release.annotations, release.namespaceAnnotations].some(
    annotations =>
      refsIn(annotations[ENTITIES_ANNOTATION], 'component').includes(entity.entityRef) ||
      refsIn(annotations[OWNERS_ANNOTATION], 'group').some(ref => entity.owners.includes(ref)),
  );
}

/** For logs, the entity's id on the workload is enough, as it is for the Kubernetes plugin. */
export function confirmsLogs(
  release: ReleaseIdentity,
  entity: ClaimingEntity,
  workloadLabels: Readonly<Record<string, string>> = {},
): boolean {
  const id = entity.annotations[ANNOTATIONS.kubernetesId] ?? entity.name;
  return workloadLabels[ANNOTATIONS.kubernetesId] === id || confirmsClaim(release, entity);
}

function refsIn(list: string | undefined, defaultKind: string): string[] {
  return splitList(list).flatMap(ref => {
    try {
      return stringifyEntityRef(parseEntityRef(ref, { defaultKind, defaultNamespace: 'default' }));
    } catch {
      // What is no ref confirms nobody.
      return [];
    }
  });
}
