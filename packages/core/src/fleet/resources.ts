import { judgeMember, judgingOf } from '../diagnosis/assess';
import type { Releases } from '../diagnosis/Releases';
import { judgeObject } from '../health/judgeObject';
import { withOwnGrace, type Judging } from '../health/Judging';
import { hasEnded } from '../health/pod';
import type { Health } from '../health/Problem';
import { POD, type Pod } from '../kinds/pods';
import { CONTROLLER_REVISION, REPLICA_SET, type ReplicaSetData } from '../kinds/workloads';
import { compareStatus, type ResourceNode, type Status } from '../model';
import type { Member, Release } from '../release/Release';
import { isKind, refOf, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';

const MAX_MEMBERS = 500;
const MAX_CHILDREN = 100;
const MAX_DEPTH = 8;
const STATE_ORDER: ResourceNode['state'][] = [
  'failing',
  'missing',
  'starting',
  'suspended',
  'ready',
  'not-checked',
];

const STATES: Record<Status, ResourceNode['state']> = {
  failing: 'failing',
  blocked: 'failing',
  unknown: 'not-checked',
  outdated: 'ready',
  progressing: 'starting',
  suspended: 'suspended',
  healthy: 'ready',
};

function unhealthyFirst(nodes: ResourceNode[]): ResourceNode[] {
  return nodes.sort((a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state));
}

function toNode(
  id: ObjectId,
  rest: Pick<ResourceNode, 'state'> & Partial<ResourceNode>,
): ResourceNode {
  return {
    ref: refOf(id),
    kind: id.kind,
    namespace: id.namespace || undefined,
    name: id.name,
    children: [],
    ...rest,
  };
}

function stateOf(
  { problems, replicas }: Health,
  isPod = false,
): Pick<ResourceNode, 'state' | 'detail'> {
  const [worst] = [...problems].sort((a, b) => compareStatus(a.status, b.status));
  const counts = replicas && !isPod ? `${replicas.ready} of ${replicas.wanted} ready` : undefined;
  return { state: STATES[worst?.status ?? 'healthy'], detail: counts ?? worst?.reason.code };
}

/** A release's objects as a tree down to Pods. */
export function resourceTree(
  view: View,
  releases: Releases,
  release: Release,
  members: readonly Member[],
): { resources: ResourceNode[]; omitted: number } {
  const judging = judgingOf(view, release);
  const nodes = members.flatMap((member): ResourceNode[] => {
    const id = { ...member, cluster: member.cluster || release.id.cluster };
    const lookup = member.cluster && view.kinds.isReadWhole(member) ? view.find(member) : undefined;
    const hook = member.hook ? true : undefined;
    if (lookup?.state === 'missing') {
      return member.hook
        ? []
        : [
            toNode(
              id,
              member.expected
                ? { state: 'missing' }
                : { state: 'starting', detail: 'not applied yet' },
            ),
          ];
    }
    if (lookup?.state !== 'found') return [toNode(id, { state: 'not-checked', hook })];
    const status = view.kinds.isRelease(member)
      ? releases.get(view.kinds.releaseRef(member))?.verdict.status
      : undefined;
    if (status)
      return [
        toNode(id, {
          ref: view.kinds.releaseRef(id),
          state: STATES[status],
          detail: status,
          release: true,
        }),
      ];
    const health = judgeMember(judging, release, member);
    const own = health === 'not-checked' ? { state: health } : stateOf(health, isKind(member, POD));
    return [
      toNode(id, {
        ...own,
        hook,
        ...beneath(withOwnGrace(judging, lookup.record), lookup.record, 1),
      }),
    ];
  });
  return {
    resources: unhealthyFirst(nodes).slice(0, MAX_MEMBERS),
    omitted: Math.max(0, nodes.length - MAX_MEMBERS),
  };
}

function beneath(
  judging: Judging,
  record: ObjectRecord,
  depth: number,
): Pick<ResourceNode, 'children' | 'containers'> {
  if (isKind(record, POD))
    return {
      children: [],
      containers: (record as Pod).data.containers.map(({ spec }) => spec.name),
    };
  const owned =
    depth < MAX_DEPTH
      ? judging.view.owned(record).filter(each => !isKind(each, CONTROLLER_REVISION))
      : [];
  const children = owned.flatMap((child): ResourceNode[] => {
    const below = beneath(judging, child, depth + 1);
    if (!isKind(child, REPLICA_SET))
      return [toNode(child, { ...ownedState(judging, child), ...below })];
    // A ReplicaSet is as its Pods are, and an empty old one is history.
    const { wanted, available } = child.data as ReplicaSetData;
    if (wanted === 0 && below.children.length === 0) return [];
    const state = below.children[0]?.state === 'not-checked' ? undefined : below.children[0]?.state;
    return [
      toNode(child, {
        state: state ?? 'starting',
        detail: `${available} of ${wanted} ready`,
        ...below,
      }),
    ];
  });
  return { children: unhealthyFirst(children).slice(0, MAX_CHILDREN) };
}

function ownedState(
  judging: Judging,
  record: ObjectRecord,
): Pick<ResourceNode, 'state' | 'detail'> {
  const pod = isKind(record, POD) ? (record as Pod) : undefined;
  if (pod && hasEnded(pod) && pod.data.reason)
    return { state: 'not-checked', detail: pod.data.reason };
  return stateOf(judgeObject(judging, record), pod !== undefined);
}
