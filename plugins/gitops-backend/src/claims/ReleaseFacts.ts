import type { ReleaseIdentity } from '@gitops-health/core';
import { SetMap } from '../util/SetMap';
import type { ClaimingEntity } from './ClaimingEntity';
import { matchesObject, matchesRelease } from './matching';
import type { RuleIndex } from './RuleIndex';
import type { Claim, ResolveCluster } from './types';

type Kept = 'tool' | 'cluster' | 'destination' | 'environment' | 'name';

/** What lists and access checks need of one release, small enough to keep for all. */
export interface ReleaseFacts extends Pick<ReleaseIdentity, Kept> {
  /** Its own, and those of its objects. */
  namespaces: string[];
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
  const { tool, cluster, destination, environment, name } = release;
  const namespaces = new Set([release.namespace]);
  const wholes = new Set<ClaimingEntity>();
  for (const { rule, entity } of rules.forRelease(release)) {
    if (matchesRelease(rule, release, resolve)) wholes.add(entity);
  }

  const sliced = new Set<ClaimingEntity>();
  const workloads = new SetMap<ClaimingEntity, string>();
  for (const object of release.objects) {
    if (object.namespace) namespaces.add(object.namespace);
    for (const { rule, entity } of rules.forLabels(object.labels)) {
      if (rule.type !== 'labels' || wholes.has(entity)) continue;
      if (!matchesObject(rule, object, resolve)) continue;
      sliced.add(entity);
      workloads.add(entity, object.ref);
    }
  }

  const claims = [
    ...[...wholes].map(entity => claimOf(entity)),
    ...[...sliced].map(entity => ({ ...claimOf(entity), slice: [...workloads.get(entity)] })),
  ].sort((a, b) => (a.entityRef < b.entityRef ? -1 : 1));
  return {
    tool,
    cluster,
    destination,
    environment,
    name,
    namespaces: [...namespaces],
    claims,
    wholeClaims: sliced.size > 0 ? claims.filter(claim => !claim.slice) : claims,
  };
}

/** Whether several entities claim slices of it. */
export function isShared({ claims, wholeClaims }: ReleaseFacts): boolean {
  return claims.length - wholeClaims.length > 1;
}

export function claimOf({ entityRef, owners }: ClaimingEntity): Claim {
  return { entityRef, ...(owners.length > 0 && { owner: owners[0] }), distance: 0 };
}
