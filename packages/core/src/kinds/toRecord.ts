import type { ClusterSink } from '../store/ClusterSink';
import { EVENT } from '../store/events';
import { Fields } from '../store/Fields';
import { intern, onlyCopyOf } from '../store/intern';
import type { Kinds } from '../store/Kinds';
import type { KindSpec } from '../store/KindSpec';
import {
  groupOf,
  objectKey,
  type GroupKind,
  type ObjectId,
  type ObjectRecord,
  type RawObject,
} from '../store/record';
import { ANNOTATION_PREFIX } from '../store/settings';
import { trimConditions } from './conditions';
import { lenientList } from './custom';
import { trimManagers } from './managers';
import { DAEMON_SET_GENERATION, isRevisionAnnotation } from './workloads';

const NONE: readonly never[] = Object.freeze([]);

function isKeptAnnotation(kinds: Kinds, key: string): boolean {
  return (
    key.startsWith(ANNOTATION_PREFIX) ||
    kinds.keepsAnnotation(key) ||
    isRevisionAnnotation(key) ||
    key === DAEMON_SET_GENERATION
  );
}

/**
 * The one filter that live objects and dumps pass through. It gives undefined for an object that is
 * not kept, and throws for one without a name. `listed` is the kind of a list's items, which lack theirs.
 *
 * @public
 */
export function toRecord(
  cluster: Pick<ClusterSink, 'name' | 'kinds'>,
  raw: RawObject,
  listed?: GroupKind,
): ObjectRecord | undefined {
  return recordOf(cluster, new Fields(raw), listed);
}

export function recordOf(
  { name: cluster, kinds }: Pick<ClusterSink, 'name' | 'kinds'>,
  object: Fields,
  listed?: GroupKind,
): ObjectRecord | undefined {
  const kind = listed ?? kindOf(object);
  if (!kinds.isRead(kind)) return undefined;
  const name = object.string('metadata', 'name');
  if (!name) throw new Error(`a ${kind.kind} has no metadata.name`);
  const spec = kinds.spec(kind);
  const id: ObjectId = {
    cluster,
    group: intern(spec.group),
    kind: intern(spec.kind),
    namespace: (spec.namespaced && object.word('metadata', 'namespace')) || '',
    name,
  };
  try {
    return trim(kinds, id, object, spec);
  } catch (error) {
    const unreadable = `${kind.kind} ${name} is malformed: ${(error as Error).message}`;
    return { ...withMetadata(kinds, id, new Fields({}), spec, {}), unreadable };
  }
}

function kindOf(object: Fields): GroupKind {
  const kind = object.string('kind');
  const apiVersion = object.string('apiVersion');
  if (!kind || !apiVersion) throw new Error(`it has no ${kind ? 'apiVersion' : 'kind'}`);
  const group = groupOf(apiVersion);
  return group === 'events.k8s.io' ? EVENT : { group, kind };
}

function trim(
  kinds: Kinds,
  id: ObjectId,
  object: Fields,
  spec: KindSpec,
): ObjectRecord | undefined {
  if (spec.onlyName && id.name !== spec.onlyName) return undefined;
  for (const part of spec.role === 'custom' ? [] : ['spec', 'status']) {
    const value = object.raw(part) ?? {};
    if (typeof value !== 'object' || Array.isArray(value)) throw new Error(`${part} is not a map`);
  }
  const data = spec.trim(object);
  if (data === undefined) return undefined;
  const kept = spec.dataOnly
    ? new Fields({ metadata: { resourceVersion: object.number('metadata', 'resourceVersion') } })
    : object;
  return withMetadata(kinds, id, kept, spec, data);
}

function withMetadata(
  kinds: Kinds,
  id: ObjectId,
  object: Fields,
  spec: KindSpec,
  data: unknown,
): ObjectRecord {
  const conditions =
    spec.role === 'custom'
      ? lenientList(object, 'status', 'conditions')
      : object.list('status', 'conditions');
  const annotations = object.labels(['metadata', 'annotations'], key =>
    isKeptAnnotation(kinds, key),
  );
  const owner = ownerKey(id, object);
  const keepsManagers =
    (spec.managers === 'if-finalized' ? object.has('metadata', 'finalizers') : spec.managers) ||
    (!owner && kinds.isContested(annotations));
  return {
    cluster: id.cluster,
    group: id.group,
    kind: id.kind,
    namespace: id.namespace,
    name: onlyCopyOf(id.name),
    key: onlyCopyOf(objectKey(id)),
    uid: spec === EVENT ? undefined : object.string('metadata', 'uid'),
    version: object.number('metadata', 'resourceVersion'),
    generation: object.number('metadata', 'generation'),
    observedGeneration: object.number('status', 'observedGeneration'),
    createdAt: object.time('metadata', 'creationTimestamp'),
    deletedAt: object.time('metadata', 'deletionTimestamp'),
    finalizers: object.words('metadata', 'finalizers'),
    labels: object.labels(['metadata', 'labels']),
    annotations,
    owner,
    managers: keepsManagers ? trimManagers(object) : NONE,
    conditions:
      conditions.length > 0
        ? trimConditions(conditions, spec.conditionsFor?.(data) ?? spec.conditions)
        : NONE,
    data,
  };
}

function ownerKey({ cluster, namespace }: ObjectId, object: Fields): string | undefined {
  const owners = object.list('metadata', 'ownerReferences');
  const owner = owners.find(each => each.isTrue('controller')) ?? owners[0];
  if (!owner) return undefined;
  const group = groupOf(owner.string('apiVersion') ?? '');
  const [kind, name] = [owner.string('kind') ?? '', owner.string('name') ?? ''];
  return intern(objectKey({ cluster, group, kind, namespace, name }));
}
