import type { ReleaseIdentity } from '@gitops-health/core';
import type { ClaimingEntity } from './ClaimingEntity';
import { matchesRelease, selects } from './matching';
import type { RuleIndex } from './RuleIndex';
import type { Claim, ResolveCluster } from './types';

/** Who claims one release. */
export interface ReleaseFacts {
  /** The entities that match it or its workloads, by entity ref. */
  claims: Claim[];
  /** Those of the claims that are no slices, and so pass on to its children. */
  wholeClaims: Claim[];
}

export function toReleaseFacts(
  release: ReleaseIdentity,
  rules: RuleIndex,
  resolve: ResolveCluster,
): ReleaseFacts {
  const wholes = new Set<ClaimingEntity>();
  for (const entity of rules.forRelease(release)) {
    if (entity.rules.some(rule => matchesRelease(rule, release, resolve))) wholes.add(entity);
  }

  const slices = new Map<ClaimingEntity, Set<string>>();
  for (const object of release.objects) {
    for (const entity of rules.forLabels(object.labels)) {
      if (wholes.has(entity) || !selects(entity, object, resolve)) continue;
      slices.set(entity, (slices.get(entity) ?? new Set<string>()).add(object.ref));
    }
  }

  const claims = [...wholes]
    .map(claimOf)
    .concat([...slices].map(([entity, slice]) => ({ ...claimOf(entity), slice: [...slice] })))
    .sort((a, b) => (a.entityRef < b.entityRef ? -1 : 1));
  return {
    claims,
    wholeClaims: slices.size > 0 ? claims.filter(claim => !claim.slice) : claims,
  };
}

/** Whether several entities claim slices of it. */
export function isShared(facts: ReleaseFacts | undefined): boolean {
  return facts !== undefined && facts.claims.length - facts.wholeClaims.length > 1;
}

export function claimOf({ entityRef, owners }: ClaimingEntity): Claim {
  return { entityRef, owner: owners[0], distance: 0 };
}
