import { nearestRefs } from '@gitops-health/core';
import type { ClaimingEntity } from './ClaimingEntity';

const MAX_NAMES = 5;

/** The releases whose names are most like what an entity looks for, the likeliest first. */
export function nearestNames({ name, rules }: ClaimingEntity, refs: string[]): Promise<string[]> {
  const inRules = rules.flatMap(rule => [
    ...(rule.type === 'release' && rule.name ? [rule.name] : []),
    ...(rule.selector ?? []).flatMap(({ operator, values }) => (operator === 'In' ? values : [])),
  ]);
  return nearestRefs([...new Set([name, ...inRules])].slice(0, MAX_NAMES), refs);
}
