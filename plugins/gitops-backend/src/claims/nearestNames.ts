import { parseRef } from '@gitops-health/plugin-gitops-common';
import { forEachPaced } from '../util/forEachPaced';
import type { ClaimingEntity } from './ClaimingEntity';

const LEAST_LIKENESS = 0.5;
const MAX_NAMES = 5;

/** The releases whose names are most like what an entity looks for, the likeliest first. */
export async function nearestNames(entity: ClaimingEntity, refs: string[]): Promise<string[]> {
  const wanted = namesLookedFor(entity).slice(0, MAX_NAMES).map(pairsOf);
  const found: { ref: string; likeness: number }[] = [];
  await forEachPaced(refs, ref => {
    const name = (parseRef(ref)?.name ?? '').toLocaleLowerCase('en-US');
    const likeness = Math.max(...wanted.map(pairs => diceCoefficient(pairs, name)));
    if (likeness >= LEAST_LIKENESS) found.push({ ref, likeness });
  });
  return found
    .sort((a, b) => b.likeness - a.likeness || (a.ref < b.ref ? -1 : 1))
    .map(({ ref }) => ref);
}

function namesLookedFor({ name, rules }: ClaimingEntity): string[] {
  const inRules = rules.flatMap(rule => [
    ...(rule.type === 'release' && rule.name ? [rule.name] : []),
    ...(rule.selector ?? []).flatMap(({ operator, values }) => (operator === 'In' ? values : [])),
  ]);
  return [...new Set([name, ...inRules].map(text => text.toLocaleLowerCase('en-US')))];
}

// The ends count as letters, so that short names and first letters weigh enough.
function pairAt(text: string, index: number): number {
  return (text.charCodeAt(index - 1) || 0) * 0x1_0000 + (text.charCodeAt(index) || 0);
}

function pairsOf(text: string): Set<number> {
  return new Set(Array.from({ length: text.length + 1 }, (_, index) => pairAt(text, index)));
}

function diceCoefficient(pairs: Set<number>, text: string): number {
  let shared = 0;
  for (let index = 0; index <= text.length; index++) {
    if (pairs.has(pairAt(text, index))) shared += 1;
  }
  return (2 * Math.min(shared, pairs.size)) / (pairs.size + text.length + 1);
}
