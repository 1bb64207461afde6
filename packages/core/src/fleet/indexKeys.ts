import { kindSpec } from '../kinds';
import { templateOf } from '../kinds/workloads';
import {
  labelKey,
  ownedKey,
  releaseKey,
  serviceAccountKey,
  workloadNameKey,
} from '../store/indexKeys';
import type { Labels, ObjectRecord } from '../store/record';
import { isReleaseKind, TOOLS } from '../tools';
import { isOutsideTable, isWorkload } from '../workloads';

/** An object's own labels, and those that it gives its Pods. */
export function selectableLabels(record: ObjectRecord): Labels {
  const template = templateOf(record);
  return template ? { ...template.labels, ...record.labels } : record.labels;
}

/** Whether an entity can hold this object by its labels. */
export function isSelectable(record: ObjectRecord): boolean {
  return isReleaseKind(record) || (!record.owner && (isWorkload(record) || isOutsideTable(record)));
}

/** Every key under which the store files a record. */
export function indexKeys(record: ObjectRecord): string[] {
  const { cluster, namespace, name, owner } = record;
  const keys = kindSpec(record).indexKeys?.(record) ?? [];
  if (owner) keys.push(ownedKey(owner));
  for (const tool of TOOLS) {
    keys.push(...tool.releasesOf(record).map(releaseKey), ...(tool.indexKeys?.(record) ?? []));
  }
  if (isSelectable(record)) {
    for (const [label, value] of Object.entries(selectableLabels(record)))
      keys.push(labelKey(cluster, label, value));
  }
  const template = templateOf(record);
  if (template || (!owner && isWorkload(record))) keys.push(workloadNameKey(cluster, name));
  if (template && template.serviceAccount !== 'default') {
    keys.push(serviceAccountKey(cluster, namespace, template.serviceAccount));
  }
  return keys;
}
