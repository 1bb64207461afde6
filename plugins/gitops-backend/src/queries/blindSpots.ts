import { ANNOTATIONS, type ClusterFreshness } from '@gitops-health/plugin-gitops-common';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import { leftOutWarnings } from '../claims/leftOut';
import { namedRef, releasesMatching } from '../claims/matching';
import { DEFAULT_PROXY_URL, type Rule } from '../claims/rules';
import { OWN_OBJECT_KINDS } from '../releaseKinds';
import type { Sources } from './types';

export interface BlindSpots {
  warnings: string[];
  /** An annotation names a cluster in which its releases cannot be seen, so they are not known to be well. */
  hidesNamed: boolean;
}

const MAX_WARNINGS = 10;

const WORKLOAD_KINDS = ['Deployment', 'StatefulSet'];
// The kinds whose labels are the usual way to a release.
const LABELLED_KINDS = [...OWN_OBJECT_KINDS, ...WORKLOAD_KINDS];

/** Says where the annotations of an entity and its members could not be tried, or find nothing. */
export function blindSpots(
  { fleet, clusters }: Pick<Sources, 'fleet' | 'clusters'>,
  members: ClaimingEntity[],
  searched: ClusterFreshness[],
  held: ReadonlySet<string>,
): BlindSpots {
  const resolve = (name: string): string | undefined => clusters.resolve(name);
  const warnings = new Set<string>();
  const hindered = new Set<Rule>();
  let hidesNamed = false;
  const impaired = searched.filter(
    ({ state, synced, gaps }) => state === 'unreachable' || !synced || gaps.length > 0,
  );
  for (const rule of impaired.length > 0 ? members.flatMap(member => member.rules) : []) {
    const dependsOn = rule.type === 'labels' ? rule.dependsOn : undefined;
    const named = (dependsOn ?? clustersNamedBy(rule)).flatMap(name => resolve(name) ?? []);
    for (const cluster of impaired) {
      const reason = whyUnseen(rule, cluster);
      if (!reason || (named.length > 0 && !named.includes(cluster.name))) continue;
      hindered.add(rule);
      hidesNamed ||= named.length > 0;
      // That a whole cluster is unseen is told by `clusters`, and matters here where it is named.
      if (named.length > 0 || (cluster.synced && cluster.state !== 'unreachable')) {
        warnings.add(`${reason}, so releases there may be missing from this answer.`);
      }
    }
  }

  for (const rule of members.flatMap(member => member.rules)) {
    leftOutWarnings(rule, held, fleet, resolve).forEach(warning => warnings.add(warning));
  }

  const [{ annotations, rules }] = members;
  for (const rule of annotations[ANNOTATIONS.releases] ? rules : []) {
    const ref = rule.type === 'release' && !hindered.has(rule) && namedRef(rule);
    if (ref && releasesMatching(rule, fleet, resolve).length === 0) {
      warnings.add(`No watched cluster has ${ref}.`);
    }
  }
  for (const name of rules.flatMap(clustersNamedBy).filter(candidate => !resolve(candidate))) {
    warnings.add(
      `No watched cluster has the name or alias "${name}". An operator adds aliases in gitopsHealth.clusters.`,
    );
  }
  const shown = [...warnings].slice(0, MAX_WARNINGS);
  if (warnings.size > MAX_WARNINGS)
    shown.push(`And ${warnings.size - MAX_WARNINGS} more like these.`);
  return { warnings: shown, hidesNamed };
}

function whyUnseen(
  rule: Rule,
  { name, state, synced, gaps }: ClusterFreshness,
): string | undefined {
  if (state === 'unreachable') return `The cluster ${name} is unreachable`;
  if (!synced) return `The cluster ${name} is still being read`;
  const kinds = kindsThatShow(rule);
  const gap = gaps.find(
    ({ kind, namespace }) =>
      kinds.includes(kind) && (!namespace || !rule.namespace || namespace === rule.namespace),
  );
  return gap && `The portal cannot read ${gap.kind} objects in the cluster ${name}`;
}

function kindsThatShow(rule: Rule): string[] {
  if (rule.type === 'labels') return LABELLED_KINDS;
  return OWN_OBJECT_KINDS.includes(rule.kind) ? [rule.kind] : WORKLOAD_KINDS;
}

function clustersNamedBy(rule: Rule): string[] {
  if (rule.cluster) return [rule.cluster];
  if (rule.type === 'labels') return [];
  return (
    rule.instances ?? (rule.proxyUrl && rule.proxyUrl !== DEFAULT_PROXY_URL ? [rule.proxyUrl] : [])
  );
}
