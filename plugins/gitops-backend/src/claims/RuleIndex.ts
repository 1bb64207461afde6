import { MultiMap, type ReleaseIdentity } from '@gitops-health/core';
import type { ClaimingEntity } from './ClaimingEntity';
import type { Rule } from './rules';

const UNINDEXED = '*';

/** Finds the few entities whose rules could match an object, so that no release is tried against all. */
export class RuleIndex {
  private readonly entities = new MultiMap<ClaimingEntity>();

  add(entity: ClaimingEntity): void {
    const count = (keys: string[]): number =>
      keys.reduce((sum, key) => sum + this.entities.count(key), 0);
    for (const rule of entity.rules) {
      // In `part-of=shop,app=web`, thousands of entities may share the first.
      const [rarest] = possibleKeys(rule).sort((a, b) => count(a) - count(b));
      for (const key of rarest) this.entities.add(key, entity);
    }
  }

  remove(entity: ClaimingEntity): void {
    for (const key of entity.rules.flatMap(possibleKeys).flat()) this.entities.delete(key, entity);
  }

  forRelease({ name, project, labels }: ReleaseIdentity): ClaimingEntity[] {
    const inProject = project ? this.entities.get(`project ${project}`) : [];
    return this.forName(name).concat(inProject, this.forLabels(labels));
  }

  forName(name: string): ClaimingEntity[] {
    return this.entities.get(`name ${name}`);
  }

  forLabels(labels: Readonly<Record<string, string>>): ClaimingEntity[] {
    const found = Object.keys(labels).map(key => this.entities.get(labelKey(key, labels[key])));
    return this.entities.get(UNINDEXED).concat(...found);
  }
}

/** Any one of these lists is enough to find the rule. */
function possibleKeys(rule: Rule): string[][] {
  if (rule.type === 'release' && rule.name) return [[`name ${rule.name}`]];
  const byLabel = (rule.selector ?? [])
    .filter(({ operator }) => operator === 'In')
    .map(({ key, values }) => values.map(value => labelKey(key, value)));
  if (byLabel.length > 0) return byLabel;
  return [[rule.type === 'release' && rule.project ? `project ${rule.project}` : UNINDEXED]];
}

function labelKey(key: string, value: string): string {
  return `${key}=${value}`;
}
