// A new revision is not always a change. These look only at templates, the chart and the inventory.
import { POD, type PodData } from '../kinds/pods';
import { DEPLOYMENT, isWorkload, JOB, templateOf, type DeploymentData } from '../kinds/workloads';
import type { Member, Release } from '../release/Release';
import { findCondition, isKind, objectKey, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { maxBy, present, unique } from '../util/collections';
import { digest } from '../util/hash';
import { listed, named } from '../util/words';
import { revisionsOf } from './rollouts';
import type { Link } from './verdict';

/** A fault that begins later than this after a rollout is not put down to it. @public */
export const BLAME_WINDOW_MS = 15 * 60_000;

export interface DatedChange {
  at: number;
  description: string;
}

export function ownMembers(members: readonly Member[]): Member[] {
  return members.filter(member => !member.hook && !member.foreign && !member.leaving);
}

export function recordsOf(view: View, members: readonly Member[]): ObjectRecord[] {
  return present(members.map(member => view.byKey(objectKey(member))));
}

export function workloadsOf(view: View, members: readonly Member[]): ObjectRecord[] {
  return recordsOf(view, ownMembers(members).filter(isWorkload));
}

export function imagesOf(workloads: readonly ObjectRecord[]): string[] {
  const images = (record: ObjectRecord): string[] =>
    isKind(record, POD)
      ? (record.data as PodData).containers.map(({ spec }) => spec.image)
      : (templateOf(record)?.images ?? []);
  return unique(workloads.flatMap(images));
}

/**
 * `members` is all of the release's, or a slice of them, which the chart and the inventory are no part of.
 * History stores the result: computing it otherwise would record a change in every release on upgrade.
 */
export function fingerprint(view: View, release: Release, members: readonly Member[]): string {
  const chartVersion = members === release.members ? release.chart?.version : undefined;
  return view.derive(members, {
    name: 'fingerprint',
    each: (partView, part) => ownMembers(part).map(member => templateText(partView, member)),
    finish: templates => digest([templates.sort(), chartVersion]),
  });
}

function templateText(view: View, member: Member): string {
  const key = objectKey(member);
  // A Job comes and goes by itself.
  const record = isWorkload(member) && !isKind(member, JOB) ? view.byKey(key) : undefined;
  const revision = record && revisionsOf(view, record).at(0);
  // A revision's name changes with any edit, and tells no more than the names of its Pods do.
  const template = revision
    ? [revision.name, revision.data.images]
    : record && templateOf(record)?.digest;
  return `${key}=${template ?? ''}`;
}

export function lastChange(
  view: View,
  release: Release,
  members: readonly Member[],
): DatedChange | undefined {
  const { chart } = release;
  const newest = view.derive(members, {
    name: 'last change',
    each: (partView, part) =>
      present(workloadsOf(partView, part).map(workload => workloadChange(partView, workload))),
    finish: changes => maxBy(changes, ({ at }) => at),
  });
  const chartChange =
    members === release.members && chart?.changedAt !== undefined
      ? { at: chart.changedAt, description: `The chart became ${chart.name} ${chart.version}.` }
      : undefined;
  return maxBy(present([newest, chartChange]), ({ at }) => at);
}

/** Whether the fault shows in an object that the release has applied, and not in a hook or the apply. */
export function isInAppliedObject({ next, problem: { effect } }: Link): boolean {
  return (
    !next && !effect.stopsApply && (effect.from === 'members' || effect.from === 'scheduled-run')
  );
}

/** The last rollout of the workload that has the fault, if the fault came with it. */
export function changeBehind(view: View, link: Link): DatedChange | undefined {
  const { effect, shared, since, podCreatedAt = 0 } = link.problem;
  const workload = isInAppliedObject(link) && !shared && view.byKey(effect.member ?? '');
  const change = workload && isWorkload(workload) ? workloadChange(view, workload) : undefined;
  if (!workload || !change) return undefined;

  let rolledOutAt = change.at;
  if (isKind(workload, DEPLOYMENT)) {
    if (findCondition(workload, 'Progressing')?.reason !== 'NewReplicaSetAvailable') return change;
    rolledOutAt = (workload.data as DeploymentData).progressedAt ?? rolledOutAt;
    // The Pods of the rollout still serve, and this one was added later, as by scaling.
    if (podCreatedAt > rolledOutAt && 'replicas' in effect && effect.replicas?.ready)
      return undefined;
  }
  return since !== undefined && since - rolledOutAt <= BLAME_WINDOW_MS ? change : undefined;
}

export function workloadChange(view: View, workload: ObjectRecord): DatedChange | undefined {
  const revisions = revisionsOf(view, workload);
  const [current, previous] = revisions;
  // Going back to an old template takes its old ReplicaSet up again.
  const reused = previous && (previous.createdAt ?? 0) > (current.createdAt ?? 0);
  const progressedAt = isKind(workload, DEPLOYMENT)
    ? (workload.data as DeploymentData).progressedAt
    : undefined;
  const at = reused ? (progressedAt ?? previous.createdAt) : (current ?? workload).createdAt;
  if (at === undefined) return undefined;
  if (!previous) {
    const first = (current?.data.revision ?? 1) <= 1;
    return {
      at,
      description: `${named(workload)} ${first ? 'was created' : `was rolled out with ${listed(imagesOf([workload]))}`}.`,
    };
  }
  const gained = current.data.images.filter(image => !previous.data.images.includes(image));
  const lost = previous.data.images.filter(image => !current.data.images.includes(image));
  const description =
    gained.length > 0 && lost.length > 0
      ? `${named(workload)} went from ${listed(lost)} to ${listed(gained)}.`
      : `The Pod template of ${named(workload)} changed${gained.length === 0 ? ', with no new image' : ''}.`;
  return { at, description };
}
