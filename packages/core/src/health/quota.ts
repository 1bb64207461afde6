import { QUOTA, usedUpQuotasKey } from '../kinds/quotas';
import type { ObjectId } from '../store/record';
import type { View } from '../store/View';
import { kubectl } from './kubectl';
import type { Problem } from './Problem';

/** The resources of a quota that an object of each kind counts against. */
const RESOURCES = new Map([
  ['Pod', /^(count\/)?pods$|^(requests\.|limits\.)?(cpu|memory)$/],
  ['Service', /^(count\/)?services$/],
  ['PersistentVolumeClaim', /^(count\/)?persistentvolumeclaims$|^requests\.storage$/],
]);

/** Adds to a problem about an absent object that a quota leaves no room to create it. */
export function withQuota<P extends Problem>(
  view: View,
  { cluster, namespace, kind }: Omit<ObjectId, 'group' | 'name'>,
  problem: P,
): P {
  const resources = RESOURCES.get(kind);
  if (!resources) return problem;
  for (const quota of view.list(usedUpQuotasKey(cluster, namespace), QUOTA)) {
    const limit = quota.data.usedUp.find(({ resource }) => resources.test(resource));
    if (!limit) continue;
    return {
      ...problem,
      summary: `${problem.summary.slice(0, -1)}; the quota ${quota.name} leaves no room for another ${kind} (${limit.resource}: ${limit.used} of ${limit.hard} used).`,
      advice: `First raise ${limit.resource} in the quota ${quota.name}, or free some of it. ${problem.advice}`,
      command: kubectl('describe', quota),
    };
  }
  return problem;
}
