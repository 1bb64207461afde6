import type { Judged } from '../diagnosis/Releases';
import { NAMESPACE } from '../kinds/infrastructure';
import { parseRef, type Status } from '../model';
import { objectKey, refOf, type Labels, type ObjectRecord } from '../store/record';
import type { Release } from '../release/Release';
import { ANNOTATION_PREFIX } from '../store/settings';
import type { View } from '../store/View';
import { present, uniqueBy } from '../util/collections';
import { isSelectable, selectableLabels } from './indexKeys';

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
  const objects = selectableRecords(view, members);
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
    annotations: ownAnnotations([
      [ref, record],
      ...[...objects, ...namespacesOf(view, judged.release)].map(
        each => [refOf(each), each] as const,
      ),
    ]),
    project,
    controllerNamespace: judged.release.controllerNamespace,
    children: judged.children,
    objects: objects.map(object => ({
      ref: refOf(object),
      cluster: object.cluster,
      namespace: object.namespace,
      labels: selectableLabels(object),
    })),
  };
}

export function selectableRecords(
  view: View,
  members: Readonly<Release['members']>,
): ObjectRecord[] {
  return members
    .filter(member => !member.foreign && !view.kinds.isRelease(member))
    .flatMap(member => view.byKey(objectKey(member)) ?? [])
    .filter(object => isSelectable(view.kinds, object));
}

/** Those of the release and of its objects. */
export function namespacesOf(view: View, { id, members }: Release): ObjectRecord[] {
  const places = [id, ...members].filter(({ cluster, namespace }) => cluster && namespace);
  return present(
    uniqueBy(places, ({ cluster, namespace }) => `${cluster}/${namespace}`).map(
      ({ cluster, namespace }) => view.get(NAMESPACE, cluster, '', namespace),
    ),
  );
}

function ownAnnotations(
  records: (readonly [ref: string, record: ObjectRecord | undefined])[],
): ReleaseIdentity['annotations'] {
  const annotated = records.flatMap(([ref, record]) => {
    const own = Object.entries(record?.annotations ?? {}).filter(([key]) =>
      key.startsWith(ANNOTATION_PREFIX),
    );
    return own.length > 0 ? [[ref, Object.fromEntries(own)]] : [];
  });
  return annotated.length > 0 ? Object.fromEntries(annotated) : undefined;
}
