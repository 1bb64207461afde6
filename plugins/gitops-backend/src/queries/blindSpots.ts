import { ANNOTATIONS, type ClusterFreshness } from '@gitops-health/plugin-gitops-common';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import { namedRef, releasesMatching } from '../claims/matching';
import type { Rule } from '../claims/rules';
import type { Sources } from './types';

export interface BlindSpots {
  warnings: string[];
  /** An entity names a cluster in which its releases cannot be seen, so it is not known to be well. */
  hidesNamed: boolean;
}

const MAX_WARNINGS = 10;

/** Says where an entity's annotations find nothing, and which clusters could not be searched. */
export function blindSpots(
  { fleet, clusters }: Pick<Sources, 'fleet' | 'clusters'>,
  [entity, ...others]: ClaimingEntity[],
  searched: ClusterFreshness[],
): BlindSpots {
  const resolve = (name: string): string | undefined => clusters.resolve(name);
  const blind = searched.filter(({ state, synced }) => !synced || state === 'unreachable');
  const warnings = blind.map(({ name, synced }) =>
    synced
      ? `The cluster ${name} is unreachable, so releases there may be missing from this answer.`
      : `The cluster ${name} is still being read, so releases there are missing from this answer.`,
  );

  const isBlind = (name: string): boolean => blind.some(cluster => cluster.name === resolve(name));
  const namesBlind = (rule: Rule): boolean => clustersNamedBy(rule).some(isBlind);
  const hidesNamed =
    blind.length > 0 && [entity, ...others].some(member => member.rules.some(namesBlind));

  const named = entity.annotations[ANNOTATIONS.releases] ? entity.rules : [];
  for (const rule of named) {
    const ref = rule.type === 'release' && !namesBlind(rule) && namedRef(rule);
    if (ref && releasesMatching(rule, fleet, resolve).length === 0) {
      warnings.push(`No watched cluster has ${ref}.`);
    }
  }
  for (const name of new Set(entity.rules.flatMap(clustersNamedBy))) {
    if (resolve(name)) continue;
    warnings.push(
      `No watched cluster has the name or alias "${name}". An operator adds aliases in gitopsHealth.clusters.`,
    );
  }
  return { warnings: warnings.slice(0, MAX_WARNINGS), hidesNamed };
}

function clustersNamedBy(rule: Rule): string[] {
  if (rule.cluster) return [rule.cluster];
  return (rule.type === 'release' && rule.instances) || [];
}
