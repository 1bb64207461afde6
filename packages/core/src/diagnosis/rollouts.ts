// What the ReplicaSets and ControllerRevisions of a workload show of its earlier templates.
import { POD } from '../kinds/pods';
import { changedFields } from '../kinds/templateFields';
import {
  CONTROLLER_REVISION,
  REPLICA_SET,
  type ReplicaSetData,
  type RevisionData,
} from '../kinds/workloads';
import { bareRef, type FieldChange } from '../model';
import { conditionIs, isKind, refOf, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { maxBy } from '../util/collections';

export type Revision = ObjectRecord<RevisionData>;

/** Newest first. */
export function revisionsOf(view: View, workload: ObjectRecord): Revision[] {
  return view
    .owned<RevisionData>(workload)
    .filter(each => isKind(each, REPLICA_SET) || isKind(each, CONTROLLER_REVISION))
    .sort((a, b) => b.data.revision - a.data.revision || (b.createdAt ?? 0) - (a.createdAt ?? 0));
}

export function podsOf(
  view: View,
  workload: ObjectRecord,
  revision: Revision,
): { wanted: number; available: number } {
  if (isKind(revision, REPLICA_SET)) return revision.data as ReplicaSetData;
  const pods = view.owned(workload).filter(each => {
    const hash = isKind(each, POD) && each.labels['controller-revision-hash'];
    return hash && revision.name.endsWith(hash);
  });
  const ready = pods.filter(pod => conditionIs(pod, 'Ready', 'True'));
  return { wanted: pods.length, available: ready.length };
}

/** The older template that still serves, or else the one before, unless its Pods fail too. */
export function lastGoodRevision(view: View, workload: ObjectRecord): Revision | undefined {
  const older = revisionsOf(view, workload).slice(1);
  const available = (revision: Revision): number => podsOf(view, workload, revision).available;
  const serving = maxBy(older.filter(available), available);
  return serving ?? older.slice(0, 1).find(each => podsOf(view, workload, each).wanted === 0);
}

/** Whether the template that a workload had at a time has not replaced the one before, or has no ready Pod. */
export function hadFailedRollout(view: View, workload: ObjectRecord, at: number): boolean {
  const [own, ...older] = revisionsOf(view, workload)
    .filter(({ createdAt = 0 }) => createdAt < Math.floor(at / 1000) * 1000)
    .map(revision => podsOf(view, workload, revision));
  return older.some(({ available }) => available > 0) || (own?.wanted > 0 && own.available === 0);
}

export function fieldsBetween(
  workload: ObjectRecord,
  before: Revision,
  after: Revision,
): FieldChange[] {
  const object = bareRef(refOf(workload));
  return changedFields(before.data, after.data).map(field => ({ object, ...field }));
}
