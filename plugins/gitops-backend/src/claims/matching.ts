// A rule is matched in two directions: to its releases for a lookup, and from a release for its owners.
import { matchesSelector, type Fleet, type ReleaseIdentity } from '@gitops-health/core';
import { formatRef, parseRef } from '@gitops-health/plugin-gitops-common';
import type { LabelRule, ReleaseRule, Rule } from './rules';
import type { Holding, ResolveCluster } from './types';

type Labelled = Pick<ReleaseIdentity, 'cluster' | 'namespace' | 'labels'>;

export function releasesMatching(rule: Rule, fleet: Fleet, resolve: ResolveCluster): Holding[] {
  if (rule.type === 'labels') {
    const { selector, namespace } = rule;
    const clusters = clustersOf(rule, resolve) ?? [undefined];
    return clusters.flatMap(cluster => fleet.select({ selector, namespace, cluster }));
  }
  const { kind, name, selector, project } = rule;
  return fleet
    .find({ kind, name, selector, project })
    .filter(ref => isInPlace(rule, parseRef(ref) ?? {}, resolve))
    .filter(ref => !rule.inControllerNamespace || isInControllerNamespace(fleet.identity(ref)))
    .map(ref => ({ ref }));
}

/** Whether the rule matches the release's own object, and so holds all of it. */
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
function isInControllerNamespace(release: ReleaseIdentity | undefined): boolean {
  return !release?.controllerNamespace || release.controllerNamespace === release.namespace;
}
