// What a Service can select. A workload's template counts too: it stands for the Pods that are to come.
import { POD, type Pod } from '../../kinds/pods';
import type { PodPort } from '../../kinds/ports';
import { endpointsKey, type EndpointsData, type ServiceData } from '../../kinds/traffic';
import { DEPLOYMENT, REPLICA_SET, templateOf, type Counts } from '../../kinds/workloads';
import { namespaceKey } from '../../store/indexKeys';
import {
  findCondition,
  isKind,
  parseObjectKey,
  type Labels,
  type ObjectId,
  type ObjectRecord,
} from '../../store/record';
import type { View } from '../../store/View';
import { earliest, maxBy, memoize, present, unique } from '../../util/collections';
import { MultiMap } from '../../util/MultiMap';
import type { Judging, PodTemplate } from '../Judging';
import { isLive, isReady } from '../pod';
import type { Problem } from '../Problem';

export type Service = ObjectRecord<ServiceData>;

/** A live Pod, or a workload's template. */
export interface Target {
  record: ObjectRecord;
  labels: Labels;
  ports: readonly PodPort[];
}

function targetOf(record: ObjectRecord | undefined): Target | undefined {
  if (!record) return undefined;
  if (!isKind(record, POD)) {
    const template = templateOf(record);
    return template && { record, labels: template.labels, ports: template.ports };
  }
  const pod = record as Pod;
  return isLive(pod) ? { record, labels: pod.labels, ports: pod.data.ports } : undefined;
}

export function podTemplatesOf(workloads: ObjectRecord[]): PodTemplate[] {
  return present(workloads.map(targetOf)).map(({ record, labels, ports }) => ({
    key: record.key,
    namespace: record.namespace,
    name: record.name,
    labels,
    ports,
  }));
}

/** Reads only these workloads. The release may have thousands more. */
export function ownTargets({ view }: Judging, templates: readonly PodTemplate[]): Target[] {
  return present(templates.map(({ key }) => targetOf(view.byKey(key))));
}

const byLabel = memoize((templates: readonly PodTemplate[]) => {
  const index = new MultiMap<PodTemplate>();
  for (const each of templates) {
    for (const label of Object.entries(each.labels)) index.add(label.join('='), each);
  }
  return index;
});

/** The release's workloads that a Service selects. */
export function ownSelected(judging: Judging, service: Service): Target[] {
  const index = byLabel(judging.templates);
  const wanted = Object.entries(service.data.selector).map(label => label.join('='));
  const templates = index.get(maxBy(wanted, label => -index.count(label)) ?? '');
  const selects = selectorOf(service);
  return ownTargets(
    judging,
    templates.filter(({ namespace, labels }) => selects(namespace, labels)),
  );
}

/** Each Service of a release asks, and a view lasts for one answer. */
const targetsSeenBy = memoize((_: View) => new Map<string, Target[]>());

/**
 * Undefined where not all Pods are visible. A verdict that reads this is renewed at each change of any
 * Pod in the namespace, so try `ownSelected` first.
 */
export function namespaceTargets(
  view: View,
  { cluster, namespace }: ObjectId,
): Target[] | undefined {
  if (view.unseen(cluster, POD, namespace) || view.whyPartial(cluster, namespace)) return undefined;
  const [known, key] = [targetsSeenBy(view), namespaceKey(cluster, namespace)];
  if (!known.has(key)) known.set(key, present(view.list(key).map(targetOf)));
  return known.get(key);
}

function selectorOf(service: Service): (namespace: string, labels: Labels) => boolean {
  const wanted = Object.entries(service.data.selector);
  return (namespace, labels) =>
    namespace === service.namespace &&
    wanted.length > 0 &&
    wanted.every(([key, value]) => labels[key] === value);
}

export function selectedBy(service: Service, targets: readonly Target[]): Target[] {
  const selects = selectorOf(service);
  return targets.filter(({ record, labels }) => selects(record.namespace, labels));
}

/** Empty for a Pod, a Job or a CronJob. */
export function countsOf({ record }: Target): Partial<Counts> {
  return record.data as Partial<Counts>;
}

export function readyPods(targets: readonly Target[]): Pod[] {
  return targets.flatMap(({ record }) =>
    isKind(record, POD) && isReady(record as Pod) ? (record as Pod) : [],
  );
}

/** Since when one of them could have answered a request. */
export function readySince(targets: readonly Target[]): number | undefined {
  return earliest(readyPods(targets).map(pod => findCondition(pod, 'Ready')?.at));
}

/** The object at the top of its owners. */
export function workloadOf(view: View, record: ObjectRecord): ObjectRecord {
  const chain = [record];
  for (;;) {
    const owner = ownerOf(view, chain[0]);
    if (!owner || chain.includes(owner)) return chain[0];
    chain.unshift(owner);
  }
}

function ownerOf(view: View, { owner }: ObjectRecord): ObjectRecord | undefined {
  if (!owner) return undefined;
  const id = parseObjectKey(owner);
  const found = view.byKey(owner);
  if (found || !isKind(id, REPLICA_SET)) return found;
  // A dump may have no ReplicaSets.
  return view.get(DEPLOYMENT, id.cluster, id.namespace, id.name.replace(/-[^-]*$/, ''));
}

export function workloadsOf(view: View, targets: readonly Target[]): ObjectRecord[] {
  return unique(targets.map(({ record }) => workloadOf(view, record)));
}

export function isApplied({ members }: Judging, id: ObjectId): boolean {
  return members.some(
    member => member.name === id.name && member.namespace === id.namespace && isKind(member, id),
  );
}

/** The problem once for each of the release's workloads among the targets, so that their slices have it. */
export function forWorkloads(
  judging: Judging,
  problem: Problem,
  targets: readonly Target[],
): Problem[] {
  const own = workloadsOf(judging.view, targets).filter(each => isApplied(judging, each));
  return own.length > 0 ? own.map(({ key }) => ({ ...problem, workload: key })) : [problem];
}

/** Its EndpointSlices or Endpoints, as far as they are visible. */
export function endpointsOf(view: View, { cluster, namespace, name }: ObjectId): EndpointsData[] {
  return view
    .list<EndpointsData>(endpointsKey(cluster, namespace, name))
    .filter(record => !view.unseen(cluster, record, namespace))
    .map(({ data }) => data);
}
