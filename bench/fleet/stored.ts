// What an API server adds to an object that it stores.
import type { KubeObject } from '../../e2e/harness';
import { DEPLOYED_AT, hex } from './services';

/** The field by which each kind of list item is merged, where it is not `name`. */
const LIST_KEYS: Record<string, string> = {
  conditions: 'type',
  ownerReferences: 'uid',
  ports: 'protocol',
  volumeMounts: 'mountPath',
  podIPs: 'ip',
};
const KEYED_BY_NAME = ['containers', 'env', 'volumes'];

export function uidOf(kind: string, name: string): string {
  return hex(`${kind}/${name}`, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function ownedBy(apiVersion: string, kind: string, name: string): KubeObject[] {
  const uid = uidOf(kind, name);
  return [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }];
}

/** `statusManager` is left out for a kind without the status subresource. */
export function stored(object: KubeObject, manager: string, statusManager?: string): KubeObject {
  const { apiVersion, kind, metadata, status, ...body } = object;
  const { name, labels, annotations, ownerReferences } = metadata;
  const entry = (by: string, fields: KubeObject, subresource?: string): KubeObject => ({
    manager: by,
    operation: 'Update',
    apiVersion,
    time: DEPLOYED_AT,
    fieldsType: 'FieldsV1',
    fieldsV1: fieldsOf(fields),
    subresource,
  });
  const own = { metadata: { labels, annotations, ownerReferences }, ...body };
  return {
    apiVersion,
    kind,
    metadata: {
      uid: uidOf(kind, name),
      creationTimestamp: DEPLOYED_AT,
      generation: body.spec && 1,
      ...metadata,
      managedFields: statusManager
        ? [entry(manager, own), entry(statusManager, { status }, 'status')]
        : [entry(manager, { ...own, status })],
    },
    ...body,
    status,
  };
}

function fieldsOf(value: unknown, field = ''): KubeObject {
  if (Array.isArray(value)) {
    const key = KEYED_BY_NAME.includes(field) ? 'name' : LIST_KEYS[field];
    const items = key ? (value as KubeObject[]) : [];
    return Object.fromEntries(
      items.map(item => [`k:${JSON.stringify({ [key]: item[key] })}`, fieldsOf(item, key)]),
    );
  }
  if (typeof value !== 'object' || value === null) return {};
  const present = Object.entries(value).filter(([, child]) => child !== undefined);
  return {
    ...(field && { '.': {} }),
    ...Object.fromEntries(present.map(([key, child]) => [`f:${key}`, fieldsOf(child, key)])),
  };
}
