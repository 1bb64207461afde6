// What a Helm release consists of, whether Helm or Flux runs it.
import {
  idOf,
  isWorkload,
  JOB,
  named,
  objectKey,
  uniqueBy,
  type Member,
  type ObjectId,
  type ObjectName,
  type ObjectRecord,
  type View,
} from '../../extension';
import {
  HELM_ANNOTATIONS,
  HELM_RECORD,
  helmObjectsKey,
  helmRecordsKey,
  type HelmRecord,
} from './kinds';
import { MESSAGES } from './messages';
import type { HelmHook } from './unpack';

export interface HelmPlace {
  cluster: string;
  namespace: string;
  name: string;
}

/** Newest first. None where they are not current, so that an old view of them decides nothing. */
export function helmRecords(view: View, { cluster, namespace, name }: HelmPlace): HelmRecord[] {
  const records = view.list(helmRecordsKey(cluster, namespace, name), HELM_RECORD);
  if (view.unseen(cluster, HELM_RECORD, namespace)) return [];
  return records.sort((a, b) => b.data.version - a.data.version);
}

/** The release that an object's annotations name. ReplicaSets inherit them, and are not applied. */
export function annotatedRelease(record: ObjectRecord): HelmPlace | undefined {
  const name = record.annotations[HELM_ANNOTATIONS.releaseName];
  const namespace = record.annotations[HELM_ANNOTATIONS.releaseNamespace];
  return name && namespace && !record.owner
    ? { cluster: record.cluster, namespace, name }
    : undefined;
}

export function isKept(record: ObjectRecord): boolean {
  return record.annotations[HELM_ANNOTATIONS.resourcePolicy] === 'keep';
}

export function annotatedObjects(
  view: View,
  { cluster, namespace, name }: HelmPlace,
): ObjectRecord[] {
  return view.list(helmObjectsKey(cluster, namespace, name));
}

export function startedAt(record: HelmRecord): number | undefined {
  return record.data.content?.startedAt ?? record.createdAt;
}

export function memberOf(
  { cluster, group, kind, namespace, name }: ObjectId,
  expected: boolean,
): Member {
  return { cluster, group, kind, namespace, name, expected };
}

/** The members by Helm's records. Undefined where the newest cannot be read. */
export function recordedMembers(
  view: View,
  place: HelmPlace,
  records: HelmRecord[],
): Member[] | undefined {
  const [newest] = records;
  if (!newest?.data.content) return undefined;
  const settled = newest.data.status === 'deployed';
  // Until an upgrade ends, the objects of the last good revision may still be what serves.
  const lastGood = settled ? undefined : records.find(({ data }) => data.status === 'deployed');
  const objects = [...newest.data.content.objects, ...(lastGood?.data.content?.objects ?? [])];
  return uniqueBy(
    [
      ...hookMembers(view, place, newest),
      ...objects.map(object => memberOf(locate(view, place, object), settled)),
    ],
    objectKey,
  );
}

/** The hooks that the revision is running, or that failed it. */
export function hookMembers(view: View, place: HelmPlace, record: HelmRecord): Member[] {
  if (record.data.status === 'deployed') return [];
  return workingHooks(record)
    .filter(({ phase }) => phase !== 'Succeeded')
    .map(hook => {
      const id = locate(view, place, hook);
      return {
        ...memberOf(id, false),
        hook: `The ${hook.events.join(' and ')} hook ${named(id)}`,
        notBefore: record.createdAt ?? startedAt(record),
      };
    });
}

/** Every hook of a revision that runs Pods, whether or not it has ended. */
export function hookIds(view: View, place: HelmPlace, record: HelmRecord): ObjectId[] {
  return workingHooks(record).map(hook => locate(view, place, hook));
}

function workingHooks({ data }: HelmRecord): HelmHook[] {
  return (data.content?.hooks ?? []).filter(
    hook => isWorkload(hook) && !hook.events.every(event => /test/.test(event)),
  );
}

/** The hook Job that Helm's error names, in either of its wordings. */
export function hookInMessage(place: HelmPlace, message: string): ObjectId | undefined {
  const name =
    MESSAGES.jobFailed.exec(message)?.[1] ??
    (MESSAGES.hookFailed.test(message)
      ? [...message.matchAll(MESSAGES.namedObjects)].find(([, kind]) => kind === JOB.kind)?.[2]
      : undefined);
  return name ? idOf(JOB, place.cluster, place.namespace, name) : undefined;
}

/** A manifest may leave out the namespace, or give one to an object that can have none. */
export function locate(
  view: View,
  { cluster, namespace }: HelmPlace,
  object: ObjectName,
): ObjectId {
  const id = idOf(object, cluster, object.namespace || namespace, object.name);
  const clusterWide = { ...id, namespace: '' };
  if (view.kinds.has(object)) return view.kinds.spec(object).namespaced ? id : clusterWide;
  return view.kinds.isCustom(object) && view.byKey(objectKey(clusterWide)) ? clusterWide : id;
}
