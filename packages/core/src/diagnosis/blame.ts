// Which deploy a fault came with, and what that changed. It needs no access to Git.
import { isRoutine } from '../health/Problem';
import { bareRef, type FieldChange } from '../model';
import type { Deploy, ToolOrigin } from '../release/origin';
import type { Member, Release } from '../release/Release';
import { objectKey, refOf, type ObjectName } from '../store/record';
import type { View } from '../store/View';
import { earliest, present, uniqueBy } from '../util/collections';
import { SECOND } from '../util/duration';
import {
  BLAME_WINDOW_MS,
  changeBehind,
  isInAppliedObject,
  ownMembers,
  workloadsOf,
} from './changes';
import { fieldsBetween, lastGoodRevision, revisionsOf } from './rollouts';
import type { Link } from './verdict';

const MAX_FIELDS = 50;
/** A tool may finish its apply just before the workload's controller acts on it. */
const CONTROLLER_LAG = 3 * SECOND;

export interface Blame {
  fields: FieldChange[];
  /** When the change arrived. */
  at?: number;
  lastGood?: Deploy;
  /** The deploy that brought the failing template. Later ones are not to blame. */
  lastBad?: Deploy;
  goodSince?: number;
  /** The template before the failing one fails too, or there is none. */
  neverWorked?: boolean;
  needsEvidence: boolean;
}

export function timeOf(deploy: Deploy | undefined): number | undefined {
  return deploy?.startedAt ?? deploy?.finishedAt;
}

export function hasSucceeded({ outcome }: Deploy): boolean {
  return outcome === 'succeeded' || outcome === 'rolled-back';
}

export function isOwnFault({ next, status, problem }: Link): boolean {
  return !next && /^(failing|blocked|progressing)$/.test(status) && !isRoutine(problem);
}

/** `links` are the causes, the worst first. Gives undefined where no change lines up with the worst. */
export function blame(
  view: View,
  release: Release,
  { deploys }: ToolOrigin,
  { members, links }: { members: readonly Member[]; links: Link[] },
): Blame | undefined {
  const [link] = links;
  const rollouts = present(links.filter(isOwnFault).map(each => failedRollout(view, each)));
  const { shared, since } = link.problem;
  const isInObject = isInAppliedObject(link);
  const rollout = isInObject ? failedRollout(view, link) : undefined;
  if (shared && !rollout) return undefined;

  const hasTried = /^(failed|rolled-back|running)$/.test(release.attempt.phase);
  const applyFailed = !isInObject && (hasTried || link.problem.reason.category === 'rendering');
  const at = earliest(rollouts.map(each => each.at)) ?? since;
  let culprit = at === undefined ? undefined : deployAt(deploys, at, rollout?.goodSince);
  // The attempt may have left no record, as when its manifests do not build.
  if (!isInObject && rollouts.length === 0) culprit = lastFailedDeploy(release, deploys);
  if (isInObject && !rollout && culprit === undefined) return undefined;

  const neverWorked = rollouts.some(each => each.failedBefore);
  const lastGood =
    culprit === undefined || neverWorked
      ? undefined
      : deploys.slice(culprit + 1).find(hasSucceeded);
  const failed = deploys.find(({ outcome }) => outcome !== 'rolled-back') ?? deploys[0];
  const fields = [
    ...rollouts.flatMap(each => each.fields),
    ...rolledBackFields(view, release, members),
    ...(lastGood && members === release.members
      ? releaseFields(view, release, { good: lastGood, failed, at })
      : []),
  ];
  return {
    fields: uniqueBy(fields, ({ object, field }) => `${object} ${field}`).slice(0, MAX_FIELDS),
    at,
    lastGood,
    lastBad: rollout && deploys[deployAt(deploys, rollout.lastAt, rollout.goodSince) ?? -1],
    goodSince: timeOf(lastGood) ?? (deploys.some(timeOf) ? undefined : rollouts.at(0)?.goodSince),
    neverWorked,
    needsEvidence: !rollout && !applyFailed,
  };
}

interface FailedRollout {
  fields: FieldChange[];
  /** When the first template after the last good one arrived, and when the current one did. */
  at: number;
  lastAt: number;
  goodSince?: number;
  failedBefore: boolean;
}

