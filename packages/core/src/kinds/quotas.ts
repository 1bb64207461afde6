import type { KindSpec } from '../store/KindSpec';
import { parseQuantity } from '../util/quantity';

export interface QuotaData {
  /** Only the limits that leave no room, so that most updates of a quota change nothing. */
  usedUp: { resource: string; used: string; hard: string }[];
}

/** Hardly any volume is smaller. */
const SMALLEST_VOLUME = 2 ** 30;

export function usedUpQuotasKey(cluster: string, namespace: string): string {
  return `used-up-quotas:${cluster}/${namespace}`;
}

export const QUOTA: KindSpec<QuotaData> = {
  group: '',
  kind: 'ResourceQuota',
  plural: 'resourcequotas',
  namespaced: true,
  role: 'base',
  optional: true,
  cost: 'A missing Pod, Service or claim is not traced to a quota that is used up.',
  trim: quota => ({
    usedUp: quota.keys('status', 'hard').flatMap(resource => {
      const [used = '0', hard = ''] = ['used', 'hard'].map(part =>
        quota.word('status', part, resource),
      );
      const left = parseQuantity(hard) - parseQuantity(used);
      const isUsedUp = resource.endsWith('requests.storage') ? left < SMALLEST_VOLUME : left <= 0;
      return isUsedUp ? { resource, used, hard } : [];
    }),
  }),
  indexKeys: ({ cluster, namespace, data }) =>
    data.usedUp.length > 0 ? [usedUpQuotasKey(cluster, namespace)] : [],
};
