// Helm's annotations and records stay behind when Argo CD takes a release over.
import {
  isWorkload,
  objectKey,
  type ObjectName,
  type ObjectRecord,
  type Release,
  type View,
} from '../../extension';
import { annotatedObjects, HELM_KIND } from '../helm';
import { describeApplication } from './application';
import { APPLICATION, ARGOCD_ANNOTATIONS, isApplication, type Application } from './kinds';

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

export function hasAdopted(view: View, { id, appliedAt = 0 }: Release): boolean {
  return (
    id.kind === HELM_KIND &&
    annotatedObjects(view, id).some(
      object =>
        ARGOCD_ANNOTATIONS.trackingId in object.annotations ||
        (isWorkload(object) && isTrackedByLabel(view, object, appliedAt)),
    )
  );
}

/**
 * Argo CD may be set to write only a label, under any key: see SetAppInstance in
 * https://github.com/argoproj/argo-cd/blob/master/util/argo/resource_tracking.go
 * Charts write such labels too, so the Application must also have synced since Helm last ran.
 */
function isTrackedByLabel(view: View, workload: ObjectRecord, helmRanAt: number): boolean {
  const values = Object.values(workload.labels);
  return view.list(listedKey(workload), APPLICATION).some(app => {
    const labelled = [app.name, `${app.namespace}_${app.name}`].some(name =>
      values.includes(name.slice(0, MAX_LABEL_LENGTH)),
    );
    return (
      labelled &&
      (app.data.history.at(-1)?.at ?? 0) > helmRanAt &&
      describeApplication(view, app).members.some(member => objectKey(member) === workload.key)
    );
  });
}
