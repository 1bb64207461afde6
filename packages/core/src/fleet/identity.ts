import type { Judged, Releases } from '../diagnosis/Releases';
import { NAMESPACE } from '../kinds/infrastructure';
import { parseRef } from '../model';
import { objectKey, refOf, type Labels } from '../store/record';
import type { View } from '../store/View';
import { isSelectable, selectableLabels } from './indexKeys';

/** All by which a catalog entity can claim a release, or the cluster confirm that claim. @public */
export interface ReleaseIdentity {
  ref: string;
  tool: string;
  cluster: string;
  destination?: string;
  environment?: string;
  kind: string;
  namespace: string;
  name: string;
  labels: Labels;
  annotations: Labels;
  namespaceAnnotations: Labels;
  project?: string;
  controllerNamespace?: string;
  parent?: string;
  children: string[];
  /** The objects that a label selector can pick, with their own and their Pods' labels. */
  objects: { ref: string; group: string; cluster: string; namespace: string; labels: Labels }[];
}

export function identityOf(
  view: View,
  releases: Releases,
  judged: Judged,
  environment?: string,
): ReleaseIdentity {
  const { ref, tool, id, destination, record, project, members } = judged.release;
  let objects: ReleaseIdentity['objects'] | undefined;
  return {
    ref,
    tool: tool.name,
    cluster: id.cluster,
    destination: destination.cluster === id.cluster ? undefined : destination.cluster,
    environment,
    kind: parseRef(ref)?.kind ?? id.kind,
    namespace: id.namespace,
    name: id.name,
    labels: record?.labels ?? {},
    annotations: record?.annotations ?? {},
    namespaceAnnotations: view.get(NAMESPACE, id.cluster, '', id.namespace)?.annotations ?? {},
    project,
    controllerNamespace: judged.release.controllerNamespace,
    parent: releases.parentOf(ref),
    // Most callers want neither, and a parent may have thousands.
    get children() {
      return judged.children.filter(child => releases.has(child));
    },
    get objects() {
      objects ??= members
        .filter(member => !member.foreign && !view.kinds.isRelease(member))
        .flatMap(member => view.byKey(objectKey(member)) ?? [])
        .filter(object => isSelectable(view.kinds, object))
        .map(object => ({
          ref: refOf(object),
          group: object.group,
          cluster: object.cluster,
          namespace: object.namespace,
          labels: selectableLabels(object),
        }));
      return objects;
    },
  };
}
