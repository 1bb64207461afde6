import { isReady } from '../health/pod';
import { POD, type Pod } from '../kinds/pods';
import { CONTROLLER_REVISION, REPLICA_SET, type RevisionData } from '../kinds/workloads';
import { isKind, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { maxBy, unique } from '../util/collections';

type Revision = ObjectRecord<RevisionData>;

/**
 * The ready Pods of a workload's earlier templates. Their images are those of the templates, since
 * a webhook may rewrite a Pod's.
 */
export function previousPods(
  view: View,
  workload: ObjectRecord,
): { ready: number; images: string[] } {
  const revisions = view
    .owned<RevisionData>(workload)
    .filter(each => isKind(each, REPLICA_SET) || isKind(each, CONTROLLER_REVISION));
  const current = maxBy(revisions, ({ data }) => data.revision);
  const serving = revisions
    .filter(({ data }) => data.revision !== current?.data.revision)
    .flatMap(revision => readyPodsOf(view, workload, revision).map(() => revision));
  return { ready: serving.length, images: unique(serving.flatMap(({ data }) => data.images)) };
}

function readyPodsOf(view: View, workload: ObjectRecord, revision: Revision): ObjectRecord[] {
  // A StatefulSet labels a Pod with the revision's name, and a DaemonSet with the end of that name.
  const isOfRevision = ({ labels }: ObjectRecord): boolean =>
    `-${revision.name}`.endsWith(`-${labels['controller-revision-hash']}`);
  const owned = isKind(revision, REPLICA_SET)
    ? view.owned(revision)
    : view.owned(workload).filter(isOfRevision);
  return owned.filter(each => isKind(each, POD) && isReady(each as Pod));
}
