// Helm's annotations and records stay behind when Flux or Argo CD takes a release over.
import { objectKey, type ObjectName, type ObjectRecord } from '../../store/record';
import type { View } from '../../store/View';
import { isWorkload } from '../../workloads';
import { describeApplication } from '../argocd/application';
import { APPLICATION, ARGOCD_ANNOTATIONS, isApplication, type Application } from '../argocd/kinds';
import { fluxDestination, HELM_RELEASE_LABEL } from '../flux/destination';
import { HELM_RELEASE } from '../flux/kinds';
import { helmClaimKey } from './kinds';
import type { HelmPlace } from './members';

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

/** `helmRanAt` is when Helm last changed the release, if its records are seen. */
export function hasController(
  view: View,
  place: HelmPlace,
  objects: ObjectRecord[],
  helmRanAt = 0,
): boolean {
  const adopted = (object: ObjectRecord): boolean =>
    HELM_RELEASE_LABEL in object.labels ||
    ARGOCD_ANNOTATIONS.trackingId in object.annotations ||
    (isWorkload(object) && isTrackedByLabel(view, object, helmRanAt));
  return (
    objects.some(adopted) ||
    view
      .list(helmClaimKey(place.namespace, place.name), HELM_RELEASE)
      .some(owner => fluxDestination(view, owner, place.namespace).cluster === place.cluster)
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
