import type { Judged } from '../diagnosis/Releases';
import { NAMESPACE } from '../kinds/infrastructure';
import { mayRunPods, templateOf } from '../kinds/workloads';
import { parseRef, type Status } from '../model';
import { objectKey, refOf, type Labels, type ObjectRecord } from '../store/record';
import type { Release } from '../release/Release';
import { ANNOTATION_PREFIX } from '../store/settings';
import type { View } from '../store/View';
import { present, uniqueBy } from '../util/collections';

/** What it takes to list a release, to claim it for a catalog entity, and to confirm that claim. @public */
export interface ReleaseIdentity {
  ref: string;
  tool: string;
  cluster: string;
  destination?: string;
  environment?: string;
  kind: string;
  namespace: string;
  name: string;
  status: Status;
  labels: Labels;
  /** Our own annotations, by ref: on the release, its `objects`, and the namespaces of those. */
  annotations?: Record<string, Labels>;
  project?: string;
  controllerNamespace?: string;
  /** The releases that it applies. Some may not exist. */
  children: string[];
  /** The objects that a label selector can pick, with their own and their Pods' labels. */
  objects: { ref: string; cluster: string; namespace: string; labels: Labels }[];
}

export function identityOf(view: View, judged: Judged, environment?: string): ReleaseIdentity {
  const { ref, tool, id, destination, record, project, members } = judged.release;
  const { objects, annotations } = view.derive(members, {
    name: 'identity',
    each: (partView, part) => selectableRecords(partView, part).map(objectIdentity),
    finish: all => ({
      objects: all.map(({ object }) => object),
      annotations: all.flatMap(each => each.annotations),
    }),
  });
  const annotated = [
    ...ownAnnotations(ref, record),
    ...annotations,
    ...namespacesOf(view, judged.release).flatMap(each => ownAnnotations(refOf(each), each)),
  ];
  return {
    ref,
    tool: tool.name,
    cluster: id.cluster,
    destination: destination.cluster === id.cluster ? undefined : destination.cluster,
    environment,
    kind: parseRef(ref)?.kind ?? id.kind,
    namespace: id.namespace,
    name: id.name,
    status: judged.verdict.status,
    labels: record?.labels ?? {},
    annotations: annotated.length > 0 ? Object.fromEntries(annotated) : undefined,
    project,
    controllerNamespace: judged.release.controllerNamespace,
    children: judged.children,
    objects,
  };
}

function objectIdentity(record: ObjectRecord): {
  object: ReleaseIdentity['objects'][number];
  annotations: [string, Labels][];
} {
  const { cluster, namespace } = record;
  const ref = refOf(record);
  const labels = { ...templateOf(record)?.labels, ...record.labels };
  return {
    object: { ref, cluster, namespace, labels },
    annotations: ownAnnotations(ref, record),
  };
}

export function selectableRecords(
  view: View,
  members: Readonly<Release['members']>,
): ObjectRecord[] {
  return members
    .filter(member => !member.foreign && !view.kinds.isRelease(member))
    .flatMap(member => view.byKey(objectKey(member)) ?? [])
    .filter(object => !object.owner && mayRunPods(view.kinds, object));
}

/** Those of the release and of its objects. */
export function namespacesOf(view: View, { id, members }: Release): ObjectRecord[] {
  const places = view.derive(members, {
    name: 'namespaces',
    each: (_, part) => [...part],
    finish: all =>
      uniqueBy(
        [id, ...all].filter(({ cluster, namespace }) => cluster && namespace),
        ({ cluster, namespace }) => `${cluster}/${namespace}`,
      ),
  });
  return present(
    places.map(({ cluster, namespace }) => view.get(NAMESPACE, cluster, '', namespace)),
  );
}

function ownAnnotations(ref: string, record: ObjectRecord | undefined): [string, Labels][] {
  const own = Object.entries(record?.annotations ?? {}).filter(([key]) =>
    key.startsWith(ANNOTATION_PREFIX),
  );
  return own.length > 0 ? [[ref, Object.fromEntries(own)]] : [];
}
