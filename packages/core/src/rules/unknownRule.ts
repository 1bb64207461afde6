import type { ObjectRecord } from '../store/record';
import { IGNORE_ANNOTATION } from '../store/settings';
import { maxBy } from '../util/collections';
import { likenessTo } from '../util/nearestRefs';
import { listed, named, shorten } from '../util/words';
import type { Rule } from './Rule';

/** The rules that an object's annotation turns off. */
export function ignoredRules({ annotations }: Pick<ObjectRecord, 'annotations'>): string[] {
  return annotations[IGNORE_ANNOTATION]?.split(/[\s,]+/).filter(Boolean) ?? [];
}

export function ruleNameAdvice(typed: string, names: readonly string[]): string {
  return `Correct the name or remove it. The nearest rule is ${maxBy(names, likenessTo(typed))}.`;
}

export const unknownRule: Rule = {
  name: 'unknown-rule',
  needs: 'declared',
  onObject(record, { ruleNames }) {
    const unknown = ignoredRules(record).filter(name => !ruleNames.includes(name));
    if (unknown.length === 0) return undefined;
    return {
      severity: 'warning',
      message: `${named(record)} has ${listed(unknown.map(name => `"${shorten(name, 60)}"`))} in ${IGNORE_ANNOTATION}, but there is no such rule, so it turns nothing off.`,
      fix: ruleNameAdvice(unknown[0], ruleNames),
      near: [IGNORE_ANNOTATION],
    };
  },
};
