// A rule is matched in two directions: to its releases for a lookup, and from a release for its owners.
import { matchesSelector, type ReleaseIdentity } from '@gitops-health/core';
import { formatRef } from '@gitops-health/plugin-gitops-common';
import type { Labelled } from '../fleet/LabelIndex';
import type { ReleaseMirror } from '../fleet/ReleaseMirror';
import type { ClaimingEntity } from './ClaimingEntity';
import type { LabelRule, ReleaseRule, Rule } from './rules';
import type { ReleaseScope, ResolveCluster } from './types';

/** The releases that a rule matches, sorted: whole where a release's own object matches, else a slice. */
export function releasesMatching(
  rule: Rule,
  releases: ReleaseMirror,
  resolve: ResolveCluster,
): ReleaseScope[] {
  const matches =
    rule.type === 'labels'
      ? releases.labelled(rule.selector).filter(object => matchesObject(rule, object, resolve))
      : candidatesFor(rule, releases).filter(release => matchesRelease(rule, release, resolve));
  const objects = new Map<string, Set<string>>();
  for (const { ref, release = ref } of matches as Labelled[]) {
    objects.set(release, (objects.get(release) ?? new Set<string>()).add(ref));
  }
  return [...objects]
    .map(([ref, own]) => (own.has(ref) ? { ref } : { ref, slice: [...own].sort() }))
    .sort((a, b) => (a.ref < b.ref ? -1 : 1));
}

function candidatesFor(
  { name, selector, project = '' }: ReleaseRule,
  releases: ReleaseMirror,
): ReleaseIdentity[] {
  if (name) return releases.named(name);
  if (!selector) return releases.inProject(project);
  return releases.labelled(selector).flatMap(({ ref }) => releases.get(ref) ?? []);
}

/** Whether one of the entity's label selectors picks the object. */
export function selects(
  entity: ClaimingEntity,
  object: Labelled,
  resolve: ResolveCluster,
): boolean {
  return entity.rules.some(rule => rule.type === 'labels' && matchesObject(rule, object, resolve));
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

function matchesObject(rule: LabelRule, object: Labelled, resolve: ResolveCluster): boolean {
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
