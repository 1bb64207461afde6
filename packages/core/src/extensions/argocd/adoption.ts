// When Argo CD takes a release over from Helm, or Helm takes it back, the other's marks stay behind.
import {
  isWorkload,
  latest,
  objectKey,
  type ObjectName,
  type ObjectRecord,
  type Release,
  type View,
} from '../../extension';
import { annotatedObjects, HELM_KIND } from '../helm';
import { describeApplication } from './application';
import { APPLICATION, ARGOCD_ANNOTATIONS, isApplication, type Application } from './kinds';

export const ARGOCD_MANAGERS = /^argocd-/;

const MAX_LABEL_LENGTH = 63;

/** The Applications, in any cluster, that list a workload of this name. */
function listedKey({ namespace, name }: ObjectName): string {
  return `argocd-workload:${namespace}/${name}`;
}

export function listedWorkloadKeys(record: ObjectRecord): string[] {
  if (!isApplication(record)) return [];
  return (record as Application).data.resources
    .filter(resource => isWorkload(resource) && !resource.hook && !resource.extraneous)
    .map(listedKey);
}

export function hasAdopted(view: View, { id, appliedAt }: Release): boolean {
  if (id.kind !== HELM_KIND) return false;
  const objects = annotatedObjects(view, id);
  const helmRanAt = Math.max(appliedAt ?? 0, lastWriteBy(/^helm/, objects));
  return (
    // Its Application may be in a cluster that is not watched.
    lastWriteBy(ARGOCD_MANAGERS, objects.filter(hasTrackingId)) > helmRanAt ||
    objects.some(object => isWorkload(object) && isSyncedSince(view, object, helmRanAt))
  );
}

function hasTrackingId({ annotations }: ObjectRecord): boolean {
  return ARGOCD_ANNOTATIONS.trackingId in annotations;
}

function lastWriteBy(client: RegExp, objects: ObjectRecord[]): number {
  const writes = objects.flatMap(({ managers }) =>
    managers.filter(({ manager }) => client.test(manager)),
  );
  return latest(writes.map(({ at }) => at)) ?? 0;
}

/**
 * Argo CD may be set to write only a label, under any key: see SetAppInstance in
 * https://github.com/argoproj/argo-cd/blob/master/util/argo/resource_tracking.go
 */
function isSyncedSince(view: View, workload: ObjectRecord, since: number): boolean {
  const values = Object.values(workload.labels);
  return view.list(listedKey(workload), APPLICATION).some(app => {
    const labelled = [app.name, `${app.namespace}_${app.name}`].some(name =>
      values.includes(name.slice(0, MAX_LABEL_LENGTH)),
    );
    return (
      (labelled || hasTrackingId(workload)) &&
      (app.data.history.at(-1)?.at ?? 0) > since &&
      describeApplication(view, app).members.some(member => objectKey(member) === workload.key)
    );
  });
}
