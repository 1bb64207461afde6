import { formatRef } from '../model';

/** @public */
export interface GroupKind {
  /** Empty for the core group. */
  group: string;
  kind: string;
}

/** Names an object within a cluster. `namespace` is empty for a cluster-scoped one. @public */
export interface ObjectName extends GroupKind {
  namespace: string;
  name: string;
}

/** @public */
export interface ObjectId extends ObjectName {
  cluster: string;
}

/** A Kubernetes object as it arrives: untrusted, and of any shape. @public */
export type RawObject = Record<string, unknown>;

/** @public */
export type Labels = Readonly<Record<string, string>>;

/** @public */
export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  at?: number;
  observedGeneration?: number;
}

/** One entry of `managedFields`, without its fields. @public */
export interface FieldManager {
  manager: string;
  at?: number;
  subresource?: string;
}

/** What is kept of an object. Times are in milliseconds. Only `version` is ever changed in place. @public */
export interface ObjectRecord<Data = unknown> extends ObjectId {
  key: string;
  uid?: string;
  /** Its `resourceVersion`, which tells the newer of two views of it. No verdict reads it. */
  version?: number;
  generation?: number;
  observedGeneration?: number;
  createdAt?: number;
  deletedAt?: number;
  finalizers: readonly string[];
  labels: Labels;
  annotations: Labels;
  /** The key of the object that controls this one. */
  owner?: string;
  managers: readonly FieldManager[];
  conditions: readonly Condition[];
  data: Data;
  /** Why only its name could be read. The store reports such an object, and holds it as unseen. */
  unreadable?: string;
}

export function objectKey({ cluster, group, kind, namespace, name }: ObjectId): string {
  // `join` gives one flat string, where a template would keep a tree of its parts alive.
  return [cluster, group, kind, namespace, name].join('/');
}

export function parseObjectKey(key: string): ObjectId {
  const [cluster, group, kind, namespace, ...name] = key.split('/');
  return { cluster, group, kind, namespace, name: name.join('/') };
}

export function kindKey({ group, kind }: GroupKind): string {
  return `${group}/${kind}`;
}

export function isKind(object: GroupKind, kind: GroupKind): boolean {
  return object.kind === kind.kind && object.group === kind.group;
}

export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

export function findCondition(record: ObjectRecord, type: string): Condition | undefined {
  return record.conditions.find(condition => condition.type === type);
}

/** The condition of that type, if it has that status. */
export function conditionIs(
  record: ObjectRecord,
  type: string,
  status: 'True' | 'False' | 'Unknown',
): Condition | undefined {
  const condition = findCondition(record, type);
  return condition?.status === status ? condition : undefined;
}

/** `cluster:Kind/namespace/name` */
export function refOf(object: Omit<ObjectId, 'group'>): string {
  return formatRef(object);
}

export function clusterOf(ref: string): string {
  return ref.slice(0, ref.indexOf(':'));
}

export function idOf(kind: GroupKind, cluster: string, namespace: string, name: string): ObjectId {
  return { cluster, group: kind.group, kind: kind.kind, namespace, name };
}

// Many groups under k8s.io, such as the Gateway API's, are installed as CRDs. These are not.
const BUILT_IN =
  /^(admissionregistration|apiextensions|apiregistration|authentication|authorization|certificates|coordination|discovery|events|(flowcontrol|internal)\.apiserver|metrics|networking|node|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io$/;

export function isCustomGroup(group: string): boolean {
  return group.includes('.') && !BUILT_IN.test(group);
}
