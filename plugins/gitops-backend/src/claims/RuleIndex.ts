import type { ReleaseIdentity, Selector } from '@gitops-health/core';
import { SetMap } from '../util/SetMap';
import type { ClaimingEntity } from './ClaimingEntity';
import type { Rule } from './rules';

export interface IndexedRule {
  rule: Rule;
  entity: ClaimingEntity;
}

const UNINDEXED = '*';

/** Finds the few rules that could match an object, so that no release is tried against every entity. */
export class RuleIndex {
  private readonly rules = new SetMap<string, IndexedRule>();
  private readonly keysByEntity = new Map<string, [key: string, rule: IndexedRule][]>();

  add(entity: ClaimingEntity): void {
    const places = entity.rules.flatMap(rule => {
      const indexed = { rule, entity };
      return this.keysOf(rule).map((key): [string, IndexedRule] => [key, indexed]);
    });
    for (const [key, indexed] of places) this.rules.add(key, indexed);
    this.keysByEntity.set(entity.entityRef, places);
  }

  remove(entityRef: string): void {
    for (const [key, indexed] of this.keysByEntity.get(entityRef) ?? [])
      this.rules.delete(key, indexed);
    this.keysByEntity.delete(entityRef);
  }

  *forRelease({ name, project, labels }: ReleaseIdentity): Iterable<IndexedRule> {
    yield* this.forName(name);
    if (project) yield* this.rules.get(`project ${project}`);
    yield* this.forLabels(labels);
  }

  forName(name: string): Iterable<IndexedRule> {
    return this.rules.get(`name ${name}`);
  }

  *forLabels(labels: Readonly<Record<string, string>>): Iterable<IndexedRule> {
    for (const [key, value] of Object.entries(labels)) yield* this.rules.get(labelKey(key, value));
    yield* this.rules.get(UNINDEXED);
  }

  private keysOf(rule: Rule): string[] {
    if (rule.type === 'release' && rule.name) return [`name ${rule.name}`];
    const keys = this.rarestRequirement(rule.selector ?? []);
    if (keys) return keys;
    return [rule.type === 'release' && rule.project ? `project ${rule.project}` : UNINDEXED];
  }

  // In `part-of=shop,app=web`, thousands of entities may share the first.
  private rarestRequirement(selector: Selector): string[] | undefined {
    const ruleCount = (keys: string[]): number =>
      keys.reduce((sum, key) => sum + this.rules.get(key).size, 0);
    return selector
      .filter(({ operator }) => operator === 'In')
      .map(({ key, values }) => values.map(value => labelKey(key, value)))
      .sort((a, b) => ruleCount(a) - ruleCount(b))[0];
  }
}

function labelKey(key: string, value: string): string {
  return `label ${key}=${value}`;
}
