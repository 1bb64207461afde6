import {
  controllerProblem,
  findCondition,
  isoTime,
  isWorkload,
  judgeObject,
  lastEditAt,
  MINUTE,
  named,
  NO_PROBLEMS,
  objectKey,
  present,
  problemOf,
  REASONS,
  sinceWords,
  type Attempt,
  type ControllerWord,
  type Health,
  type Judging,
  type Member,
  type ReleaseDescription,
  type ToolProblem,
  type View,
  type Wait,
} from '../../extension';
import { operatorCommand } from './commands';
import { dependencyEdges, isNotReady, judgeDependency } from './dependencies';
import { ANNOTATIONS, isDisabled, type ResourceSet } from './kinds';
import { currentReady, lastFailure } from './lastRun';

/** A change waits for the run before it, which takes five minutes at most by default. */
const ANSWER_TIMEOUT = 15 * MINUTE;

export function describeResourceSet(view: View, set: ResourceSet): ReleaseDescription {
  const { cluster, namespace, data } = set;
  const suspended = isDisabled(set.annotations[ANNOTATIONS.reconcile]);
  const deleting = set.deletedAt !== undefined;
  const failure = lastFailure(view, set);
  const attempt = attemptOf(set, failure);
  const members = data.inventory.map((object): Member => ({
    ...object,
    cluster,
    expected: attempt.phase !== 'running',
    awaited: data.wait,
  }));
  const common = {
    destination: { cluster, namespace },
    members,
    edges: dependencyEdges(view, set),
    deletion: suspended ? ('keeps' as const) : ('together' as const),
    controller: reportedStatus(set, failure),
    attempt,
    revision: { running: data.appliedRevision },
  };
  if (deleting) return { ...common, problems: [], waits: [], actions: [] };
  if (suspended) return { ...common, problems: [suspension(set)], waits: [], actions: ['resume'] };

  const ready = currentReady(set);
  const dependency =
    ready?.reason === 'DependencyNotReady' ? judgeDependency(view, set, ready) : undefined;
  return {
    ...common,
    problems: present([
      failure ?? dependency?.problem ?? progress(view, set),
      controllerProblem(view, cluster, 'flux-operator'),
    ]),
    waits: dependency ? present([dependency.wait]) : childWaits(view, set, members),
    actions: ['reconcile', 'suspend'],
  };
}

/** To the release that applies it, it is an operator's resource: it fails when its run or a workload of it does. */
export function checkResourceSet(judging: Judging, set: ResourceSet): Health {
  const { view } = judging;
  const failing = set.data.inventory
    .filter(isWorkload)
    .map(object => view.find({ ...object, cluster: set.cluster }))
    .flatMap(lookup => (lookup.state === 'found' ? judgeObject(judging, lookup.record) : []))
    .find(
      ({ problems, scheduled }) => !scheduled && problems.some(each => each.status === 'failing'),
    );
  const failure = !isDisabled(set.annotations[ANNOTATIONS.reconcile]) && lastFailure(view, set);
  if (failing || !failure) return failing ?? NO_PROBLEMS;
  const path = failure.path.length > 0 ? failure.path : [set];
  return { problems: [{ ...failure, path, impact: 'deploy-only', action: undefined }] };
}

function suspension(set: ResourceSet): ToolProblem {
  return problemOf(REASONS.Suspended, {
    summary: `${named(set)} is suspended by the annotation ${ANNOTATIONS.reconcile}, and takes no change until somebody resumes it.`,
    advice: 'Find out why it was suspended, then resume it.',
    command: operatorCommand('resume', set),
    action: 'resume',
    since: lastEditAt(set.managers),
  });
}

function progress(view: View, set: ResourceSet): ToolProblem | undefined {
  const ready = currentReady(set);
  if (ready?.status === 'True') return undefined;
  const since = set.conditions.length === 0 ? set.createdAt : lastEditAt(set.managers);
  if (ready || since === undefined || !view.passed(since + ANSWER_TIMEOUT)) {
    const summary = `Flux Operator ${ready ? 'is reconciling' : 'has not yet seen the spec of'} ${named(set)}.`;
    return problemOf(REASONS.ResourceReconciling, { summary });
  }
  return problemOf(REASONS.ReconcileUnanswered, {
    status: 'outdated',
    summary: `Flux Operator has not picked up the spec of ${named(set)}${sinceWords(since)}.`,
    advice: 'Check that flux-operator runs, and read its log.',
    since,
  });
}

function childWaits(view: View, set: ResourceSet, members: Member[]): Wait[] {
  if (currentReady(set)?.status === 'True') return [];
  return members
    .filter(member => member.awaited && view.kinds.isRelease(member))
    .flatMap(member => view.byKey(objectKey(member)) ?? [])
    .filter(child => child.key !== set.key && isNotReady(child))
    .map(child => ({ ref: view.kinds.releaseRef(child), via: 'child' }));
}

function reportedStatus(set: ResourceSet, failure?: ToolProblem): ControllerWord {
  const { status, reason = 'Reconciling', message } = findCondition(set, 'Ready') ?? {};
  if (status === 'True') return { word: 'Ready', says: 'well', message };
  return { word: reason, says: failure && status === 'False' ? 'failed' : 'waiting', message };
}

function attemptOf(set: ResourceSet, failure?: ToolProblem): Attempt {
  const { appliedRevision, history } = set.data;
  const ready = currentReady(set);
  let phase: Attempt['phase'] = 'pending';
  if (set.deletedAt !== undefined) phase = 'removed';
  else if (failure) phase = 'failed';
  else if (ready?.status === 'True') phase = 'succeeded';
  else if (ready?.status === 'Unknown') phase = 'running';
  const revision = failure ? history[0]?.digest : appliedRevision;
  return {
    phase,
    id: `${revision}/${set.generation}`,
    revisions: present([(phase === 'succeeded' || phase === 'failed') && revision]),
    applied: present([appliedRevision]),
    startedAt: isoTime(phase === 'running' ? ready?.at : undefined),
    finishedAt: isoTime(phase === 'succeeded' ? history[0]?.firstAt : undefined),
  };
}
