// A rule is matched in two directions: to its releases for a lookup, and from a release for its owners.
import {
  matchesSelector,
  type FleetService,
  type ReleaseIdentity,
  type ReleaseQuery,
} from '@gitops-health/core';
import { formatRef } from '@gitops-health/plugin-gitops-common';
import type { ReleaseMirror } from '../fleet/ReleaseMirror';
import { forEachPaced } from '../util/forEachPaced';
import type { LabelRule, ReleaseRule, Rule } from './rules';
import type { ReleaseScope, ResolveCluster } from './types';

type Labelled = Pick<ReleaseIdentity, 'cluster' | 'namespace' | 'labels'>;

/** The releases that each rule matches, in one call to the fleet. */
export async function releasesMatching(
  rules: Rule[],
  { fleet, releases }: { fleet: Pick<FleetService, 'match'>; releases: ReleaseMirror },
  resolve: ResolveCluster,
): Promise<ReleaseScope[][]> {
  if (rules.length === 0) return [];
  const matches: ReleaseScope[][] = [];
  await forEachPaced(await fleet.match(rules.map(rule => toQuery(rule, resolve))), found => {
    const rule = rules[matches.length];
    const fits = ({ ref }: ReleaseScope): boolean => {
      const release = releases.get(ref);
      return !!release && (rule.type === 'labels' || matchesRelease(rule, release, resolve));
    };
    matches.push(found.filter(fits));
  });
  return matches;
}

function toQuery(rule: Rule, resolve: ResolveCluster): ReleaseQuery {
  return rule.type === 'labels' ? { ...rule, clusters: clustersOf(rule, resolve) } : rule;
}

/** Whether the rule matches the release's own object, and so claims all of it. */
export function matchesRelease(
  rule: Rule,
  release: ReleaseIdentity,
  resolve: ResolveCluster,
): boolean {
  if (rule.type === 'labels') return matchesObject(rule, release, resolve);
  return (
    rule.kind === release.kind &&
    (!rule.name || rule.name === release.name) &&
    (!rule.project || rule.project === release.project) &&
    (!rule.selector || matchesSelector(rule.selector, release.labels)) &&
    (!rule.inControllerNamespace || isInControllerNamespace(release)) &&
    isInPlace(rule, release, resolve)
  );
}

export function matchesObject(rule: LabelRule, object: Labelled, resolve: ResolveCluster): boolean {
  return (
    (!rule.namespace || rule.namespace === object.namespace) &&
    (clustersOf(rule, resolve)?.includes(object.cluster) ?? true) &&
    matchesSelector(rule.selector, object.labels)
  );
}

/** The ref of the one release that a rule spells out, if it does. */
export function namedRef({ cluster, kind, namespace, name }: ReleaseRule): string | undefined {
  return namespace && name ? formatRef({ cluster, kind, namespace, name }) : undefined;
}

export function isInPlace(
  rule: ReleaseRule,
  { cluster, namespace }: { cluster?: string; namespace?: string },
  resolve: ResolveCluster,
): boolean {
  if (rule.namespace && rule.namespace !== namespace) return false;
  if (rule.cluster) return resolve(rule.cluster) === cluster;
  // Instance names belong to the Argo CD plugin's config. Until one is an alias, they narrow nothing.
  const instances = (rule.instances ?? (rule.proxyUrl ? [rule.proxyUrl] : []))
    .map(resolve)
    .filter(Boolean);
  return instances.length === 0 || instances.includes(cluster);
}

/** Undefined where the rule looks in every cluster. */
function clustersOf(rule: LabelRule, resolve: ResolveCluster): string[] | undefined {
  const names = rule.cluster ? [rule.cluster] : rule.dependsOn;
  return names?.flatMap(name => resolve(name) ?? []);
}

/** One whose controller has not said where it runs is kept, since it may be the only one. */
function isInControllerNamespace(release: ReleaseIdentity): boolean {
  return !release.controllerNamespace || release.controllerNamespace === release.namespace;
}
