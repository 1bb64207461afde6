// A release by itself: what its tool says and what its objects show. Other releases come in later.
import { judgeJob } from '../health/job';
import { checkOf, judgeObject } from '../health/judgeObject';
import { afterGrace, withOwnGrace, type Judging } from '../health/Judging';
import {
  NO_PROBLEMS,
  problemOf,
  type Health,
  type Problem,
  type Replicas,
} from '../health/Problem';
import { withQuota } from '../health/quota';
import { REASONS } from '../health/reasons';
import { podTemplatesOf } from '../health/traffic/targets';
import { unseenProblem } from '../health/unseen';
import { POD } from '../kinds/pods';
import { DEPLOYMENT, isWorkload, JOB, mayRunPods, type JobData } from '../kinds/workloads';
import type { Impact } from '../model';
import { NOT_VISIBLE, withEffect, type Effect, type ReleaseProblem } from '../release/Effect';
import type { Member, Release } from '../release/Release';
import { isKind, objectKey, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { compact, concat, latest, present, unique } from '../util/collections';
import { named } from '../util/words';
import { lastChange, ownMembers, workloadsOf } from './changes';
import { deletionProblem } from './deletion';
import { manualChangeProblems } from './manualChanges';
import { weighReportedHealth } from './reportedHealth';

export interface Assessment {
  release: Release;
  problems: ReleaseProblem[];
  /** By member key, for those that run Pods. */
  replicas: [member: string, replicas: Replicas][];
  /** The releases that it applies. */
  children: string[];
  notChecked: string[];
}

export function assess(view: View, release: Release): Assessment {
  const { id, record, members } = release;
  const children = view.derive(members, {
    name: 'children',
    each: ({ kinds }, part) =>
      part
        .filter(member => member.cluster && !member.foreign && kinds.isRelease(member))
        .map(member => kinds.releaseRef(member)),
    finish: refs => compact(refs.filter(ref => ref !== release.ref)),
  });

  // When its own object is not visible, a fault that was seen earlier may be over.
  const hidden = view.unseen(id.cluster, record ?? POD, id.namespace);
  if (hidden && (record || hidden.state === 'stale')) {
    const problems = [{ ...unseenProblem(view, id, hidden), effect: NOT_VISIBLE }];
    return {
      release: { ...release, waits: [], actions: [] },
      problems,
      replicas: [],
      children,
      notChecked: [],
    };
  }

  const judging = judgingOf(view, release);
  const { problems, replicas, notChecked } = view.derive(members, {
    name: 'health',
    given: judging.templates,
    each: (partView, part) =>
      part.map(member => memberHealth({ ...judging, view: partView }, release, member)),
    finish: sumHealth,
  });
  const reported = weighReportedHealth(judging, release, problems);
  const { refine } = release.tool;
  const all = present([
    ...problems.map(problem => refine?.(release, problem) ?? problem),
    ...manualChangeProblems(view, release),
    !release.barrier && destinationProblem(view, release),
    reported.problem,
    ...release.problems.map(withEffect),
    record?.deletedAt !== undefined && deletionProblem(judging, release, record),
  ]);
  return {
    release: reported.note
      ? { ...release, notes: [...(release.notes ?? []), reported.note] }
      : release,
    problems: all,
    replicas,
    children,
    notChecked,
  };
}

export function judgingOf(view: View, release: Release): Judging {
  return {
    view,
    grace: view.settings.grace,
    changedAt: partView => lastChange(partView, release, release.members)?.at,
    members: view.derive(release.members, {
      name: 'own members',
      each: (_, part) => ownMembers(part),
      finish: members => members,
    }),
    templates: view.derive(release.members, {
      name: 'templates',
      each: (partView, part) => podTemplatesOf(workloadsOf(partView, part)),
      finish: templates => templates,
    }),
    isApplying: release.attempt.phase === 'running',
  };
}

type MembersHealth = Pick<Assessment, 'problems' | 'replicas' | 'notChecked'>;

function memberHealth(judging: Judging, release: Release, member: Member): MembersHealth {
  const health = release.destination.cluster
    ? judgeMember(judging, release, member)
    : 'not-checked';
  if (health === 'not-checked') {
    // Kinds that have no health, such as a ServiceAccount, are not worth a mention.
    const notChecked = judging.view.kinds.isReadWhole(member) ? [member.kind] : [];
    return { problems: [], replicas: [], notChecked };
  }
  const { replicas, notChecked = [] } = health;
  return {
    problems: health.problems.map(problem => ({
      ...problem,
      impact: problem.impact ?? (member.hook ? 'deploy-only' : impactOf(replicas, member)),
      status: member.foreign && problem.status === 'failing' ? 'blocked' : problem.status,
      effect: effectOn(member, health, problem),
    })),
    replicas: replicas && !member.hook ? [[objectKey(member), replicas]] : [],
    notChecked,
  };
}

function sumHealth(all: MembersHealth[]): MembersHealth {
  return {
    problems: concat(all, each => each.problems),
    replicas: concat(all, each => each.replicas),
    notChecked: unique(concat(all, each => each.notChecked)).sort(),
  };
}

function effectOn(
  member: Member,
  { scheduled, replicas }: Health,
  { status, workload, impact }: Problem,
): Effect {
  const key = workload ?? objectKey(member);
  if (scheduled) return { from: 'scheduled-run', member: key, stopsApply: false, blocks: false };
  const lasts = status === 'failing' || status === 'suspended' || status === 'unknown';
  return {
    from: 'members',
    member: key,
    stopsApply: member.hook !== undefined,
    blocks: member.awaited === true && lasts && !workload && impact !== 'none',
    replicas: member.hook ? undefined : replicas,
  };
}

function impactOf(replicas: Replicas | undefined, member: Member): Impact {
  if (!replicas) return isKind(member, JOB) || member.leaving ? 'deploy-only' : 'degraded';
  if (replicas.ready >= replicas.wanted) return 'deploy-only';
  return replicas.ready === 0 ? 'down' : 'degraded';
}

export function judgeMember(
  judging: Judging,
  release: Release,
  member: Member,
): Health | 'not-checked' {
  const { view } = judging;
  if (!view.kinds.isReadWhole(member)) return 'not-checked';
  if (view.kinds.isCustom(member)) view.want(member.cluster, member);
  if (!checkOf(view.kinds, member) && view.stands(member)) return NO_PROBLEMS;

  const leaving = member.leaving || release.record?.deletedAt !== undefined;
  const lookup = view.findReported(member, leaving || !member.expected || member.reportedMissing);
  if (lookup.state === 'unseen') {
    // A kind that is only now being read may hold a fault, so success must wait for it.
    const matters =
      isWorkload(member) ||
      (checkOf(view.kinds, member) && view.whyUnreadable(member)) ||
      lookup.coverage.state === 'pending' ||
      lookup.coverage.state === 'stale';
    if (!matters || member.toolJudges || member.hook) return 'not-checked';
    return { problems: [unseenProblem(view, member, lookup.coverage)] };
  }
  if (lookup.state === 'missing') {
    // A Job or Pod that has finished is often cleaned up.
    const mayBeGone = leaving || !member.expected || isKind(member, JOB) || isKind(member, POD);
    return mayBeGone
      ? NO_PROBLEMS
      : { problems: [missingProblem(judging, release, member, lookup.deletedAt)] };
  }

  const { record } = lookup;
  // A child release has its own verdict. It counts here too only if its kind has a health check.
  if (view.kinds.isRelease(record) && !checkOf(view.kinds, record)) return NO_PROBLEMS;
  if (record.deletedAt !== undefined) {
    const health = judgeObject(judging, record);
    return { problems: health.problems.map(problem => ({ ...problem, impact: 'deploy-only' })) };
  }
  const ofEarlierAttempt = (record.createdAt ?? Infinity) < (member.notBefore ?? 0);
  if (leaving || member.toolJudges || ofEarlierAttempt) return NO_PROBLEMS;
  return member.hook && isKind(record, JOB)
    ? judgeJob(withOwnGrace(judging, record), record as ObjectRecord<JobData>, member.hook)
    : judgeObject(judging, record);
}

function missingProblem(
  judging: Judging,
  release: Release,
  member: Member,
  deletedAt?: number,
): Problem {
  const { advice, ...remedy } = release.tool.reapply(release);
  const problem = problemOf(REASONS.ObjectMissing, {
    summary: member.foreign
      ? `${named(release.id)} waits for ${named(member)}, which does not exist.`
      : `${named(member)} was applied but is no longer there.`,
    ...(member.foreign
      ? {
          advice: member.namespace
            ? 'Correct the health check’s name and namespace, or restore the object.'
            : 'Correct the health check’s name. For a namespaced object, also set namespace, which has no default.',
        }
      : { ...remedy, advice: `Find out who deleted it. ${advice}` }),
    path: [member],
    impact: isWorkload(member) ? 'down' : 'degraded',
    grace: 'creation',
  });
  const from = latest([deletedAt, release.appliedAt, release.record?.createdAt]);
  return afterGrace(judging, withQuota(judging.view, member, problem), from);
}

/** Workloads that are not visible never count as healthy. */
function destinationProblem(view: View, release: Release): ReleaseProblem | undefined {
  const { destination, members, discovered } = release;
  const { cluster, namespace, alias } = destination;
  if (!cluster) {
    const runsNothing = !discovered && !members.some(member => mayRunPods(view.kinds, member));
    if (runsNothing) return undefined;
    const problem = problemOf(REASONS.DestinationNotWatched, {
      summary: `${named(release.id)} deploys to "${alias}", a cluster that is not watched, so its workloads cannot be checked. ${release.tool.title} reports: ${release.controller.word}.`,
      advice: `Watch that cluster too. If it is already watched under another name, give it the alias ${alias}.`,
      shared: { type: 'cluster', name: alias ?? '' },
    });
    return { ...problem, effect: NOT_VISIBLE };
  }
  const hidden =
    discovered || view.isUnreachable(cluster)
      ? view.unseen(cluster, DEPLOYMENT, namespace)
      : undefined;
  return (
    hidden && {
      ...unseenProblem(view, { cluster, namespace }, hidden),
      effect: NOT_VISIBLE,
    }
  );
}