function failedRollout(view: View, link: Link): FailedRollout | undefined {
  const { effect, shared } = link.problem;
  const workload = view.byKey(effect.member ?? '');
  // A registry that cannot be reached may be a typing error in the new image.
  const isRegistry = shared?.type === 'registry';
  const change = changeBehind(
    view,
    isRegistry ? { ...link, problem: { ...link.problem, shared: undefined } } : link,
  );
  if (!workload || !change) return undefined;

  const revisions = revisionsOf(view, workload);
  const good = lastGoodRevision(view, workload);
  const before = good ?? revisions.at(1);
  if (isRegistry && (before?.data.images.some(each => each.startsWith(shared.name)) ?? true))
    return undefined;
  const firstBadAt = good && revisions[revisions.indexOf(good) - 1].createdAt;
  return {
    fields: before ? fieldsBetween(workload, before, revisions[0]) : [],
    at: firstBadAt && firstBadAt > (good.createdAt ?? 0) ? firstBadAt : change.at,
    lastAt: change.at,
    goodSince: good?.createdAt,
    failedBefore: revisions.length > 1 && !good,
  };
}

/** The index of the deploy that was under way at a time, or had ended shortly before. */
function deployAt(deploys: Deploy[], at: number, goodSince?: number): number | undefined {
  const isNear = (deploy: Deploy): boolean =>
    !hasSucceeded(deploy) ||
    Math.abs(at - (deploy.finishedAt ?? deploy.startedAt ?? at)) <= BLAME_WINDOW_MS;
  const found = [
    deploys.findIndex(({ startedAt = Infinity }) => startedAt <= at),
    deploys.findLastIndex(
      each =>
        (timeOf(each) ?? (hasSucceeded(each) ? 0 : Infinity)) >= at - CONTROLLER_LAG &&
        (each.startedAt ?? at) <= at + CONTROLLER_LAG,
    ),
    deploys.findIndex(each => (timeOf(each) ?? Infinity) <= at),
  ].find(index => index >= 0 && isNear(deploys[index]));
  if (found === undefined || goodSince === undefined || !hasSucceeded(deploys[found])) return found;
  // One deploy cannot have brought both the good template and the next.
  if (deployAt(deploys, goodSince) !== found) return found;
  return found > 0 ? found - 1 : undefined;
}

/** After a rollback, the newest record is of the rollback itself. */
function lastFailedDeploy({ attempt }: Release, deploys: Deploy[]): number {
  return attempt.phase === 'rolled-back' ? deploys.findIndex(each => !hasSucceeded(each)) : -1;
}

/** After a rollback, the template that failed is the one before the current one. */
function rolledBackFields(view: View, release: Release, members: readonly Member[]): FieldChange[] {
  if (release.attempt.phase !== 'rolled-back') return [];
  return workloadsOf(view, members).flatMap(workload => {
    const [current, failed] = revisionsOf(view, workload);
    return failed && (failed.createdAt ?? 0) > (current.createdAt ?? 0)
      ? fieldsBetween(workload, current, failed)
      : [];
  });
}

/** The chart version, and the objects that were added or removed. */
function releaseFields(
  view: View,
  release: Release,
  { good, failed, at = Infinity }: { good: Deploy; failed: Deploy; at?: number },
): FieldChange[] {
  const { cluster = '' } = release.destination;
  const nameOf = (object: ObjectName): string => bareRef(refOf({ ...object, cluster }));
  const without = (from: ObjectName[], others: ObjectName[]): ObjectName[] => {
    const known = new Set(others.map(nameOf));
    return from.filter(each => !known.has(nameOf(each)));
  };
  const goodUntil = good.finishedAt ?? (good.startedAt ?? 0) + BLAME_WINDOW_MS;
  const since = Math.max(goodUntil + CONTROLLER_LAG, at - BLAME_WINDOW_MS);
  const isNew = (partView: View, member: Member): boolean =>
    (partView.byKey(objectKey(member))?.createdAt ?? 0) > since;
  const newMembers = (): Member[] =>
    view.derive(release.members, {
      name: 'new members',
      given: since,
      each: (partView, part) => ownMembers(part).filter(member => isNew(partView, member)),
      finish: members => members,
    });
  const [added, removed] =
    good.objects && failed.objects
      ? [without(failed.objects, good.objects), without(good.objects, failed.objects)]
      : [newMembers(), release.members.filter(each => each.leaving)];
  const [before, after] = [good.chartVersion, failed.chartVersion];
  return [
    ...(before && after && before !== after
      ? [{ object: bareRef(release.ref), field: 'chart.version', before, after }]
      : []),
    ...added.map(each => ({ object: nameOf(each), field: 'object', after: 'added' })),
    ...removed.map(each => ({ object: nameOf(each), field: 'object', after: 'removed' })),
  ];
}
