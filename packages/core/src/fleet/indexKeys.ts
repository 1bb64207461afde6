import { isWorkload, mayRunPods, templateOf } from '../kinds/workloads';
import {
  labelKey,
  namespaceKey,
  ownedKey,
  releaseKey,
  scaledObjectsKey,
  serviceAccountKey,
  workloadNameKey,
} from '../store/indexKeys';
import type { Kinds } from '../store/Kinds';
import {
  isCustomGroup,
  objectKey,
  parseObjectKey,
  type Labels,
  type ObjectRecord,
} from '../store/record';
import type { Registry } from './Registry';

/** An object's own labels, and those that it gives its Pods. */
export function selectableLabels(record: ObjectRecord): Labels {
  const template = templateOf(record);
  return template ? { ...template.labels, ...record.labels } : record.labels;
}

/** Whether an entity can hold this object by its labels. */
export function isSelectable(kinds: Kinds, record: ObjectRecord): boolean {
  return kinds.isRelease(record) || (!record.owner && mayRunPods(kinds, record));
}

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
  if (isSelectable(kinds, record)) {
    for (const [label, value] of Object.entries(selectableLabels(record)))
      keys.push(labelKey(cluster, label, value));
  }
  const template = templateOf(record);
  if (template || (!owner && isWorkload(record))) keys.push(workloadNameKey(cluster, name));
  if (template) keys.push(namespaceKey(cluster, namespace));
  if (template && template.serviceAccount !== 'default') {
    keys.push(serviceAccountKey(cluster, namespace, template.serviceAccount));
  }
  return keys;
}
