import type { ReleaseIdentity, Selector } from '@gitops-health/core';
import { SetMap } from '../util/SetMap';
import type { ClaimingEntity } from './ClaimingEntity';
import type { Rule } from './rules';

export interface FiledRule {
  rule: Rule;
  entity: ClaimingEntity;
}

const UNFILED = '*';

/** Finds the few rules that could match an object, so that no release is tried against every entity. */
export class RuleIndex {
  private readonly rules = new SetMap<string, FiledRule>();
  private readonly filedAt = new Map<string, [key: string, rule: FiledRule][]>();

  add(entity: ClaimingEntity): void {
    const places = entity.rules.flatMap(rule => {
      const filed = { rule, entity };
      return this.keysOf(rule).map((key): [string, FiledRule] => [key, filed]);
    });
    for (const [key, filed] of places) this.rules.add(key, filed);
    this.filedAt.set(entity.entityRef, places);
  }

  remove(entityRef: string): void {
    for (const [key, filed] of this.filedAt.get(entityRef) ?? []) this.rules.delete(key, filed);
    this.filedAt.delete(entityRef);
  }

  *forRelease({ name, project, labels }: ReleaseIdentity): Iterable<FiledRule> {
    yield* this.forName(name);
    if (project) yield* this.rules.get(`project ${project}`);
    yield* this.forLabels(labels);
  }

  forName(name: string): Iterable<FiledRule> {
    return this.rules.get(`name ${name}`);
  }

  *forLabels(labels: Readonly<Record<string, string>>): Iterable<FiledRule> {
    for (const [key, value] of Object.entries(labels)) yield* this.rules.get(labelKey(key, value));
    yield* this.rules.get(UNFILED);
  }

  private keysOf(rule: Rule): string[] {
    if (rule.type === 'release' && rule.name) return [`name ${rule.name}`];
    const keys = this.rarestRequirement(rule.selector ?? []);
    if (keys) return keys;
    return [rule.type === 'release' && rule.project ? `project ${rule.project}` : UNFILED];
  }

  // In `part-of=shop,app=web`, thousands of entities may share the first.
  private rarestRequirement(selector: Selector): string[] | undefined {
    const crowd = (keys: string[]): number =>
      keys.reduce((sum, key) => sum + this.rules.get(key).size, 0);
    return selector
      .filter(({ operator }) => operator === 'In')
      .map(({ key, values }) => values.map(value => labelKey(key, value)))
      .sort((a, b) => crowd(a) - crowd(b))[0];
  }
}

function labelKey(key: string, value: string): string {
  return `label ${key}=${value}`;
}
