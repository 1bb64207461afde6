import { ANNOTATIONS, type ClusterFreshness } from '@gitops-health/plugin-gitops-common';
import { leftOutWarnings } from '../claims/leftOut';
import { namedRef } from '../claims/matching';
import { DEFAULT_PROXY_URL, type Rule } from '../claims/rules';
import { forEachPaced } from '../util/forEachPaced';
import type { Claimed } from './EntityReleases';
import type { Sources } from './types';

export interface EntityWarnings {
  warnings: string[];
  /** An annotation names a cluster where the portal cannot read its releases, so they may be unhealthy. */
  isIncomplete: boolean;
}

const MAX_WARNINGS = 10;

/** A Group may have thousands of rules. Its targets are the same array until a claim changes. */
const known = new WeakMap<Claimed['targets'], { key: string; found: EntityWarnings }>();

/** Says where the annotations of an entity and its members could not be tried, or find nothing. */
export async function entityWarnings(
  sources: Pick<Sources, 'claims' | 'releaseKinds'>,
  claimed: Pick<Claimed, 'members' | 'targets'>,
  searched: ClusterFreshness[],
): Promise<EntityWarnings> {
  const impaired = searched.filter(
    ({ state, synced, gaps }) => state === 'unreachable' || !synced || gaps.length > 0,
  );
  const key = JSON.stringify(impaired.map(({ asOf, ...rest }) => rest));
  const before = known.get(claimed.targets);
  const found = before?.key === key ? before.found : await findWarnings(sources, claimed, impaired);
  known.set(claimed.targets, { key, found });
  return found;
}

async function findWarnings(
  { claims, releaseKinds }: Pick<Sources, 'claims' | 'releaseKinds'>,
  { members, targets }: Pick<Claimed, 'members' | 'targets'>,
  impaired: ClusterFreshness[],
): Promise<EntityWarnings> {
  const { resolve } = claims;
  const [{ annotations, rules }] = members;
  const allRules = [...rules];
  await forEachPaced(members.slice(1), member => allRules.push(...member.rules));
  const warnings = new Set<string>();
  const untried = new Set<Rule>();
  let isIncomplete = false;
  await forEachPaced(impaired.length > 0 ? allRules : [], rule => {
    const dependsOn = rule.type === 'labels' ? rule.dependsOn : undefined;
    const named = (dependsOn ?? clustersNamedBy(rule)).flatMap(name => resolve(name) ?? []);
    for (const cluster of impaired) {
      const reason = whyNotVisible(rule, cluster, releaseKinds);
      if (!reason || (named.length > 0 && !named.includes(cluster.name))) continue;
      untried.add(rule);
      isIncomplete ||= named.length > 0;
      // `clusters` already reports an unreachable cluster. Warn only if an annotation names it.
      if (named.length > 0 || (cluster.synced && cluster.state !== 'unreachable')) {
        warnings.add(`${reason}, so releases there may be missing from this answer.`);
      }
    }
  });

  const claimed = new Set(targets.map(({ ref }) => ref));
  (await leftOutWarnings(allRules, claimed, claims)).forEach(warning => warnings.add(warning));

  const naming = (annotations[ANNOTATIONS.releases] ? rules : [])
    .filter(rule => rule.type === 'release')
    .filter(rule => namedRef(rule) && !untried.has(rule));
  for (const rule of naming.filter(each => claims.matching(each).length === 0)) {
    warnings.add(`No watched cluster has ${namedRef(rule)}.`);
  }
  for (const name of rules.flatMap(clustersNamedBy).filter(candidate => !resolve(candidate))) {
    warnings.add(
      `No watched cluster has the name or alias "${name}". A Backstage administrator can add an alias in gitopsHealth.clusters.`,
    );
  }
  const shown = [...warnings].slice(0, MAX_WARNINGS);
  if (warnings.size > MAX_WARNINGS)
    shown.push(`And ${warnings.size - MAX_WARNINGS} more like these.`);
  return { warnings: shown, isIncomplete };
}

function whyNotVisible(
  rule: Rule,
  { name, state, synced, gaps }: ClusterFreshness,
  releaseKinds: Sources['releaseKinds'],
): string | undefined {
  if (state === 'unreachable') return `The cluster ${name} is unreachable`;
  if (!synced) return `The cluster ${name} is still being read`;
  const kinds = releaseKinds
    .filter(({ kind }) => rule.type === 'labels' || kind === rule.kind)
    .flatMap(({ shownBy }) => shownBy);
  const gap = gaps.find(
    ({ kind, namespace }) =>
      kinds.includes(kind) && (!namespace || !rule.namespace || namespace === rule.namespace),
  );
  return gap && `The portal cannot read ${gap.kind} objects in the cluster ${name}`;
}

function clustersNamedBy(rule: Rule): string[] {
  if (rule.cluster) return [rule.cluster];
  if (rule.type === 'labels') return [];
  return (
    rule.instances ?? (rule.proxyUrl && rule.proxyUrl !== DEFAULT_PROXY_URL ? [rule.proxyUrl] : [])
  );
}
