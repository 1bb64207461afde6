// The Argo CD and Kubernetes plugins narrow a match in ways that an entity's annotations do not
// spell out. We do the same, and say what that leaves out, since it may be production.
import { ANNOTATIONS, parseRef } from '@gitops-health/plugin-gitops-common';
import { forEachPaced } from '../util/forEachPaced';
import type { ClaimsIndex } from './ClaimsIndex';
import { isInPlace } from './matching';
import type { LabelRule, ReleaseRule, Rule } from './rules';
import type { ResolveCluster } from './types';

/** Warnings for the releases that are not among `claimed` only because of such narrowing. */
export async function leftOutWarnings(
  rules: Rule[],
  claimed: ReadonlySet<string>,
  claims: Pick<ClaimsIndex, 'matching' | 'resolve'>,
): Promise<string[]> {
  const warnings: string[] = [];
  await forEachPaced(rules, rule => {
    const wider = widened(rule);
    for (const { ref, slice } of wider ? claims.matching(wider) : []) {
      if (claimed.has(ref)) continue;
      warnings.push(
        rule.type === 'labels'
          ? inOtherCluster(slice?.[0] ?? ref)
          : sameName(rule, ref, claims.resolve),
      );
    }
  });
  return warnings;
}

function widened(rule: Rule): LabelRule | ReleaseRule | undefined {
  if (rule.type === 'labels') return rule.dependsOn && { ...rule, dependsOn: undefined };
  if (!rule.proxyUrl && !rule.inControllerNamespace) return undefined;
  return { ...rule, proxyUrl: undefined, inControllerNamespace: false };
}

// The reader may have no right to these releases, so a warning gives their place and not their name.
function inOtherCluster(ref: string): string {
  const { cluster } = parseRef(ref)!;
  return `A matching release in the cluster ${cluster} is left out, as in the Kubernetes plugin. To include it, add resource:${cluster} to the entity's dependsOn.`;
}

function sameName(rule: ReleaseRule, ref: string, resolve: ResolveCluster): string {
  const place = parseRef(ref)!;
  const why = isInPlace(rule, place, resolve)
    ? `${ANNOTATIONS.argoAppName} looks only in Argo CD's own namespace`
    : `${ANNOTATIONS.argoProxyUrl} (${rule.proxyUrl}) picks another Argo CD instance`;
  return `A matching ${place.kind} in the namespace ${place.namespace} of the cluster ${place.cluster} is left out, since ${why}. To include it, name it in ${ANNOTATIONS.releases}.`;
}
