import { MultiMap, type ReleaseIdentity } from '@gitops-health/core';
import { withSharedStrings } from '../util/withSharedStrings';
import type { ClaimingEntity } from './ClaimingEntity';
import type { Rule } from './rules';

/** A label, or one of the three below, which no label can be. A rule asks for one of the values. */
interface Place {
  key: string;
  values: string[];
}

const [NAME, PROJECT, UNINDEXED] = ['$name', '$project', '$any'];

/** Finds the few entities whose rules could match an object, so that no release is tried against all. */
export class RuleIndex {
  private readonly byKey = new Map<string, MultiMap<ClaimingEntity>>();

  add(entity: ClaimingEntity): void {
    const count = ({ key, values }: Place): number =>
      values.reduce((sum, value) => sum + (this.byKey.get(key)?.count(value) ?? 0), 0);
    for (const rule of entity.rules) {
      // In `part-of=shop,app=web`, thousands of entities may share the first.
      const [{ key, values }] = possiblePlaces(rule).sort((a, b) => count(a) - count(b));
      const byValue = this.byKey.get(key) ?? new MultiMap();
      this.byKey.set(key, byValue);
      for (const value of withSharedStrings(values)) byValue.add(value, entity);
    }
  }

  remove(entity: ClaimingEntity): void {
    for (const { key, values } of entity.rules.flatMap(possiblePlaces)) {
      for (const value of values) this.byKey.get(key)?.delete(value, entity);
    }
  }

  forRelease({ name, project = '', labels }: ReleaseIdentity): ClaimingEntity[] {
    return this.forName(name).concat(this.get(PROJECT, project), this.forLabels(labels));
  }

  forName(name: string): ClaimingEntity[] {
    return this.get(NAME, name);
  }

  forLabels(labels: Readonly<Record<string, string>>): ClaimingEntity[] {
    const found = Object.keys(labels).map(key => this.get(key, labels[key]));
    return this.get(UNINDEXED, '').concat(...found);
  }

  private get(key: string, value: string): ClaimingEntity[] {
    return this.byKey.get(key)?.get(value) ?? [];
  }
}

/** Any one of these is enough to find the rule. */
function possiblePlaces(rule: Rule): Place[] {
  if (rule.type === 'release' && rule.name) return [{ key: NAME, values: [rule.name] }];
  const byLabel = (rule.selector ?? []).filter(({ operator }) => operator === 'In');
  if (byLabel.length > 0) return byLabel;
  if (rule.type === 'release' && rule.project) return [{ key: PROJECT, values: [rule.project] }];
  return [{ key: UNINDEXED, values: [''] }];
}
