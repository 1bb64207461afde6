import { isWorkload, templateOf } from '../kinds/workloads';
import {
  labelKey,
  NAMING_LABELS,
  namespaceKey,
  ownedKey,
  releaseKey,
  scaledObjectsKey,
  serviceAccountKey,
  workloadNameKey,
} from '../store/indexKeys';
import { isCustomGroup, objectKey, parseObjectKey, type ObjectRecord } from '../store/record';
import type { Registry } from './Registry';

/** An owner reference does not say whether a custom owner is cluster-scoped. */
function ownerKeys(key: string): string[] {
  const owner = parseObjectKey(key);
  return owner.namespace && isCustomGroup(owner.group)
    ? [key, objectKey({ ...owner, namespace: '' })]
    : [key];
}

/** Every key under which the store files a record. */
export function indexKeys(registry: Registry, record: ObjectRecord): string[] {
  const { kinds, tools } = registry;
  const { cluster, namespace, name, owner } = record;
  const keys = kinds.spec(record).indexKeys?.(record) ?? [];
  if (owner) keys.push(...ownerKeys(owner).map(ownedKey));
  if (record.kind === 'ScaledObject') keys.push(scaledObjectsKey(cluster, namespace));
  keys.push(...registry.releasesOf(record).map(releaseKey));
  for (const tool of tools) keys.push(...(tool.indexKeys?.(record) ?? []));
  const template = templateOf(record);
  for (const label of template && !owner ? NAMING_LABELS : []) {
    const value = record.labels[label] ?? template?.labels[label];
    if (value !== undefined) keys.push(labelKey(cluster, label, value));
  }
  if (template || (!owner && isWorkload(record))) keys.push(workloadNameKey(cluster, name));
  if (template) keys.push(namespaceKey(cluster, namespace));
  if (template && template.serviceAccount !== 'default') {
    keys.push(serviceAccountKey(cluster, namespace, template.serviceAccount));
  }
  return keys;
}
